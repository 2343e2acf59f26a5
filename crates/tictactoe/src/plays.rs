//! The `rules` bot: the first of Brett Paufler's nine plays that has an answer.

use quadrille_core::game::{Random, Seat};
use quadrille_core::grid::{Bits, Cell};
use quadrille_core::search::{Bot, BotKind, Thinking};

use super::engine::Engine;
use super::state::State;

struct NinePlays;

pub(super) fn kind<const N: usize>() -> BotKind<Engine<N>> {
    let help = "Takes the first of nine plays that has an answer, and says which";
    BotKind::new("rules", help, Vec::new(), |_| Ok(Box::new(NinePlays)))
}

impl<const N: usize> Bot<Engine<N>> for NinePlays {
    fn plan(&mut self, engine: &Engine<N>, state: &State<N>, _: Seat, thinking: &mut Thinking) -> Vec<Cell> {
        let (play, cells) = engine.first_play(state);
        thinking.remark = Some(play);
        vec![cells.pick(thinking.rng.bits())]
    }
}

impl<const N: usize> Engine<N> {
    /// The name of the first play that applies, and the cells that it allows.
    fn first_play(&self, state: &State<N>) -> (&'static str, Bits<N>) {
        let (width, height, last) = (self.board.width(), self.board.height(), self.board.cells().end - 1);
        let corners: Bits<N> = [0, width - 1, last + 1 - width, last].into_iter().collect();
        let middle = height / 2 * width + width / 2;
        let plays: [(&str, &dyn Fn() -> Bits<N>); 8] = [
            ("opening move", &|| if state.theirs.is_empty() { corners } else { Bits::EMPTY }),
            ("win", &|| self.winning_moves(state.ours, state.free)),
            ("block a win", &|| self.winning_moves(state.theirs, state.free)),
            ("fork", &|| self.forks(state.ours, state.free)),
            ("block a fork", &|| self.fork_blocks(state)),
            ("centre", &|| self.board.rectangle(middle, last - middle).collect()),
            ("opposite corner", &|| (corners & state.theirs).into_iter().map(|corner| last - corner).collect()),
            ("any corner", &|| corners),
        ];
        let mut answers = plays.into_iter().map(|(name, play)| (name, play() & state.free));
        answers.find(|(_, cells)| !cells.is_empty()).unwrap_or(("random", state.free))
    }

    fn winning_moves(&self, marks: Bits<N>, free: Bits<N>) -> Bits<N> {
        last_cells(&self.lines, marks) & free
    }

    /// The cells that would win next, once `cell` is marked too.
    fn threats(&self, marks: Bits<N>, free: Bits<N>, cell: Cell) -> Bits<N> {
        last_cells(self.lines_through(cell), marks | Bits::only(cell)) & free
    }

    fn forks(&self, marks: Bits<N>, free: Bits<N>) -> Bits<N> {
        free.into_iter().filter(|&cell| self.threats(marks, free, cell).len() > 1).collect()
    }

    /// The moves that leave the opponent no fork, or force a reply that is not a fork. If there are none, the forking
    /// cells.
    fn fork_blocks(&self, state: &State<N>) -> Bits<N> {
        let forks = self.forks(state.theirs, state.free);
        let is_block = |&cell: &Cell| {
            let free = state.free - Bits::only(cell);
            let forced = self.threats(state.ours, free, cell);
            let replies = if forced.is_empty() { forks & free } else { forced };
            replies.into_iter().all(|reply| self.threats(state.theirs, free, reply).len() < 2)
        };
        let blocks: Bits<N> = state.free.into_iter().filter(is_block).collect();
        if forks.is_empty() || blocks.is_empty() { forks } else { blocks }
    }
}

/// The cell that each line lacks, for those that lack only one.
fn last_cells<const N: usize>(lines: &[Bits<N>], marks: Bits<N>) -> Bits<N> {
    lines
        .iter()
        .map(|&line| line - marks)
        .filter(|lacking| lacking.len() == 1)
        .fold(Bits::EMPTY, |all, cell| all | cell)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use quadrille_core::grid::Board;

    use super::*;

    /// Tries every move that the bot might choose against every reply.
    fn walk(engine: &Engine<1>, state: State<1>, bot: Seat, used: &mut BTreeSet<&str>) {
        assert!(!(state.won && state.mover == bot), "the bot lost: {state:?}");
        if state.won || state.free.is_empty() {
            return;
        }
        let mut cells = state.free;
        if state.mover == bot {
            let (play, liked) = engine.first_play(&state);
            used.insert(play);
            cells = liked;
        }
        for cell in cells {
            let mut next = state;
            engine.mark(&mut next, cell);
            walk(engine, next, bot, used);
        }
    }

    #[test]
    fn it_never_loses_on_three_by_three_and_uses_all_nine_plays() {
        let (engine, mut used) = (Engine::new(Board::square(3), 3), BTreeSet::new());
        (0..2).for_each(|bot| walk(&engine, engine.empty(), bot, &mut used));
        assert_eq!(used.len(), 9, "{used:?}");
    }
}
