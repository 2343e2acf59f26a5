//! A rule file's game as numbers.
//!
//! Each kind of move has a block of actions. Within it, a move is a number whose digits are its choices, the first
//! highest. An observation has whatever is on the board, and any other field that can make a difference to the game.

use std::collections::BTreeSet;

use quadrille_core::game::{Encoding, Planes, Seat};

use super::{Move, RuleGame, State};
use crate::build::Bounds;
use crate::limits::MAX_CHOICES;
use crate::program::Part;
use crate::rules::{Field, Rules};

#[derive(Debug)]
pub(super) struct Numbering {
    kinds: Vec<Block>,
    count: usize,
    /// Whether a move's name could be taken for a word that is chosen.
    has_clashing_names: bool,
    /// What each plane shows to each seat.
    planes: Vec<Vec<(String, Source)>>,
    /// All the planes, for one seat after another, if each is a set that fits a word.
    words: Option<Vec<WordPlane>>,
}

/// A word of the fields, with some bits cleared and others then set. So a constant plane needs no branch.
#[derive(Debug, Clone, Copy)]
struct WordPlane {
    word: usize,
    kept: u64,
    set: u64,
}

#[derive(Debug)]
struct Block {
    first: usize,
    /// For each place in the move, the codes of the parts that can stand there, in order.
    digits: Vec<Vec<u16>>,
}

#[derive(Debug)]
enum Source {
    Cells(usize),
    Board,
    /// A number on each cell, as the sets for its bits, and the most that it can be.
    Bits(Vec<Field>, i64),
    Number(Field, i64, i64),
    /// Whether a field has any of these bits.
    HasBit(Field, i64),
    Equals(Field, i64),
}

impl Numbering {
    fn new(game: &RuleGame) -> Self {
        let (rules, mut count) = (&game.rules, 0usize);
        let block = |kind: usize| {
            let (first, digits) = (count, digits(rules, kind));
            let size = digits
                .iter()
                .fold(rules.moves[kind].applies.into(), |size: usize, digit| size.saturating_mul(digit.len()));
            count = count.saturating_add(size);
            Block { first, digits }
        };
        let kinds = (0..rules.moves.len()).map(block).collect();
        let has_clashing_names = rules.moves.iter().any(|kind| rules.words.contains(&kind.name));
        let planes: Vec<_> = (0..rules.seats.len()).map(|seat| planes(game, seat)).collect();
        let words = (8..=64).contains(&rules.layout.board.cell_count()).then(|| word_planes(&planes)).flatten();
        Self { kinds, count, has_clashing_names, planes, words }
    }

    #[inline(always)]
    fn action(&self, mv: Move) -> usize {
        let Block { first, digits } = &self.kinds[usize::from(mv.kind)];
        let append = |number: usize, (parts, Part(code)): (&Vec<u16>, Part)| {
            // Cells come first, so a cell is its own digit.
            let digit =
                if code < Part::FIRST_NUMBER { code.into() } else { parts.partition_point(|&part| part < code) };
            number * parts.len() + digit
        };
        first + digits.iter().zip(mv.choices).fold(0, append)
    }
}

fn word_planes(planes: &[Vec<(String, Source)>]) -> Option<Vec<WordPlane>> {
    let mut all = Vec::new();
    for (seat, sources) in planes.iter().enumerate() {
        for (_, source) in sources {
            let &Source::Cells(word) = source else { return None };
            all.push(WordPlane { word, kept: u64::MAX, set: 0 });
        }
        // These are the planes of `Planes::seat`.
        let flag = |other| WordPlane { word: 0, kept: 0, set: if other == seat { u64::MAX } else { 0 } };
        all.extend((1..planes.len()).map(flag));
    }
    Some(all)
}

/// A choice that is skipped leaves no gap, so those after it can stand in more than one place.
fn digits(rules: &Rules, kind: usize) -> Vec<Vec<u16>> {
    let mut places: [BTreeSet<u16>; MAX_CHOICES] = Default::default();
    for choices in rules.seats.iter().map(|seat| &seat.moves[kind].choices) {
        let mut fewest = 0;
        for (most, choice) in choices.iter().enumerate().take(MAX_CHOICES) {
            for place in &mut places[fewest..=most] {
                match &choice.parts {
                    Some(parts) => place.extend(parts.iter().map(|part| part.0)),
                    None => place.extend(rules.layout.board.cells()),
                }
            }
            fewest += usize::from(!choice.is_optional);
        }
        places[fewest..].iter_mut().for_each(|place| place.extend([Part::NONE.0]));
    }
    let used = places.iter().rposition(|place| place.first() != Some(&Part::NONE.0)).map_or(0, |last| last + 1);
    places.into_iter().take(used).map(Vec::from_iter).collect()
}

