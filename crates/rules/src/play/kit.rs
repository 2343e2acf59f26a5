//! A rule file on paper. The rules do not say how many pieces a game takes, so random games find out.

use std::collections::BTreeMap;

use quadrille_core::game::{Kit, KitPiece, Random, Rng, Seat};
use quadrille_core::text::listed;
use quadrille_core::work_limits;

use super::State;
use super::scene::Contents;
use super::turns::Stage;
use crate::interpreter::Dice;
use crate::look::Shape;
use crate::rules::Rules;
use crate::scene::{Look, SceneCell};

/// The random moves in all, unless they could take more than so many operations, and those in one game.
const MOVES: u64 = 4_000;
const OPERATIONS: u64 = 4_000_000_000;
const MOVES_IN_A_GAME: u64 = 1_500;
/// Past this many different pieces, their numbers are left to be written on.
const MAX_NUMBERED: usize = 60;
const MARK_SIDE: u16 = 44;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Token {
    /// Its owner, its kind, and the numbers that go with it.
    Piece(Option<Seat>, usize, Vec<(usize, i64)>),
    Mark(usize),
}

impl Token {
    fn is_same_kind(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Piece(_, kind, numbers), Self::Piece(_, other_kind, others)) => {
                (kind, numbers) == (other_kind, others)
            }
            _ => self == other,
        }
    }
}

type Counts = BTreeMap<Token, usize>;

impl Rules {
    pub(super) fn kit(&self) -> Kit {
        let (mut scene, mut start) = (self.empty_scene(), self.start());
        let is_dealt = start.stage == Stage::Setup;
        self.roll_all(&mut start, &mut Rng::new(0));
        let first = self.scene(&start);
        let (mut most, mut is_numbered) = (self.most_in_play(true), true);
        if most.len() > MAX_NUMBERED {
            (most, is_numbered) = (self.most_in_play(false), false);
        }
        let at_start = self.count(&start, is_numbered);
        let at_start = |token: &Token| at_start.get(token).copied().unwrap_or(0);
        let piece = |token: &Token| {
            // What one side happened to gain in these games, the others could too.
            let alike = most.iter().filter(|(other, _)| other.is_same_kind(token));
            let gained = alike.map(|(other, most)| most.saturating_sub(at_start(other))).max().unwrap_or(0);
            self.kit_piece(token, self.enough(token, at_start(token), gained), &mut scene.look)
        };
        let pieces = most.keys().filter_map(piece).collect();
        Kit {
            pieces,
            board: scene.picture(&format!("The board for {}", self.title)),
            size: self.layout.board.picture_size(self.layout.surface),
            start: (!first.cells.is_empty()).then(|| first.picture("The first position")),
            is_dealt,
            rules: self.text.iter().cloned().chain(self.notes(is_numbered)).collect(),
        }
    }

    fn roll_all(&self, state: &mut State, rng: &mut Rng) {
        while state.stage.awaits_dice() && self.resume(state, &mut Dice::Rolled(rng, None)).is_ok() {}
    }

    fn count(&self, state: &State, is_numbered: bool) -> Counts {
        let (equipment, mut counts) = (&self.equipment, Counts::new());
        for cell in self.layout.cells {
            let Contents { piece, owner, marks, mut numbers } = self.contents(state, cell);
            numbers.retain(|&(number, _)| is_numbered && equipment.numbers[number].on_pieces);
            for token in piece
                .map(|piece| Token::Piece(owner, piece, numbers))
                .into_iter()
                .chain(marks.into_iter().map(Token::Mark))
            {
                *counts.entry(token).or_default() += 1;
            }
        }
        for (index, piece) in equipment.pieces.iter().enumerate() {
            for (seat, &hand) in piece.hands.iter().enumerate() {
                let token = Token::Piece((!piece.neutral).then_some(seat), index, Vec::new());
                *counts.entry(token).or_default() += state.number(hand) as usize;
            }
        }
        counts
    }

