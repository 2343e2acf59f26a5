//! The `solver` bot, and the reasoning that it shares with hints and no-guess boards.
//!
//! It opens whatever one number proves safe, then whatever counting every layout proves safe. Only
//! then does it guess: perfectly if few layouts are left, and otherwise by looking one move ahead.

mod chain;
mod endgame;
mod fifty_fifties;
mod guess;
mod knowledge;
mod layouts;
mod odds;
#[cfg(test)]
mod tests;

use quadrille_core::game::{Rng, Seat};
use quadrille_core::grid::Cell;
use quadrille_core::search::{Bot, BotKind, Budget, Thinking};

use super::field::{Field, Stage};
use super::notation::Move;
use super::setup::{Minefield, Start};
pub(super) use knowledge::{Knowledge, Status};
pub(super) use odds::Odds;

/// The default steps of work for one guess. The endgame search and the look-ahead may each use this many.
pub(super) const DEFAULT_WORK: usize = 2_000_000;
/// Beyond this, the endgame's table would outgrow a bot's memory.
const MAX_WORK: u64 = 50_000_000;
/// Converts a time budget to steps, at a slow machine's speed. Few guesses use all their steps, so the clock is never
/// read.
const STEPS_PER_MS: u64 = 20_000;

pub(super) fn kinds() -> Vec<BotKind<Minefield>> {
    let solver = |max_work| Box::new(Solver { known: None, reasoner: Reasoner::default(), max_work });
    let help = "Opens what logic proves safe, and otherwise makes the guess most likely to win";
    let budget = Budget::options(DEFAULT_WORK as u64);
    vec![
        BotKind::new("solver", help, Vec::new(), move |_| Ok(solver(DEFAULT_WORK))),
        BotKind::new("strong", "The solver, with a budget for each guess", budget, move |settings| {
            let steps = match Budget::read(settings)? {
                Budget::Sims(steps) => steps,
                Budget::Time(time) => time.as_millis() as u64 * STEPS_PER_MS,
            };
            Ok(solver(steps.min(MAX_WORK) as usize))
        }),
    ]
}

struct Solver {
    known: Option<Knowledge>,
    reasoner: Reasoner,
    max_work: usize,
}

impl Bot<Minefield> for Solver {
    fn plan(&mut self, rules: &Minefield, view: &Field, _: Seat, thinking: &mut Thinking) -> Vec<Move> {
        thinking.simulations += 1;
        if view.stage == Stage::Unlaid {
            return vec![Move::Open(first_cell(rules))];
        }
        let known = self.known.get_or_insert_with(|| Knowledge::new(rules));
        known.update_from(rules, view);
        let max_work = if thinking.must_stop() { 1 } else { self.max_work };
        let cell = self.reasoner.safe_cell(rules, known).or_else(|| self.reasoner.best_guess(rules, known, max_work));
        cell.map(Move::Open).into_iter().collect()
    }
}

/// The best first cell. A corner is the likeliest zero, but if a zero is guaranteed, a cell further in opens more.
pub(super) fn first_cell(rules: &Minefield) -> Cell {
    let inset = |side: u16| if side < 16 { 2 } else { 3 }.min((side - 1) / 2);
    let inner = rules.board.cell_at(inset(rules.board.width()), inset(rules.board.height()));
    inner.filter(|_| matches!(rules.start, Start::Open | Start::NoGuess)).unwrap_or(0)
}

/// Draws a layout of mines uniformly from those that fit what the player sees.
pub(super) fn sample_mines(rules: &Minefield, view: &Field, rng: &mut Rng) -> Vec<bool> {
    let (mut known, mut odds) = (Knowledge::new(rules), Odds::default());
    known.update_from(rules, view);
    known.follow_numbers(rules);
    odds.weigh_all(rules, &mut known);
    odds.draw_layout(rules, &known, rng)
}

/// The solver's working buffers, which are reused to avoid allocation.
#[derive(Default)]
pub(super) struct Reasoner {
    /// The odds on the board as it is.
    pub(super) odds: Odds,
    /// The odds on a hypothetical board, during look-ahead.
    trial: Odds,
}

impl Reasoner {
    /// A covered cell that is certainly safe. If there is none, `odds` is left up to date.
    pub(super) fn safe_cell(&mut self, rules: &Minefield, known: &mut Knowledge) -> Option<Cell> {
        known.follow_numbers(rules);
        known.next_safe().or_else(|| {
            self.odds.weigh_all(rules, known);
            for (cell, status) in self.odds.certainties(rules, known) {
                known.learn(rules, cell, status);
            }
            known.next_safe()
        })
    }

    /// The cell to open when none is safe, unless every covered cell is a mine.
    pub(super) fn best_guess(&mut self, rules: &Minefield, known: &mut Knowledge, max_work: usize) -> Option<Cell> {
        self.odds.weigh_all(rules, known);
        endgame::best_guess(rules, known, &self.odds, max_work)
            .or_else(|| guess::best(rules, known, &self.odds, &mut self.trial, max_work))
    }
}
