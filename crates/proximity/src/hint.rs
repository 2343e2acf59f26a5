//! A hint that explains its logic, with every covered cell's chance of a mine.
//!
//! It gives the simplest next deduction. The player's flags count as known mines, but only those that logic confirms.

use quadrille_core::game::Advice;
use quadrille_core::grid::Cell;
use quadrille_core::text::{counted, listed};
use serde::Serialize;

use super::field::{Field, Stage, Tile};
use super::setup::Minefield;
use super::solver::{Knowledge, Odds, Reasoner, Status, first_cell};

/// A proof that takes more numbers than this is no help to read, and slow to shorten.
const MAX_PROOF_CLUES: usize = 24;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Hint {
    safe: Vec<String>,
    mines: Vec<String>,
    /// The cell to try when none is certain.
    guess: Option<String>,
    /// The numbers that the reasoning rests on.
    because: Vec<String>,
    /// Each cell's chance of a mine, in reading order. Only a certainty is 0 or 1.
    chances: Vec<f64>,
    /// False if the position was too complex to take every number into account.
    exact: bool,
}

/// One step of reasoning.
#[derive(Default)]
struct Step {
    text: String,
    safe: Vec<Cell>,
    mines: Vec<Cell>,
    guess: Option<Cell>,
    because: Vec<Cell>,
}

pub(super) fn advise(rules: &Minefield, view: &Field) -> Advice {
    let mut player = Knowledge::new(rules);
    player.update_from(rules, view);
    let (mut solver, mut reasoner) = (player.clone(), Reasoner::default());
    solver.follow_numbers(rules);
    reasoner.odds.weigh_all(rules, &mut solver);
    let exact = reasoner.odds.is_exact;
    let by_cell = reasoner.odds.by_cell(rules, &solver);
    let mut chances: Vec<_> = by_cell.iter().map(|chance| chance.mine / (chance.mine + chance.safe)).collect();
    for cell in
        rules.board.cells().filter(|&cell| view.tile(cell) == Tile::FLAGGED && by_cell[usize::from(cell)].safe == 0.0)
    {
        player.learn(rules, cell, Status::Mine);
    }

    let clues = player.clues();
    let hinter = Hinter { rules, view, known: &player, clues: &clues };
    let mut safe = rules.board.cells().filter(|&cell| view.tile(cell).is_closed() && chances[usize::from(cell)] == 0.0);
    let mut step = match safe.next() {
        _ if view.stage == Stage::Unlaid => {
            chances.fill(0.0);
            let first = first_cell(rules);
            let text = format!("The first cell is always safe, and {} is a good one.", rules.board.name(first));
            Step { text, safe: vec![first], ..Step::default() }
        }
        Some(cell) => hinter.one_number().or_else(|| hinter.two_numbers()).unwrap_or_else(|| hinter.many_numbers(cell)),
        None => {
            hinter.guess(reasoner.best_guess(rules, &mut solver, super::solver::DEFAULT_WORK).unwrap_or(0), &chances)
        }
    };
    hinter.mention_flags(&mut step, &chances);
    let [safe, mines, because] = [step.safe, step.mines, step.because].map(|cells| rules.board.names(cells));
    let guess = step.guess.map(|cell| rules.board.name(cell));
    Advice::new(step.text, &Hint { safe, mines, guess, because, chances, exact })
}

struct Hinter<'a> {
    rules: &'a Minefield,
    view: &'a Field,
    known: &'a Knowledge,
    clues: &'a [Cell],
}

