//! Random play in the interpreter. Compiled code makes the same moves from the same generator.

use std::cell::RefCell;

use quadrille_core::game::Random;

use super::Move;
use super::turns::{Stage, State};
use crate::interpreter::Dice;
use crate::optimise::Ranking;
use crate::rules::Rules;

/// The candidates that are tried before the legal moves are listed after all.
pub(crate) const MAX_TRIES: usize = 12;

thread_local! {
    static MOVES: RefCell<Vec<Move>> = const { RefCell::new(Vec::new()) };
}

/// Wang Yi's generator. Its state is one word, which compiled code can keep in a register.
pub(crate) struct Wyrand(pub(super) u64);

impl Wyrand {
    pub(crate) const STEP: u64 = 0xa076_1d64_78bd_642f;
    pub(crate) const SALT: u64 = 0xe703_7ed1_a0b4_28db;
}

impl Random for Wyrand {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(Self::STEP);
        let product = u128::from(self.0) * u128::from(self.0 ^ Self::SALT);
        product as u64 ^ (product >> 64) as u64
    }
}

/// One of the moves that `list` gives, each as likely as another.
pub(super) fn one_of(random: &mut Wyrand, list: impl FnOnce(&mut Vec<Move>)) -> Move {
    MOVES.with_borrow_mut(|moves| {
        moves.clear();
        list(moves);
        moves[random.below(moves.len())]
    })
}

impl Rules {
    /// Makes up to `limit` moves, throws the dice that follow each, and says how many it made.
    pub(super) fn play_at_random(
        &self,
        state: &mut State,
        random: &mut Wyrand,
        limit: usize,
        ranking: &Ranking,
    ) -> usize {
        let (mut made, mut bag) = (0, Vec::new());
        while made < limit && state.stage == Stage::Choosing {
            let tried = MOVES.with_borrow_mut(|candidates| {
                self.list_candidates(state, candidates, ranking.by_offset[state.seat]);
                match ranking.from_bag {
                    Some(kind) => Some(drawn(candidates, random, &mut bag, kind)),
                    None => self.tried_move(state, candidates, random),
                }
            });
            let mv = tried.unwrap_or_else(|| one_of(random, |moves| self.list_moves(state, moves)));
            self.make(state, mv);
            while state.stage.awaits_dice() && self.resume(state, &mut Dice::Rolled(random, None)).is_ok() {}
            made += 1;
        }
        made
    }

    fn list_candidates(&self, state: &State, candidates: &mut Vec<Move>, by_offset: u64) {
        candidates.clear();
        self.list_by(state, candidates, |each| each.candidates.as_ref().unwrap_or(&each.legality));
        if by_offset != 0 {
            let offset = |mv: &Move| i32::from(mv.choices[1].0) - i32::from(mv.choices[0].0);
            candidates.sort_by_key(|mv| (mv.kind, (by_offset >> mv.kind & 1 == 1).then(|| offset(mv))));
        }
    }

    /// Most candidates meet their late requirements, which are the costly ones, so only the one drawn is put to them.
    fn tried_move(&self, state: &State, candidates: &[Move], random: &mut Wyrand) -> Option<Move> {
        let (context, fields) = self.context(state);
        (0..MAX_TRIES).map(|_| candidates[random.below(candidates.len())]).find(|mv| {
            let each = &self.seats[state.seat].moves[usize::from(mv.kind)];
            each.candidates.is_none() || context.examine(&each.legality, fields, mv.parts(), &mut []).is_ok()
        })
    }
}

/// One of the legal moves, with those of one kind ranked as they lie in the bag.
fn drawn(legal: &[Move], random: &mut Wyrand, bag: &mut Vec<Move>, kind: u8) -> Move {
    let rank = random.below(legal.len());
    if legal[rank].kind != kind {
        bag.clear();
        return legal[rank];
    } else if bag.is_empty() {
        bag.extend(legal.iter().filter(|mv| mv.kind == kind));
    }
    bag.swap_remove(rank - legal.partition_point(|mv| mv.kind < kind))
}