    fn most_in_play(&self, is_numbered: bool) -> Counts {
        let (mut rng, mut most, mut moves) = (Rng::new(0), Counts::new(), Vec::new());
        let (mut state, mut length) = (self.start(), 0);
        for _ in 0..MOVES.min(OPERATIONS / self.cost.max(1)) {
            self.roll_all(&mut state, &mut rng);
            for (token, count) in self.count(&state, is_numbered) {
                let known = most.entry(token).or_default();
                *known = count.max(*known);
            }
            if work_limits::check_time().is_err() || is_numbered && most.len() > MAX_NUMBERED {
                break;
            } else if state.stage == Stage::Over || length == MOVES_IN_A_GAME {
                (state, length) = (self.start(), 0);
                continue;
            }
            moves.clear();
            self.list_moves(&state, &mut moves);
            self.make(&mut state, moves[rng.below(moves.len())]);
            length += 1;
        }
        most
    }

    /// People play longer games than chance does, so a piece that is ever added gets spares.
    fn enough(&self, token: &Token, at_start: usize, gained: usize) -> usize {
        let cells = self.layout.cells.len() as usize;
        let is_only_kind = self.equipment.pieces.iter().filter(|piece| !piece.neutral).count() == 1;
        let share = match token {
            Token::Piece(Some(_), _, numbers) if is_only_kind && numbers.is_empty() => cells.div_ceil(self.seats.len()),
            _ => 0,
        };
        let most = at_start + gained;
        if gained == 0 { at_start } else { (most + gained / 8).max(share).min(cells.max(most)) }
    }

    fn kit_piece(&self, token: &Token, count: usize, look: &mut Look) -> Option<KitPiece> {
        let (equipment, side) = (&self.equipment, KitPiece::SIDE);
        let (owner, piece, numbers) = match token {
            Token::Piece(owner, piece, numbers) => (*owner, *piece, numbers),
            &Token::Mark(mark) => {
                let mark = &equipment.marks[mark];
                let sprite = look.sprite(mark.shape.unwrap_or(Shape::SQUARE), mark.colour, 0)?;
                let drawing = look.drawn(sprite, if mark.shape == Some(Shape::DOT) { "" } else { "scale(.5) " });
                return Some(KitPiece { label: mark.name.clone(), count, drawing, size: (MARK_SIDE, MARK_SIDE) });
            }
        };
        let (kind, sprite) = (&equipment.pieces[piece], self.sprite(look, piece, owner)?);
        let whose = owner.map(|seat| format!("{}'s ", equipment.players[seat].name)).unwrap_or_default();
        let values: String = numbers.iter().map(|(_, value)| format!(" {value}")).collect();
        let label = format!("{whose}{}{values}", kind.name);
        if kind.shape == Shape::DOMINO {
            let colour = owner.map_or(kind.colour, |seat| equipment.players[seat].colour);
            let [left, right] = [90, 270].map(|angle| look.sprite(Shape::DOMINO, colour, angle));
            let drawing = look.drawn(left?, "translate(-50) ") + &look.drawn(right?, "translate(50) ");
            return Some(KitPiece { label, count: count.div_ceil(2), drawing, size: (side + 100, side) });
        }
        let numbers = numbers.iter().map(|&(number, value)| (equipment.numbers[number].name.clone(), value)).collect();
        let drawing = look.drawn_contents(&SceneCell { sprite: Some(sprite), numbers, ..SceneCell::default() });
        Some(KitPiece { label, count, drawing, size: (side, side) })
    }

    /// What is needed beside the pieces.
    fn notes(&self, is_numbered: bool) -> Vec<String> {
        let counters = self.equipment.counters.iter().filter(|counter| counter.is_seen);
        let numbers = self.equipment.numbers.iter().filter(|number| !(is_numbered && number.on_pieces));
        let written = counters.clone().filter(|counter| !counter.is_die).map(|counter| &counter.name);
        let written: Vec<_> =
            written.chain(numbers.map(|number| &number.name)).map(|name| name.replace('_', " ")).collect();
        let die = counters.clone().any(|counter| counter.is_die).then(|| "You also need a die.".to_owned());
        let pencil = (!written.is_empty()).then(|| format!("Keep count with a pencil of: {}.", listed(&written)));
        die.into_iter().chain(pencil).collect()
    }
}
