//! Finds the moves that carry out a sketched rotation.
//!
//! A *wave* turns active cells to one colour, and the next uses the colour that beats it. To keep
//! the turn short, only cells near what is left to capture take part. The others stay active.

use quadrille_core::game::Seat;
use quadrille_core::grid::{Bits, Cell};

use super::super::colour::Colour;
use super::super::engine::Engine;
use super::super::field::Field;
use super::super::notation::Move;
use super::short_chains::can_rotate;
use super::threats::Threats;
use super::turns::Sketch;

/// The most waves to try in a row. In six, each half of a chequer has had every colour; cells that sat out need more.
const MAX_WAVES: usize = 12;

/// The final colours matter only within this many steps of a rival's cell.
const NEAR_RIVALS: u32 = 4;

/// The parameters of one attempt at a rotation.
#[derive(Clone, Copy)]
struct Strategy {
    first: Colour,
    /// How near a cell must be to a capturable cell to take part. This doubles until a wave makes progress.
    focus: u32,
    /// Whether to be quick to deactivate cells that cannot be reactivated. Otherwise that is only a last resort.
    is_bold: bool,
}

/// These are tried in turn, until one captures all that the sketch expects.
const STRATEGIES: [Strategy; 4] = [
    Strategy { first: Colour::Red, focus: 2, is_bold: false },
    Strategy { first: Colour::Green, focus: 2, is_bold: true },
    Strategy { first: Colour::Blue, focus: 8, is_bold: false },
    Strategy { first: Colour::Blue, focus: 8, is_bold: true },
];

#[derive(Clone, Copy)]
struct Target<const N: usize> {
    wanted: Bits<N>,
    spared: Bits<N>,
    focus: u32,
    is_bold: bool,
}

/// A turn so far: its moves, and the exact field that they leave.
#[derive(Clone)]
pub(super) struct Played<const N: usize> {
    pub(super) field: Field<N>,
    pub(super) moves: Vec<Move>,
}

#[derive(Clone, Copy)]
pub(super) struct Waves<'a, const N: usize> {
    pub(super) engine: &'a Engine<N>,
    pub(super) seat: Seat,
}

