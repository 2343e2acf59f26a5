//! Alpha-beta for games whose evaluation is good enough to say which moves deserve a closer look.
//!
//! Every move gets a static evaluation, and its search is reduced the further that falls behind the best move's.
//! With more than two seats the search is paranoid: it assumes that all the others play against it. Threads search
//! the same root and share only their transposition tables (lazy SMP).

mod table;
mod worker;

pub use table::{Table, TableEntry};

use super::{Meter, Thinking};
use crate::game::Seat;
use worker::Worker;

/// Values are the log odds of a win, times this.
pub const ODDS_UNIT: f32 = 1024.0;
/// A game that is won is worth at least this, and one that is lost at most its negative.
pub const WON: i32 = 20_000;
/// Positions evaluated in a millisecond, roughly.
pub const WORK_PER_MS: u64 = 1500;

/// A game as the search sees it. A step from one node to the next may be a whole turn.
pub trait Model: Sync {
    type Node: Send + Sync;

    /// The seat to move, or `None` once the game is over.
    fn mover(&self, node: &Self::Node) -> Option<Seat>;

    /// Adds at least one node that could come next. Unlikely moves may be left out unless `is_deep`.
    fn children(&self, node: &Self::Node, is_deep: bool, children: &mut Vec<Self::Node>);

    /// A quick guess at how good a child is for the mover, for move ordering.
    fn order_hint(&self, parent: &Self::Node, child: &Self::Node) -> u32;

    /// The static evaluation of the node for `seat`. It fits an `i16`.
    fn value(&self, node: &Self::Node, seat: Seat) -> i32;

    fn key(&self, node: &Self::Node) -> u64;
}

/// A move at the root.
pub struct Choice<N> {
    pub node: N,
    /// Added to whatever search finds it to be worth.
    pub bonus: i32,
}

/// The best choice, by its index in the list.
#[derive(Debug, Clone, Copy)]
pub struct SearchResult {
    pub best: usize,
    pub value: i32,
    /// The depth of the last complete iteration.
    depth: i32,
}

/// The search, with what it remembers from one move to the next.
#[derive(Default)]
pub struct AlphaBeta(Option<Tables>);

struct Tables {
    transpositions: Table,
    evaluations: Table,
}

impl AlphaBeta {
    /// Deepens iteratively, until the meter runs out or the game is decided. `choices` must not be empty.
    pub fn choose<M: Model>(
        &mut self,
        model: &M,
        seat: Seat,
        choices: &[Choice<M::Node>],
        meter: &Meter,
        thinking: &mut Thinking,
    ) -> SearchResult {
        let threads = meter.threads(thinking);
        let (work, bytes) = (meter.whole_work(WORK_PER_MS) * threads as u64, thinking.memory / 3);
        let tables = match self.0.take() {
            Some(tables) if tables.evaluations.has_size_for(work, bytes) => tables,
            _ => Tables { transpositions: Table::new(work / 4, bytes), evaluations: Table::new(work, bytes) },
        };
        let tables = &*self.0.insert(tables);
        let search =
            |thread, thinking: &mut Thinking| Worker::new(model, seat, tables, meter, thinking).deepen(choices, thread);
        let results = thinking.in_parallel(0..threads, search);
        let weight = |result: SearchResult| (result.value >= WON, result.depth);
        results.iter().fold(results[0], |best, &other| if weight(other) > weight(best) { other } else { best })
    }
}
