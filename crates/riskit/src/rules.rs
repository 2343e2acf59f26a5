//! Risk It as a [`Game`] that bots can [`Search`].

use quadrille_core::game::{Curve, Encoding, Game, Map, Random, Reporting, Rng, Seat, Turn};
use quadrille_core::grid::Surface;
use quadrille_core::search::{BotKind, Search};
use quadrille_core::text::{counted, quoted};
use quadrille_core::{Name, Result, refuse};

use super::dice::{Dice, Scoring};
use super::engine::{Attack, Engine, Move, SEAT_NAMES, State};
use super::scene::Scene;
use super::{bots, drawing, strong};

impl Engine {
    fn throw<R: Random + ?Sized>(state: &State, attack: Attack, random: &mut R) -> [Dice; 2] {
        [attack.from, attack.to].map(|cell| Dice::roll(state.stack(cell), random))
    }
}

impl Game for Engine {
    type State = State;
    type Move = Move;
    type View = State;
    type Scene = Scene;

    fn seat_names(&self) -> &[impl AsRef<str>] {
        &SEAT_NAMES[..self.starts.len()]
    }

    fn start(&self) -> State {
        self.initial_state()
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        match state.rolling {
            _ if state.is_over => Turn::Over,
            Some(_) => Turn::Chance,
            None => Turn::Seat(state.mover),
        }
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        match text.split_once(['-', '–']) {
            Some((from, to)) => Ok(Some(Attack { from: self.board.read_cell(from)?, to: self.board.read_cell(to)? })),
            None if text.eq_ignore_ascii_case("pass") => Ok(None),
            None => refuse!("{} is not a move: write an attack like c3-c4, or pass", quoted(text)),
        }
    }

    fn write_move(&self, mv: Move) -> String {
        mv.map_or("pass".to_owned(), |Attack { from, to }| self.board.names([from, to]).join("-"))
    }

    fn check(&self, state: &State, mv: Move) -> Result<()> {
        let (mover, name) = (SEAT_NAMES[state.mover], |cell| self.board.name(cell));
        match mv {
            None if !self.can_pass(state) => refuse!("{mover} can attack, and so may not pass"),
            Some(Attack { from, .. }) if state.owner(from) != Some(state.mover) => {
                refuse!("{} is not {mover}'s", name(from))
            }
            Some(Attack { from, .. }) if state.stack(from) < self.needs => {
                refuse!(
                    "{} has {}, and an attack needs {}",
                    name(from),
                    counted(state.stack(from) as usize, "unit"),
                    self.needs
                )
            }
            Some(Attack { from, to }) if self.board.neighbours(from).all(|other| other != to) => {
                refuse!("{} does not share a side with {}", name(to), name(from))
            }
            Some(Attack { to, .. }) if state.owner(to) == Some(state.mover) => {
                refuse!("{} is already {mover}'s", name(to))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, mv: Move) {
        self.make(state, mv);
    }

    fn score(&self, state: &State, seat: Seat) -> i64 {
        state.owned[seat].len().into()
    }

    fn view(&self, state: &State, _: Option<Seat>) -> State {
        state.clone()
    }

    fn scene(&self, state: &State) -> Scene {
        Scene::of(self, state)
    }

    fn diagram(&self, state: &State) -> String {
        drawing::diagram(self, state)
    }

    fn picture(&self, state: &State) -> String {
        drawing::picture(self, state)
    }

    fn draw_chance(&self, state: &State, random: &mut dyn Random) -> String {
        state
            .rolling
            .map(|attack| Self::throw(state, attack, random).map(|dice| dice.write()).join(":"))
            .unwrap_or_default()
    }

    fn apply_chance(&self, state: &mut State, outcome: &str) -> Result<()> {
        let (Some(attack), Some((ours, theirs))) = (state.rolling, outcome.split_once(':')) else {
            refuse!("write the attacker's dice and then the defender's, as in 73:5");
        };
        let dice = [Dice::read(ours, state.stack(attack.from))?, Dice::read(theirs, state.stack(attack.to))?];
        self.fight(state, attack, dice);
        Ok(())
    }

    fn is_out(&self, state: &State, seat: Seat) -> bool {
        state.knockouts[seat].is_some()
    }

    fn as_view<'a>(&self, state: &'a State) -> Option<&'a State> {
        Some(state)
    }

    fn encoding(&self) -> Option<&dyn Encoding<Self>> {
        Some(self)
    }

    fn reporting(&self) -> &dyn Reporting<Self> {
        self
    }
}

impl Reporting<Self> for Engine {
    fn map(&self) -> Option<Map> {
        Some(Map::of(&self.board, Surface::Flat))
    }

    fn cell_taken(&self, mv: Move) -> Option<u16> {
        mv.map(|attack| attack.to)
    }

    fn holdings(&self, state: &State, seat: Seat) -> Vec<(Name, i64)> {
        let squares = state.owned[seat].len();
        // The next mover's growth belongs to a turn that has not been played.
        let grown = if seat == state.mover && !state.is_over { self.growth * squares } else { 0 };
        vec![("units".into(), (state.totals[seat] - grown).into()), ("squares".into(), squares.into())]
    }

    fn seat_colour(&self, seat: Seat) -> Option<[u8; 3]> {
        Some([[0xE6, 0x49, 0x9A], [0x12, 0xA9, 0xC7], [0xE0, 0xA8, 0x00], [0x2F, 0x9E, 0x44]][seat])
    }

    fn curves(&self) -> Vec<Curve> {
        let max_units = if self.scoring == Scoring::Sum { 50 } else { 6 };
        let expected =
            (0..=max_units).map(|units| if units == 0 { 0.0 } else { self.scoring.expected(units) }).collect();
        let mut lines = vec![("Expected roll", expected)];
        // The sum without the zero rule soon leaves the chart, so only its start is drawn.
        let plain = (0..=5).map(|units| 4.5 * f64::from(units)).collect();
        lines.extend((self.scoring == Scoring::Sum).then_some(("If a zero spoiled nothing", plain)));
        vec![Curve::new("Expected roll", "Units in the stack", lines)]
    }
}

impl Search for Engine {
    fn moves(&self, state: &State, moves: &mut Vec<Move>) {
        moves.extend(state.attacks().map(Some));
        moves.extend(self.can_pass(state).then_some(None));
    }

    #[inline]
    fn random_move(&self, state: &State, rng: &mut Rng) -> Move {
        self.draw_move(state, rng)
    }

    fn sample(&self, state: &State, _: &mut Rng) -> State {
        state.clone()
    }

    #[inline]
    fn roll(&self, state: &mut State, rng: &mut Rng) {
        if let Some(attack) = state.rolling {
            self.fight(state, attack, Self::throw(state, attack, rng));
        }
    }

    fn own_bots(&self) -> Vec<BotKind<Self>> {
        vec![bots::circular(), bots::scoring(), strong::kind()]
    }
}