impl<const N: usize> Waves<'_, N> {
    /// Plays a sketch out. It may fall short of what the sketch promised.
    pub(super) fn play_out(&self, field: &Field<N>, sketch: &Sketch<N>) -> Played<N> {
        let mut played =
            self.replay(field, sketch.control.map(Move::Control).into_iter().chain(sketch.moves.iter().copied()));
        let Some(reach) = sketch.reach else { return played };
        let lacking = |played: &Played<N>| (reach - *played.field.owned_by(self.seat)).len();
        self.start_rotation(&mut played, reach);
        let mut best = played.clone();
        for strategy in STRATEGIES {
            if lacking(&best) > 0 {
                best = std::cmp::min_by_key(best, self.rotate(played.clone(), reach, sketch.last, strategy), lacking);
            }
        }
        best
    }

    pub(super) fn replay(&self, field: &Field<N>, moves: impl IntoIterator<Item = Move>) -> Played<N> {
        let mut played = Played { field: *field, moves: Vec::new() };
        moves.into_iter().for_each(|mv| self.make(&mut played, mv));
        played
    }

    /// The turn as it is, with one more wave, with two, and so on. Each leaves other colours facing the rivals.
    pub(super) fn endings(&self, mut played: Played<N>) -> Vec<Played<N>> {
        let (lattice, own) = (&self.engine.lattice, *played.field.owned_by(self.seat));
        let (front, mut endings) =
            (lattice.grown(lattice.cells - played.field.free - own, NEAR_RIVALS), vec![played.clone()]);
        for colour in Colour::Red.cycle().take(MAX_WAVES) {
            let turned = self.wave(&played.field, played.field.active & front, colour, Bits::EMPTY);
            turned.for_each(|cell| self.make(&mut played, Move::Deactivate(cell, colour)));
            endings.extend((!turned.is_empty()).then(|| played.clone()));
        }
        endings
    }

    /// Makes a move, unless the game has ended.
    pub(super) fn make(&self, played: &mut Played<N>, mv: Move) {
        let field = &mut played.field;
        match mv {
            _ if field.free.is_empty() => return,
            Move::Control(cell) => field.take(Bits::only(cell), self.seat),
            Move::Activate(cell) => field.active.insert(cell),
            Move::Deactivate(cell, colour) => field.deactivate(&self.engine.near, self.seat, cell, colour),
            Move::Pass | Move::Swap => return,
        }
        played.moves.push(mv);
    }

    /// Unless cells are active already, activates the starter that is nearest to the cells to be captured.
    fn start_rotation(&self, played: &mut Played<N>, reach: Bits<N>) {
        let (lattice, own) = (&self.engine.lattice, *played.field.owned_by(self.seat));
        if !played.field.active.is_empty() {
            return;
        }
        let threats = Threats::new(lattice, &played.field);
        let helped = threats.helped(own);
        let (starters, wanted) = (threats.starters(&helped) & own & reach, reach - own);
        let rings =
            std::iter::successors(Some(wanted), |&near| Some(lattice.grown(near, 1)).filter(|&wider| wider != near));
        let reaches_all =
            |&starter: &Cell| (wanted - threats.reach(Bits::only(starter), &helped, Bits::EMPTY)).is_empty();
        let nearest = rings.flat_map(|near| near & starters).find(reaches_all);
        let Some(starter) = nearest.or(starters.first()).or(own.first()) else { return };
        self.make(played, Move::Activate(starter));
        let starts_it = |&colour: &Colour| {
            let mut field = played.field;
            field.deactivate(&self.engine.near, self.seat, starter, colour);
            can_rotate(&self.engine.near, &field)
        };
        if let Some(colour) = Colour::ALL.into_iter().find(starts_it).filter(|_| !wanted.is_empty()) {
            self.make(played, Move::Deactivate(starter, colour));
        }
    }

    /// Plays waves while they make progress, and keeps the moves up to the last wave that gained a cell.
    fn rotate(&self, mut played: Played<N>, reach: Bits<N>, last: Option<Cell>, strategy: Strategy) -> Played<N> {
        let (mut spared, mut kept) = (last.map_or(Bits::EMPTY, Bits::only), (played.field, played.moves.len()));
        let (mut activated, mut colour) = (played.field.active, strategy.first);
        let widest = 2 * u32::from(self.engine.shape.board.width());
        while !played.field.free.is_empty() {
            let own = *played.field.owned_by(self.seat);
            let mut focuses =
                std::iter::successors(Some(strategy.focus), |&focus| (focus < widest).then_some(2 * focus));
            let mut advance = |focus, is_bold| {
                self.advance(
                    &mut played,
                    &mut colour,
                    activated,
                    Target { wanted: reach - own - spared, spared, focus, is_bold },
                )
            };
            if focuses.any(|focus| advance(focus, strategy.is_bold))
                || advance(strategy.focus, true)
                || advance(widest, true)
            {
                activated |= played.field.active;
            } else if std::mem::replace(&mut spared, Bits::EMPTY).is_empty() {
                break;
            }
            if *played.field.owned_by(self.seat) != own {
                kept = (played.field, played.moves.len());
            }
        }
        played.moves.truncate(kept.1);
        Played { field: kept.0, moves: played.moves }
    }

    /// Plays waves until one activates a new cell. If none does, it undoes them and returns false.
    fn advance(&self, played: &mut Played<N>, next: &mut Colour, activated: Bits<N>, target: Target<N>) -> bool {
        let (lattice, before, length) = (&self.engine.lattice, played.field, played.moves.len());
        let front = lattice.grown(target.wanted & lattice.touching(*before.owned_by(self.seat)).1, target.focus);
        for colour in next.cycle().take(if front.is_empty() { 0 } else { MAX_WAVES }) {
            let barred = lattice.touching(target.spared & played.field.coloured(colour.prey())).0;
            let tempting = if target.is_bold { lattice.cells - activated } else { Bits::EMPTY };
            for cell in self.wave(&played.field, (played.field.active & front) - barred, colour, tempting) {
                self.make(played, Move::Deactivate(cell, colour));
            }
            if !(played.field.active - activated).is_empty() {
                *next = colour.prey().prey();
                return true;
            }
        }
        played.field = before;
        played.moves.truncate(length);
        false
    }

    /// Chooses the `ready` cells to deactivate: those that the next wave can reactivate, and any that capture a
    /// `tempting` cell.
    fn wave(&self, field: &Field<N>, ready: Bits<N>, colour: Colour, tempting: Bits<N>) -> Bits<N> {
        let lattice = &self.engine.lattice;
        let (allies, prey) =
            (*field.owned_by(self.seat) & field.coloured(colour), field.coloured(colour.prey()) - field.active);
        let captured = |turned| prey & lattice.touching(turned).0 & lattice.touching(turned | allies).1;
        let all = captured(ready);
        let useful = ready & lattice.touching(all).0;
        let safe = useful & lattice.touching(all | (field.active - useful)).1;
        let turned = safe | useful & lattice.touching((all - captured(safe)) & tempting).0;
        turned & lattice.touching(captured(turned)).0
    }
}
