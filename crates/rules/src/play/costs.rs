//! What a game's moves cost, in units of work that are the same on every machine.
//!
//! They come from the instructions that the interpreter runs in a random game. The divisors were fitted to the library's
//! times in machine code, which they match to within a factor of about three.

use quadrille_core::game::{Random, Rng};

use super::turns::Stage;
use super::{RuleGame, Wyrand};
use crate::interpreter::{Dice, instructions_in};

/// Costs are counted in this many parts of a unit. A unit is about a fifth of a microsecond.
pub(crate) const PARTS_PER_UNIT: u64 = 16;
const SAMPLED_MOVES: u64 = 1_000;
const SAMPLED_INSTRUCTIONS: u64 = 3_000_000;
/// How much slower the interpreter is, for rules that are too large to compile.
const INTERPRETED: u64 = 10;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Costs {
    /// Listing the legal moves, apart from a part for each of them.
    pub(crate) list: u64,
    /// Making a move and judging the position.
    pub(crate) make: u64,
    pub(crate) playout_move: u64,
    pub(crate) throw: u64,
}

impl RuleGame {
    pub(crate) fn costs(&self) -> Costs {
        *self.costs.get_or_init(|| self.counted_costs())
    }

    fn counted_costs(&self) -> Costs {
        let (rules, compiled) = (&*self.rules, self.compiled());
        let (mut state, mut rng, mut moves) = (rules.start(), Rng::new(0), Vec::new());
        let [mut list, mut make, mut playout_move, mut throw, mut count] = [0; 5];
        while count < SAMPLED_MOVES && list + make + playout_move + throw < SAMPLED_INSTRUCTIONS {
            count += 1;
            if state.stage == Stage::Over {
                state = rules.start();
            }
            throw += instructions_in(|| {
                while state.stage.awaits_dice() && rules.resume(&mut state, &mut Dice::Rolled(&mut rng, None)).is_ok() {
                }
            });
            if state.stage == Stage::Choosing {
                moves.clear();
                list += instructions_in(|| rules.list_moves(&state, &mut moves));
                playout_move += instructions_in(|| {
                    _ = rules.play_at_random(&mut state.clone(), &mut Wyrand(count), 1, &compiled.ranking)
                });
                make += instructions_in(|| rules.make(&mut state, moves[rng.below(moves.len())]));
            }
        }
        let scale = rules.layout.words() as u64 * if compiled.is_planned { 1 } else { INTERPRETED };
        let [list, make, playout_move, throw] =
            [list, make, playout_move, throw].map(|sum| sum * scale * PARTS_PER_UNIT / count);
        Costs {
            list: 2 + list / 1200,
            make: PARTS_PER_UNIT * 3 / 4 + make / 500,
            playout_move: 1 + playout_move / 900,
            throw: PARTS_PER_UNIT + throw / 100,
        }
    }
}
