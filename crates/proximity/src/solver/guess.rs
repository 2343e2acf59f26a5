//! Choosing a guess by looking one move ahead.
//!
//! The safest cell is often not the best, since it may only lead to another guess. So each likely
//! cell is scored by its safety times the safety of the move after it, over every number that it
//! could show.

use quadrille_core::grid::Cell;

use super::super::setup::Minefield;
use super::{Knowledge, Odds, Status, fifty_fifties};

/// A candidate worth more than this is a free guess: it fails only in layouts that would be lost anyway.
const FREE_GUESS: f64 = 1.0 - 1e-9;

/// A cell is a candidate only if its worth is at least this share of the safest cell's safety.
const CANDIDATE_FLOOR: f64 = 0.88;
const INTERIOR_CANDIDATES: usize = 8;
/// A cell's fifty-fifties can cover the same layouts, so the sum of their probabilities is discounted by this.
const OVERLAP_DISCOUNT: f64 = 0.9;
/// The penalty for probably having to guess again soon. It is divided by the number of cells that become safe.
const STALL_PENALTY: f64 = 0.03;
/// The weight of the second safest cell, which rewards positions with more than one good guess.
const SECOND_CHOICE_WEIGHT: f64 = 0.2;
/// Once the remaining numbers are together less likely than this, they are not examined.
const NEGLIGIBLE: f64 = 0.004;
/// The risk assumed after a number that was not examined, or after a cell that gives no information.
const TYPICAL_RISK: f64 = 0.15;

pub(super) fn best(
    rules: &Minefield,
    known: &mut Knowledge,
    odds: &Odds,
    trial: &mut Odds,
    max_work: usize,
) -> Option<Cell> {
    let clues = known.clues();
    let is_uninformative =
        rules.board.cells().map(|cell| known.is_unknown(cell) && is_uninformative(rules, known, cell)).collect();
    let mut guesser = Guesser { rules, known, odds, trial, clues, is_uninformative, work: 0, max_work };
    let candidates = guesser.candidates();
    let mut best = (0.0, candidates.first()?.cell);
    for candidate in candidates {
        if candidate.worth > FREE_GUESS {
            return Some(candidate.cell);
        }
        if guesser.work > max_work || candidate.worth <= best.0 {
            break;
        }
        if let Some(score) = guesser.score(&candidate, best.0) {
            best = (score, candidate.cell);
        }
    }
    Some(best.1)
}

/// Whether a cell can obviously show only one number: it has no unknown neighbours, or the same ones as an adjacent
/// clue.
fn is_uninformative(rules: &Minefield, known: &Knowledge, cell: Cell) -> bool {
    let sees_the_same = |&clue: &Cell| {
        matches!(known.status(clue), Status::Open(_))
            && known.unknown_near(clue) == known.unknown_near(cell) + 1
            && known.unknown_around(rules, cell).all(|other| rules.around.of(clue).contains(&other))
    };
    known.unknown_near(cell) == 0 || rules.around.of(cell).iter().any(sees_the_same)
}

struct Candidate {
    cell: Cell,
    safety: f64,
    /// Its safety among the layouts that are not lost anyway.
    worth: f64,
}

struct Guesser<'a> {
    rules: &'a Minefield,
    known: &'a mut Knowledge,
    odds: &'a Odds,
    trial: &'a mut Odds,
    clues: Vec<Cell>,
    is_uninformative: Vec<bool>,
    work: usize,
    max_work: usize,
}

