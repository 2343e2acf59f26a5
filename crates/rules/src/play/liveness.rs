//! Which of a position's fields can still make a difference to the game.
//!
//! Two positions that agree in those are the same to a search. In Domineering, for one, nothing reads whose a domino
//! is, and most games read neither `turn` nor `last`.

use quadrille_core::grid::set_bits;
use rustc_hash::FxHashSet;

use super::State;
use crate::program::{Instruction, Procedure, Register, walk};
use crate::rules::{Field, Rules};

/// Fields, by their first words.
type Fields = FxHashSet<usize>;

#[derive(Debug)]
pub(crate) struct Liveness {
    /// The words that matter at the start of a turn, and part of the way through one.
    words: [Vec<usize>; 2],
    /// The fields that matter once a move has been made.
    after_move: Fields,
    followups: Field,
}

impl Liveness {
    pub(crate) fn new(rules: &Rules) -> Self {
        let progress = &rules.equipment.progress;
        let mut live: Fields =
            [progress.followups, progress.out, progress.handed_to].map(|field| field.word).into_iter().collect();
        let always = live.clone();
        loop {
            let known = live.len();
            let before_kinds: Vec<_> = (0..rules.moves.len()).map(|kind| before_move(rules, kind, &live)).collect();
            for seat in &rules.seats {
                let events = [&seat.before_turn, &seat.after_turn].into_iter().flatten();
                for procedure in events.chain([&seat.endings, &seat.stuck_endings]) {
                    live.extend(read_by(rules, procedure, |word| live.contains(&word)));
                }
            }
            let scores = rules.seats.iter().filter_map(|seat| seat.score.as_ref());
            live.extend(scores.flat_map(|score| read_by(rules, score, |_| true)));
            live.extend(before_kinds.iter().flatten());
            if live.len() == known {
                // A turn may go on with any kind of move, even one that can start a turn.
                let words = [rules.opening_moves, u64::MAX].map(|kinds| {
                    let offered = set_bits(kinds).filter_map(|kind| before_kinds.get(kind as usize));
                    let fields: Fields = offered.flatten().chain(&always).copied().collect();
                    let width = |bounds: crate::build::Bounds| if bounds.is_cells() { rules.layout.words() } else { 1 };
                    let kept = rules.fields.iter().filter(|(word, _)| fields.contains(word));
                    kept.flat_map(|&(word, bounds)| word..word + width(bounds)).collect()
                });
                return Self { words, after_move: live, followups: progress.followups };
            }
        }
    }

    pub(crate) fn matters(&self, field: Field) -> bool {
        self.after_move.contains(&field.word)
    }

    /// The words that matter in a position where a seat is to move.
    #[inline]
    pub(crate) fn words(&self, state: &State) -> &[usize] {
        &self.words[usize::from(state.number(self.followups) != 0)]
    }

    /// A hash of those words and the seat. It leaves out the history.
    #[inline]
    pub(crate) fn hash(&self, state: &State) -> u64 {
        self.words(state).iter().fold(mixed(0, state.seat as u64), |key, &word| mixed(key, state.fields[word]))
    }
}

#[inline(always)]
pub(crate) fn mixed(key: u64, word: u64) -> u64 {
    quadrille_core::grid::Bits([word]).mixed_into(key)
}

/// The fields that matter to one kind of move, given those that matter after it.
fn before_move(rules: &Rules, kind: usize, after: &Fields) -> Fields {
    let mut live: Fields = rules.hash.iter().flat_map(|hash| read_by(rules, hash, |_| true)).collect();
    for each in rules.seats.iter().map(|seat| &seat.moves[kind]) {
        let is_kept = |word: &&usize| each.effects.outputs.iter().all(|output| output.word != **word);
        live.extend(after.iter().filter(is_kept));
        live.extend(read_by(rules, &each.legality, |_| false));
        live.extend(read_by(rules, &each.effects, |word| after.contains(&word)));
    }
    live
}

/// The fields on which a procedure's course, or one of its wanted outputs, depends.
fn read_by(rules: &Rules, procedure: &Procedure, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let outputs = procedure.outputs.iter().filter(|output| is_wanted(output.word));
    let (mut needed, mut pure): (FxHashSet<Register>, _) = (outputs.map(|output| output.from).collect(), Vec::new());
    walk(&mut procedure.body.clone(), &mut |instruction| {
        let mut operands = Vec::new();
        instruction.for_each_operand(&mut |operand| operands.push(*operand));
        match *instruction {
            Instruction::Cells(to, _) | Instruction::Number(to, _) => pure.push((to, operands)),
            _ => needed.extend(operands),
        }
    });
    // A value is worked out before it is used, except by a loop, whose operands are all needed already.
    for (result, operands) in pure.into_iter().rev() {
        if needed.contains(&result) {
            needed.extend(operands);
        }
    }
    needed.into_iter().map(Register::index).filter(|&word| word < rules.start.len()).collect()
}
