//! Alpha-beta for games whose evaluation is good enough to say which moves deserve a closer look.
//!
//! Every move is valued as it stands, and is searched less deeply the further it falls behind the
//! best. With more than two seats, all the others are taken to be in league. Threads search the
//! same root and share only their tables, from which each learns what the others have found.

mod table;
mod walk;

pub use table::{Known, Table};

use super::{Meter, Thinking};
use crate::game::Seat;
use walk::Walk;

/// Values are the log odds of a win, times this.
pub const ODDS_UNIT: f32 = 1024.0;
/// A game that is won is worth at least this, and one that is lost at most its negative.
pub const WON: i32 = 20_000;
/// Positions valued in a millisecond, roughly.
pub const WORK_A_MS: u64 = 1500;

/// A game as the search sees it. A step from one node to the next may be a whole turn.
pub trait Model: Sync {
    type Node: Send + Sync;

    /// Nobody, once the game is over.
    fn mover(&self, node: &Self::Node) -> Option<Seat>;

    /// Adds at least one node that could come next. Long shots matter only if `is_deep`.
    fn children(&self, node: &Self::Node, is_deep: bool, children: &mut Vec<Self::Node>);

    /// A quick guess at how good a child is for the mover, so that the best is valued early.
    fn hunch(&self, parent: &Self::Node, child: &Self::Node) -> u32;

    /// What the node is worth to `seat` as it stands. It fits an `i16`.
    fn value(&self, node: &Self::Node, seat: Seat) -> i32;

    fn key(&self, node: &Self::Node) -> u64;
}

/// One of the things that the searcher could do now.
pub struct Choice<N> {
    pub node: N,
    /// Added to whatever search finds it to be worth.
    pub bonus: i32,
}

/// The best choice, by its place in the list.
#[derive(Debug, Clone, Copy)]
pub struct Verdict {
    pub best: usize,
    pub value: i32,
    /// The deepest pass that was finished.
    depth: i32,
}

/// The search, with what it remembers from one move to the next.
#[derive(Default)]
pub struct AlphaBeta(Option<Tables>);

struct Tables {
    searched: Table,
    valued: Table,
}

impl AlphaBeta {
    /// Searches ever deeper, until the meter runs out or the game is decided. There must be a choice.
    pub fn choose<M: Model>(
        &mut self,
        model: &M,
        seat: Seat,
        choices: &[Choice<M::Node>],
        meter: &Meter,
        thinking: &mut Thinking,
    ) -> Verdict {
        let threads = meter.threads(thinking);
        let (work, bytes) = (meter.whole_work(WORK_A_MS) * threads as u64, thinking.memory / 3);
        let tables = match self.0.take() {
            Some(tables) if tables.valued.suits(work, bytes) => tables,
            _ => Tables { searched: Table::new(work / 4, bytes), valued: Table::new(work, bytes) },
        };
        let tables = &*self.0.insert(tables);
        let search =
            |thread, thinking: &mut Thinking| Walk::new(model, seat, tables, meter, thinking).deepen(choices, thread);
        let verdicts = thinking.together(0..threads, search);
        let weight = |verdict: Verdict| (verdict.value >= WON, verdict.depth);
        verdicts.iter().fold(verdicts[0], |best, &other| if weight(other) > weight(best) { other } else { best })
    }
}