fn planes(game: &RuleGame, seat: Seat) -> Vec<(String, Source)> {
    let (rules, liveness, mut planes) = (&game.rules, game.liveness(), Vec::new());
    let (equipment, progress, sides) =
        (&rules.equipment, rules.equipment.progress, || Planes::sides(seat, rules.seats.len()));
    let mut add = |name: &dyn std::fmt::Display, source| planes.push((name.to_string(), source));
    let number = |field: Field| match rules.fields[field.index].1 {
        Bounds::Number(low, high) => Source::Number(field, low, high),
        Bounds::Cells(_) => Source::Cells(field.word),
    };
    sides().for_each(|(side, name)| add(&name, Source::Cells(equipment.players[side].cells.word)));
    for piece in &equipment.pieces {
        if equipment.pieces.len() > 1 || piece.neutral {
            add(&piece.name, Source::Cells(piece.cells.word));
        }
        for (side, name) in sides().filter(|_| !piece.hands.is_empty()) {
            add(&format_args!("{name}: {} in hand", piece.name), number(piece.hands[side]));
        }
    }
    equipment.marks.iter().for_each(|mark| add(&mark.name, Source::Cells(mark.cells.word)));
    equipment.numbers.iter().for_each(|number| add(&number.name, Source::Bits(number.bits.clone(), number.most)));
    for counter in &equipment.counters {
        match counter.values[..] {
            [field] => add(&counter.name, number(field)),
            _ => sides()
                .for_each(|(side, name)| add(&format_args!("{name}: {}", counter.name), number(counter.values[side]))),
        }
    }
    if rules.layout.cells.len() as usize != rules.layout.board.cell_count() {
        add(&"board", Source::Board);
    }
    for (name, field) in
        [("last", progress.last_cell), ("turn", progress.turn), ("move in the turn", progress.move_in_turn)]
    {
        if liveness.matters(field) {
            add(&name, number(field));
        }
    }
    let goes_on = |procedures: &crate::rules::MoveProcedures| {
        procedures.effects.outputs.iter().any(|output| output.word == progress.followups.word && !output.is_cells)
    };
    let has_followups = rules.seats.iter().flat_map(|seat| &seat.moves).any(goes_on);
    for (kind, rule) in rules.moves.iter().enumerate().filter(|(_, rule)| rule.applies) {
        if has_followups {
            add(&format_args!("goes on with {}", rule.name), Source::HasBit(progress.followups, 1 << kind));
        }
        if liveness.matters(progress.last_kind) {
            add(&format_args!("last move was {}", rule.name), Source::Equals(progress.last_kind, kind as i64 + 1));
        }
    }
    for (side, name) in sides() {
        if liveness.matters(progress.last_mover) {
            add(&format_args!("{name}: moved last"), Source::Equals(progress.last_mover, side as i64));
        }
        if rules.seats.len() > 2 {
            add(&format_args!("{name}: is out"), Source::HasBit(progress.out, 1 << side));
        }
    }
    planes
}

impl RuleGame {
    #[inline]
    fn numbering(&self) -> &Numbering {
        self.numbering.get_or_init(|| Numbering::new(self))
    }
}

impl Encoding<Self> for RuleGame {
    fn action_count(&self) -> usize {
        self.numbering().count
    }

    fn action(&self, mv: Move) -> usize {
        self.numbering().action(mv)
    }

    fn actions(&self, moves: &[Move], actions: &mut Vec<u32>) {
        match &self.numbering().kinds[..] {
            // Many games only ever choose one cell.
            [Block { digits, .. }] if matches!(&digits[..], [cells] if cells.last() < Some(&Part::FIRST_NUMBER)) => {
                actions.extend(moves.iter().map(|mv| u32::from(mv.choices[0].0)));
            }
            _ => actions.extend(moves.iter().map(|&mv| self.numbering().action(mv) as u32)),
        }
    }

    fn has_fixed_notation(&self, legal: &[Move]) -> bool {
        let mut kinds = legal.iter().filter(|mv| mv.choices[0] != Part::NONE).map(|mv| mv.kind);
        let first = kinds.next();
        !self.numbering().has_clashing_names && kinds.all(|kind| Some(kind) == first)
    }

    fn has_word_planes(&self) -> bool {
        self.numbering().words.is_some()
    }

    #[inline(always)]
    fn observe_words(&self, state: &State, seat: Seat, words: &mut [u64]) {
        let planes = &self.numbering().words.as_deref().unwrap_or_default()[seat * words.len()..];
        for (bits, &WordPlane { word, kept, set }) in words.iter_mut().zip(planes) {
            *bits = state.fields[word] & kept | set;
        }
    }

    fn plane_shape(&self) -> Vec<usize> {
        self.rules.layout.board.shape()
    }

    #[inline(always)]
    fn observe(&self, state: &State, seat: Seat, planes: &mut Planes) {
        for (name, source) in &self.numbering().planes[seat] {
            match *source {
                Source::Cells(word) => planes.set(name, &state.fields[word..]),
                Source::Board => planes.set(name, &self.rules.layout.cells.0),
                Source::Bits(ref bits, most) => planes.each(name, 0..=most, |cell| {
                    bits.iter().rfold(0, |number, &bit| 2 * number + i64::from(state.has(bit, cell as u16)))
                }),
                Source::Number(field, low, high) => planes.number(name, low..=high, state.number(field)),
                Source::HasBit(field, bit) => planes.flag(name, state.number(field) & bit != 0),
                Source::Equals(field, value) => planes.flag(name, state.number(field) == value),
            }
        }
        planes.seat(seat, self.rules.seats.len());
    }
}