impl Guesser<'_> {
    /// The cells that deserve a look ahead, most promising first.
    fn candidates(&mut self) -> Vec<Candidate> {
        let (rules, odds) = (self.rules, self.odds);
        let chances = odds.by_cell(rules, self.known);
        let safety = |cell: Cell| chances[usize::from(cell)].safe;
        let cells = [odds.frontier.cells.clone(), self.informative_interior()].concat();
        let informative = cells.iter().filter(|&&cell| !self.is_uninformative[usize::from(cell)]);
        let floor = CANDIDATE_FLOOR * informative.map(|&cell| safety(cell)).fold(0.0, f64::max);

        let mut candidates = Vec::new();
        for cell in cells.into_iter().filter(|&cell| safety(cell) > 0.0) {
            let fifty_fifties =
                if odds.is_exact { fifty_fifties::around(rules, self.known, &chances, cell) } else { Vec::new() };
            let worth = |lost_anyway: f64| safety(cell) / (1.0 - lost_anyway).max(safety(cell));
            if worth(fifty_fifties.iter().map(|pair| pair.at_most).sum()) >= floor {
                let shares: Vec<_> = fifty_fifties.iter().map(|pair| self.share_of(&pair.suppose)).collect();
                let largest = shares.iter().copied().fold(0.0, f64::max);
                let sum: f64 = shares.iter().sum();
                let worth = if worth(largest) > FREE_GUESS { 1.0 } else { worth(OVERLAP_DISCOUNT * sum).min(0.9999) };
                if worth >= floor {
                    candidates.push(Candidate { cell, safety: safety(cell), worth });
                }
            }
        }
        candidates.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        candidates
    }

    /// The interior cells with the fewest interior neighbours, such as corners, which are likeliest to give
    /// information.
    fn informative_interior(&self) -> Vec<Cell> {
        let mut cells = self.odds.interior(self.rules, self.known);
        let mut frontier_near = vec![0; self.rules.board.cell_count()];
        for &cell in self.odds.frontier.cells.iter().flat_map(|&cell| self.rules.around.of(cell)) {
            frontier_near[usize::from(cell)] += 1;
        }
        let rank = |&cell: &Cell| {
            let unknown = self.known.unknown_near(cell);
            (
                self.is_uninformative[usize::from(cell)],
                unknown - frontier_near[usize::from(cell)],
                u8::MAX - frontier_near[usize::from(cell)],
                cell,
            )
        };
        if cells.len() > INTERIOR_CANDIDATES {
            cells.select_nth_unstable_by_key(INTERIOR_CANDIDATES, rank);
            cells.truncate(INTERIOR_CANDIDATES);
        }
        cells.sort_unstable_by_key(rank);
        cells
    }

    /// The probability that all of `cells` have the given statuses.
    fn share_of(&mut self, cells: &[(Cell, Status)]) -> f64 {
        if self.work > self.max_work {
            return 0.0;
        }
        let counted = self.known.suppose(self.rules, cells, |known| self.trial.count(self.rules, known, &self.clues));
        self.work += self.trial.frontier.edges.len();
        counted.map_or(0.0, |()| (self.trial.log_layouts - self.odds.log_layouts).exp())
    }

    /// A candidate's score, unless it cannot beat `to_beat`.
    fn score(&mut self, &Candidate { cell, safety, worth }: &Candidate, to_beat: f64) -> Option<f64> {
        let (mut upper_bound, mut unseen, mut numbers) = (worth, 1.0, 0);
        let fewest = self.known.mines_near(cell);
        self.clues.push(cell);
        for number in fewest..=fewest + self.known.unknown_near(cell) {
            let supposed = [(cell, Status::Open(number))];
            let fits =
                self.known.suppose(self.rules, &supposed, |known| self.trial.weigh(self.rules, known, &self.clues));
            self.work += self.trial.frontier.edges.len();
            if fits {
                let share = (self.trial.log_layouts - self.odds.log_layouts).exp() / safety;
                upper_bound -= worth * share * (1.0 - self.next_safety());
                unseen -= share;
                numbers += 1;
            }
            if upper_bound <= to_beat || unseen < NEGLIGIBLE {
                break;
            }
        }
        self.clues.pop();
        upper_bound -= worth * unseen.max(0.0) * TYPICAL_RISK;
        if numbers == 1 {
            upper_bound *= 1.0 - TYPICAL_RISK;
        }
        (upper_bound > to_beat).then_some(upper_bound)
    }

    /// How good the position in `trial` is, from 0 to 1.
    fn next_safety(&self) -> f64 {
        let (mut best, mut second, mut cleared) = (0.0, 0.0, 0);
        let mut consider = |safety: f64, cells: usize| {
            for _ in 0..cells.min(2) {
                second = safety.min(best).max(second);
                best = safety.max(best);
            }
        };
        for (cells, chance) in self.trial.groups() {
            let informative = cells.iter().filter(|&&cell| !self.is_uninformative[usize::from(cell)]).count();
            cleared += if chance.mine == 0.0 { informative } else { 0 };
            consider(chance.safe, informative);
        }
        cleared += if self.trial.interior.mine == 0.0 { self.trial.interior_cells } else { 0 };
        consider(self.trial.interior.safe, self.trial.interior_cells);
        if cleared > 0 {
            return 1.0 - STALL_PENALTY / cleared as f64;
        }
        // If only uninformative cells are left, assume an even chance.
        let best = if best > 0.0 { best } else { 0.5 };
        let second = if second > 0.0 { second } else { best };
        (1.0 - STALL_PENALTY) * (best + SECOND_CHOICE_WEIGHT * (second - best))
    }
}
