//! Choosing a guess by looking one move ahead.
//!
//! The safest cell is often not the best, since it may only lead to another guess. So each likely
//! cell is scored by its safety times the safety of the move after it, over every number that it
//! could show.

use quadrille_core::grid::Cell;

use super::super::setup::Minefield;
use super::{Knowledge, Odds, Status, twins};

/// A guess worth this much risks nothing that is not lost anyway.
const FREE: f64 = 1.0 - 1e-9;

/// A cell must be worth this share of the safest one's safety to be looked at.
const CANDIDATE_FLOOR: f64 = 0.88;
const INTERIOR_CANDIDATES: usize = 8;
/// A cell's twins can be the same layouts, so their sum is discounted.
const TWIN_OVERLAP: f64 = 0.9;
/// The cost of having to guess again soon, which each cell that is cleared makes less likely.
const STALLING: f64 = 0.03;
/// The weight of the second safest cell, which stands for having a choice.
const SECOND_CHOICE: f64 = 0.2;
/// Numbers that are together this unlikely are not looked into, and nor is a cell that tells
/// nothing. Each is charged the risk of a usual guess.
const NEGLIGIBLE: f64 = 0.004;
const USUAL_RISK: f64 = 0.15;

pub(super) fn best(
    rules: &Minefield,
    known: &mut Knowledge,
    odds: &Odds,
    trial: &mut Odds,
    most_work: usize,
) -> Option<Cell> {
    let clues = known.clues();
    let is_mute = rules.board.cells().map(|cell| known.is_unknown(cell) && is_mute(rules, known, cell)).collect();
    let mut guesser = Guesser { rules, known, odds, trial, clues, is_mute, work: 0, most_work };
    let candidates = guesser.candidates();
    let mut best = (0.0, candidates.first()?.cell);
    for candidate in candidates {
        if candidate.worth > FREE {
            return Some(candidate.cell);
        }
        if guesser.work > most_work || candidate.worth <= best.0 {
            break;
        }
        if let Some(score) = guesser.score(&candidate, best.0) {
            best = (score, candidate.cell);
        }
    }
    Some(best.1)
}

/// Whether a cell plainly can show only one number: it sees just what some clue sees, or nothing.
fn is_mute(rules: &Minefield, known: &Knowledge, cell: Cell) -> bool {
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
    is_mute: Vec<bool>,
    work: usize,
    most_work: usize,
}

impl Guesser<'_> {
    /// The cells that deserve a look ahead, most promising first.
    fn candidates(&mut self) -> Vec<Candidate> {
        let (rules, odds) = (self.rules, self.odds);
        let chances = odds.by_cell(rules, self.known);
        let safety = |cell: Cell| chances[usize::from(cell)].safe;
        let cells = [odds.frontier.cells.clone(), self.telling_interior()].concat();
        let telling = cells.iter().filter(|&&cell| !self.is_mute[usize::from(cell)]);
        let floor = CANDIDATE_FLOOR * telling.map(|&cell| safety(cell)).fold(0.0, f64::max);

        let mut candidates = Vec::new();
        for cell in cells.into_iter().filter(|&cell| safety(cell) > 0.0) {
            let twins = if odds.is_exact { twins::around(rules, self.known, &chances, cell) } else { Vec::new() };
            let worth = |lost_anyway: f64| safety(cell) / (1.0 - lost_anyway).max(safety(cell));
            if worth(twins.iter().map(|twin| twin.at_most).sum()) >= floor {
                let shares: Vec<_> = twins.iter().map(|twin| self.share_of(&twin.suppose)).collect();
                let most = shares.iter().copied().fold(0.0, f64::max);
                let sum: f64 = shares.iter().sum();
                let worth = if worth(most) > FREE { 1.0 } else { worth(TWIN_OVERLAP * sum).min(0.9999) };
                if worth >= floor {
                    candidates.push(Candidate { cell, safety: safety(cell), worth });
                }
            }
        }
        candidates.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        candidates
    }

    /// The interior cells with fewest neighbours about which nothing is known: corners, first of all.
    fn telling_interior(&self) -> Vec<Cell> {
        let mut cells = self.odds.interior(self.rules, self.known);
        let mut frontier_near = vec![0; self.rules.board.cell_count()];
        for &cell in self.odds.frontier.cells.iter().flat_map(|&cell| self.rules.around.of(cell)) {
            frontier_near[usize::from(cell)] += 1;
        }
        let rank = |&cell: &Cell| {
            let unknown = self.known.unknown_near(cell);
            (
                self.is_mute[usize::from(cell)],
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

    /// The probability that some cells are as supposed.
    fn share_of(&mut self, cells: &[(Cell, Status)]) -> f64 {
        if self.work > self.most_work {
            return 0.0;
        }
        let counted = self.known.suppose(self.rules, cells, |known| self.trial.count(self.rules, known, &self.clues));
        self.work += self.trial.frontier.edges.len();
        counted.map_or(0.0, |()| (self.trial.log_layouts - self.odds.log_layouts).exp())
    }

    /// A candidate's score, unless it cannot beat `to_beat`.
    fn score(&mut self, &Candidate { cell, safety, worth }: &Candidate, to_beat: f64) -> Option<f64> {
        let (mut hope, mut unseen, mut numbers) = (worth, 1.0, 0);
        let fewest = self.known.mines_near(cell);
        self.clues.push(cell);
        for number in fewest..=fewest + self.known.unknown_near(cell) {
            let supposed = [(cell, Status::Open(number))];
            let fits =
                self.known.suppose(self.rules, &supposed, |known| self.trial.weigh(self.rules, known, &self.clues));
            self.work += self.trial.frontier.edges.len();
            if fits {
                let share = (self.trial.log_layouts - self.odds.log_layouts).exp() / safety;
                hope -= worth * share * (1.0 - self.next_safety());
                unseen -= share;
                numbers += 1;
            }
            if hope <= to_beat || unseen < NEGLIGIBLE {
                break;
            }
        }
        self.clues.pop();
        hope -= worth * unseen.max(0.0) * USUAL_RISK;
        if numbers == 1 {
            hope *= 1.0 - USUAL_RISK;
        }
        (hope > to_beat).then_some(hope)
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
            let telling = cells.iter().filter(|&&cell| !self.is_mute[usize::from(cell)]).count();
            cleared += if chance.mine == 0.0 { telling } else { 0 };
            consider(chance.safe, telling);
        }
        cleared += if self.trial.interior.mine == 0.0 { self.trial.interior_cells } else { 0 };
        consider(self.trial.interior.safe, self.trial.interior_cells);
        if cleared > 0 {
            return 1.0 - STALLING / cleared as f64;
        }
        // With only mute cells left, it comes down to a coin toss.
        let best = if best > 0.0 { best } else { 0.5 };
        let second = if second > 0.0 { second } else { best };
        (1.0 - STALLING) * (best + SECOND_CHOICE * (second - best))
    }
}
