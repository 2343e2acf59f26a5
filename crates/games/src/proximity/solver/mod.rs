//! The `solver` bot, and the reasoning that it shares with hints and no-guess boards.
//!
//! It opens whatever one number proves safe, then whatever counting every layout proves safe. Only
//! then does it guess: perfectly if few layouts are left, and otherwise by looking one move ahead.

mod chain;
mod endgame;
mod guess;
mod knowledge;
mod layouts;
mod odds;
#[cfg(test)]
mod tests;
mod twins;

use quadrille_core::game::{Rng, Seat};
use quadrille_core::grid::Cell;
use quadrille_core::search::{Bot, BotKind, Budget, Thinking};

use super::field::{Field, Stage};
use super::notation::Move;
use super::setup::{Minefield, Start};
pub(super) use knowledge::{Knowledge, Status};
pub(super) use odds::Odds;

/// The steps of looking ahead that one guess may take, and as many of endgame.
pub(super) const USUAL_WORK: usize = 2_000_000;
/// Beyond this, the endgame's table would outgrow a bot's memory.
const MOST_WORK: u64 = 50_000_000;
/// A slow machine's pace. Few guesses use all their steps, so none reads the clock.
const STEPS_A_MILLISECOND: u64 = 20_000;

pub(super) fn kinds() -> Vec<BotKind<Minefield>> {
    let solver = |most_work| Box::new(Solver { known: None, reasoner: Reasoner::default(), most_work });
    let help = "Opens what logic proves safe, and otherwise makes the guess most likely to win";
    let budget = Budget::options(USUAL_WORK as u64);
    vec![
        BotKind::new("solver", help, Vec::new(), move |_| Ok(solver(USUAL_WORK))),
        BotKind::new("strong", "The solver, with a budget for each guess", budget, move |settings| {
            let steps = match Budget::read(settings)? {
                Budget::Sims(steps) => steps,
                Budget::Time(time) => time.as_millis() as u64 * STEPS_A_MILLISECOND,
            };
            Ok(solver(steps.min(MOST_WORK) as usize))
        }),
    ]
}

struct Solver {
    known: Option<Knowledge>,
    reasoner: Reasoner,
    most_work: usize,
}

impl Bot<Minefield> for Solver {
    fn plan(&mut self, rules: &Minefield, view: &Field, _: Seat, thinking: &mut Thinking) -> Vec<Move> {
        thinking.simulations += 1;
        if view.stage == Stage::Unlaid {
            return vec![Move::Open(first_cell(rules))];
        }
        let known = self.known.get_or_insert_with(|| Knowledge::new(rules));
        known.catch_up(rules, view);
        let most_work = if thinking.must_stop() { 1 } else { self.most_work };
        let cell = self.reasoner.safe_cell(rules, known).or_else(|| self.reasoner.best_guess(rules, known, most_work));
        cell.map(Move::Open).into_iter().collect()
    }
}

/// A corner is the likeliest zero. Where a zero is promised, one further in opens more.
pub(super) fn first_cell(rules: &Minefield) -> Cell {
    let inset = |side: u16| if side < 16 { 2 } else { 3 }.min((side - 1) / 2);
    let inner = rules.board.cell_at(inset(rules.board.width()), inset(rules.board.height()));
    inner.filter(|_| matches!(rules.start, Start::Open | Start::NoGuess)).unwrap_or(0)
}

/// Mines that fit what the player sees, each such layout as likely as another.
pub(super) fn imagine_mines(rules: &Minefield, view: &Field, rng: &mut Rng) -> Vec<bool> {
    let (mut known, mut odds) = (Knowledge::new(rules), Odds::default());
    known.catch_up(rules, view);
    known.follow_numbers(rules);
    odds.weigh_all(rules, &mut known);
    odds.draw_layout(rules, &known, rng)
}

/// Room to think in, kept so that thinking does not allocate.
#[derive(Default)]
pub(super) struct Reasoner {
    /// The odds on the board as it is.
    pub(super) odds: Odds,
    /// The odds on a board that is only supposed.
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
    pub(super) fn best_guess(&mut self, rules: &Minefield, known: &mut Knowledge, most_work: usize) -> Option<Cell> {
        self.odds.weigh_all(rules, known);
        endgame::best_guess(rules, known, &self.odds, most_work)
            .or_else(|| guess::best(rules, known, &self.odds, &mut self.trial, most_work))
    }
}
