//! The result of perfect play, for a rule set that the solver can prove within a study's budget.
//!
//! The budget is in work and not in time, so a study has the same proofs on every machine.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use quadrille_core::Result;
use quadrille_core::game::{Random, Rng, Turn};
use quadrille_core::registry::Position;
use quadrille_core::search::{Thinking, Value};
use quadrille_core::text::listed;
use serde::{Deserialize, Serialize};

use super::combination::Combination;
use super::results::Results;
use super::verdict::Verdict;
use crate::bots::budget_of;
use crate::ordered::in_order;

/// A rule set's proof may take as much work as its main games would if each had this many moves.
const MOVES_PER_GAME: f64 = 50.0;
/// What a millisecond of a bot's budget counts as, and the budget of a bot that has none.
const WORK_PER_MS: f64 = 5000.0;
const USUAL_BUDGET: f64 = 100.0;
/// At the usual effort, the most for one rule set and for all of a study's together.
const MAX_WORK: f64 = 40e6;
const MAX_WORK_IN_ALL: f64 = 600e6;
/// A game whose proof would probably need more positions than this gets only a look for a short win.
const MAX_LOG_POSITIONS: f64 = 13.0;
const QUICK_WORK: f64 = 50e3;
const BYTES_PER_WORK: f64 = 1.0;
const MAX_BYTES: f64 = 256e6;
/// Where chance sets the board up, so many deals are solved.
const DEALS: u64 = 10;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// Of the deals that were solved, how many each seat wins, and how many are drawn. A game without chance has one.
    pub wins: [u64; 2],
    pub draws: u64,
}

impl Proof {
    fn deals(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The result, if every deal has the same.
    pub(super) fn value(&self) -> Option<Value> {
        let all = [(Value::Win(0), self.wins[0]), (Value::Win(1), self.wins[1]), (Value::Draw, self.draws)];
        all.into_iter().find(|&(_, deals)| deals == self.deals()).map(|(value, _)| value)
    }

    /// `Black wins`, `it is a draw`, or `Black wins 12 and White 8 of 20 random deals`.
    pub fn written(&self, seats: &[String]) -> String {
        match (self.value(), self.deals()) {
            (Some(Value::Win(seat)), 1) => format!("{} wins", seats[seat]),
            (Some(Value::Win(seat)), deals) => format!("{} wins each of {deals} random deals", seats[seat]),
            (Some(Value::Draw), 1) => "it is a draw".to_owned(),
            (Some(Value::Draw), deals) => format!("each of {deals} random deals is a draw"),
            (None, deals) => {
                let wins = seats.iter().zip(self.wins).map(|(seat, wins)| format!("{seat} wins {wins}"));
                let parts: Vec<_> = wins.chain((self.draws > 0).then(|| format!("{} are drawn", self.draws))).collect();
                format!("{}, of {deals} random deals", listed(&parts))
            }
        }
    }

    /// Whether the bots' games point another way.
    pub(super) fn contradicts(&self, verdict: &Verdict, seats: &[String]) -> bool {
        let lead = |seat: usize| self.wins[seat] as f64 - self.wins[1 - seat] as f64;
        // A sample of deals can show that a seat is behind only beyond its own error.
        let is_not_ahead =
            |seat| lead(seat) <= 0.0 && (self.value().is_some() || lead(seat) < -2.0 * (self.deals() as f64).sqrt());
        match verdict {
            Verdict::Favours(favoured) => (0..2).any(|seat| favoured.contains(&seats[seat]) && is_not_ahead(seat)),
            Verdict::Hinders(hindered) => (0..2).any(|seat| hindered.contains(&seats[seat]) && is_not_ahead(1 - seat)),
            Verdict::Fair => matches!(self.value(), Some(Value::Win(_))),
            Verdict::DependsOnSkill | Verdict::Undecided | Verdict::NotAsked => false,
        }
    }

    fn of(combination: &Combination, most_work: f64, stop: &Arc<AtomicBool>) -> Result<Option<Self>> {
        let budget = budget_of(&combination.bots[0], combination.start.position());
        let budget =
            budget.map_or(USUAL_BUDGET, |(unit, amount)| amount as f64 * if unit == "ms" { WORK_PER_MS } else { 1.0 });
        let work = (combination.games as f64 * MOVES_PER_GAME * budget).min(most_work).max(QUICK_WORK);
        let deals = if combination.start.position().turn() == Turn::Chance { DEALS } else { 1 };
        let (mut proof, mut thinking) =
            (Self { wins: [0; 2], draws: 0 }, Thinking::stoppable(Rng::new(0), Arc::clone(stop)));
        thinking.memory = (work * BYTES_PER_WORK).min(MAX_BYTES) as usize;
        for deal in 0..deals {
            let mut dealt = combination.start.clone();
            dealt.settle(&mut Rng::new(deal))?;
            if dealt.position().check_solvable().is_err() {
                return Ok(None);
            }
            let work = if deal > 0 || is_small(dealt.position())? { work } else { QUICK_WORK };
            // A deal may take a few times its share. If the first takes more, the rest would not fit.
            let left = (work as u64).saturating_sub(thinking.simulations).min(4 * work as u64 / deals);
            match dealt.position().proved_value(left, &mut thinking) {
                Some(Value::Win(seat)) => proof.wins[seat] += 1,
                Some(Value::Draw) => proof.draws += 1,
                None => return Ok(None),
            }
        }
        Ok(Some(proof))
    }
}

/// A proof has about the square root of the game tree's positions, and a few random games tell the size of that.
fn is_small(start: &Position) -> Result<bool> {
    const GAMES: u64 = 4;
    let (mut rng, mut log_tree) = (Rng::new(0), 0.0);
    for _ in 0..GAMES {
        let mut position = start.clone();
        while position.turn().seat().is_some() && log_tree / 2.0 <= MAX_LOG_POSITIONS * GAMES as f64 {
            let moves = position.legal();
            log_tree += libm::log10(moves.len() as f64).max(0.01);
            position.advance(&moves[rng.below(moves.len())])?;
        }
    }
    Ok(log_tree / 2.0 <= MAX_LOG_POSITIONS * GAMES as f64)
}

impl Results<'_> {
    /// Tries to solve each rule set, or in a tuning each that was confirmed. Random opening moves make it another game.
    pub(super) fn prove(&mut self, threads: Option<usize>, stop: &Arc<AtomicBool>) -> Result<()> {
        let study = self.study;
        let is_wanted =
            |&index: &usize| study.random_moves == 0 && self.race.as_ref().is_none_or(|race| race.was_checked(index));
        let wanted: Vec<_> = (0..study.combinations.len()).filter(is_wanted).collect();
        let work = study.flags.effort.unwrap_or(1.0) * MAX_WORK.min(MAX_WORK_IN_ALL / wanted.len() as f64);
        let prove = |(): &mut (), index: usize| Ok((index, Proof::of(&study.combinations[index], work, stop)?));
        in_order(threads, stop, wanted.into_iter(), prove, |(index, proof)| {
            self.tallies[index].proof = proof;
            Ok(ControlFlow::Continue(()))
        })
    }
}