impl Hinter<'_> {
    fn one_number(&self) -> Option<Step> {
        let full = self.clues.iter().find(|&&clue| self.known.need(clue) == 0).map(|&clue| {
            let safe = self.covered(clue);
            let text = format!("The {} has all its mines flagged, so {}.", self.number(clue), self.verdict(&safe, &[]));
            Step { text, safe, because: vec![clue], ..Step::default() }
        });
        full.or_else(|| {
            let &clue = self.clues.iter().find(|&&clue| self.known.need(clue) as usize == self.covered(clue).len())?;
            let mines = self.covered(clue);
            let (number, needs, verdict) = (self.number(clue), self.needs(clue), self.verdict(&[], &mines));
            let text = format!("The {number} {needs} and touches only {}, so {verdict}.", counted(mines.len(), "cell"));
            Some(Step { text, mines, because: vec![clue], ..Step::default() })
        })
    }

    /// Finds a number that forces enough mines into the cells that it shares with a second number to satisfy the
    /// second.
    fn two_numbers(&self) -> Option<Step> {
        self.clues.iter().find_map(|&one| {
            let ours = self.covered(one);
            let others =
                ours.iter().flat_map(|&cell| self.rules.around.of(cell)).filter(|&&other| self.known.need(other) > 0);
            others.copied().find_map(|other| {
                let (shared, safe): (Vec<_>, Vec<_>) =
                    self.covered(other).into_iter().partition(|cell| ours.contains(cell));
                let mines: Vec<_> = ours.iter().copied().filter(|cell| !shared.contains(cell)).collect();
                let forced = self.known.need(one) - mines.len() as i8;
                (forced == self.known.need(other) && safe.len() + mines.len() > 0).then(|| {
                    let text = format!(
                        "The {} {}, so {} at least {} among {}. That is all that the {} can take, so {}.",
                        self.number(one),
                        self.needs(one),
                        if forced == 1 { "there is" } else { "there are" },
                        counted(forced as usize, "mine"),
                        listed(&self.rules.board.names(shared)),
                        self.number(other),
                        self.verdict(&safe, &mines),
                    );
                    Step { text, safe, mines, because: vec![one, other], guess: None }
                })
            })
        })
    }

    /// Finds a small set of nearby numbers that proves `cell` safe, by trying to drop each in turn.
    fn many_numbers(&self, cell: Cell) -> Step {
        let (board, mut odds) = (&self.rules.board, Odds::default());
        let mut proves = |clues: &[Cell]| {
            odds.weigh(self.rules, self.known, clues)
                && odds.by_cell(self.rules, self.known)[usize::from(cell)].mine == 0.0
        };
        let (x, y) = board.coordinates(cell);
        let mut because = self.clues.to_vec();
        because.sort_by_key(|&clue| board.coordinates(clue).0.abs_diff(x).max(board.coordinates(clue).1.abs_diff(y)));
        if proves(&because[..because.len().min(MAX_PROOF_CLUES)]) {
            because.truncate(MAX_PROOF_CLUES);
            for index in (0..because.len()).rev() {
                let left_out = because.remove(index);
                if !proves(&because) {
                    because.insert(index, left_out);
                }
            }
        }
        let left = counted(self.known.mines_left as usize, "mine");
        let text = match because.len() {
            0 => format!("Every mine is flagged, so {}.", self.verdict(&[cell], &[])),
            _ => format!(
                "A mine on {} would leave no way to satisfy the marked numbers with the {left} that you have left, so it is safe.",
                board.name(cell)
            ),
        };
        Step { text, safe: vec![cell], because, ..Step::default() }
    }

    fn guess(&self, cell: Cell, chances: &[f64]) -> Step {
        let risk = chances[usize::from(cell)];
        let is_safest = self
            .rules
            .board
            .cells()
            .all(|other| !self.view.tile(other).is_closed() || chances[usize::from(other)] > risk - 1e-9);
        let why = if is_safest { "none is safer" } else { "safer ones would leave more to guess" };
        let name = self.rules.board.name(cell);
        let text =
            format!("No cell is certainly safe. Try {name}: its chance of a mine is {:.0}%, and {why}.", 100.0 * risk);
        Step { text, guess: Some(cell), ..Step::default() }
    }

    /// Says which flags to lift: those that guard a cell that the step opens, or else one that logic proves wrong.
    fn mention_flags(&self, step: &mut Step, chances: &[f64]) {
        let is_flagged = |cell: &Cell| self.view.tile(*cell) == Tile::FLAGGED;
        if step.guess.is_some() || self.view.stage == Stage::Unlaid {
            if step.guess.iter().chain(&step.safe).any(is_flagged) {
                step.text.push_str(" Lift its flag first.");
            }
            return;
        }
        if !step.safe.iter().any(is_flagged) {
            step.safe
                .extend(self.rules.board.cells().filter(is_flagged).find(|&cell| chances[usize::from(cell)] == 0.0));
        }
        let wrong = self.rules.board.names(step.safe.iter().copied().filter(is_flagged));
        match wrong.as_slice() {
            [] => {}
            [name] => step.text += &format!(" The flag on {name} is wrong, so lift it."),
            names => step.text += &format!(" The flags on {} are wrong, so lift them.", listed(names)),
        }
    }

    fn covered(&self, clue: Cell) -> Vec<Cell> {
        self.known.unknown_around(self.rules, clue).collect()
    }

    fn number(&self, clue: Cell) -> String {
        format!("{} at {}", self.view.tile(clue).0, self.rules.board.name(clue))
    }

    fn needs(&self, clue: Cell) -> String {
        let need = self.known.need(clue) as u8;
        format!("needs {}", counted(need.into(), if need == self.view.tile(clue).0 { "mine" } else { "more mine" }))
    }

    fn verdict(&self, safe: &[Cell], mines: &[Cell]) -> String {
        let clause = |cells: &[Cell], one, many| {
            let names = listed(&self.rules.board.names(cells.iter().copied()));
            (!cells.is_empty()).then(|| format!("{names} {}", if cells.len() == 1 { one } else { many }))
        };
        let clauses = [clause(safe, "is safe", "are safe"), clause(mines, "is a mine", "are mines")];
        clauses.into_iter().flatten().collect::<Vec<_>>().join(", and ")
    }
}
