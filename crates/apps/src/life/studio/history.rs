//! A pattern's history: running it, going back, and undoing edits.
//!
//! A rule cannot be run backwards, so going back means running forwards from an earlier checkpoint. Checkpoints are
//! kept close together near the current generation, and further apart in the past. Each edit starts a new revision, and
//! the state before it goes on the undo stack.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use num_traits::ToPrimitive;
use quadrille_core::{Result, refuse};
use quadrille_life::{Cells, Count, Pattern, Rule, Settings, Universe};

const MAX_CHECKPOINTS: usize = 64;
const MAX_UNDO_STEPS: usize = 200;
/// The checkpoints may use the memory cap divided by this, and so may the undo stack.
const MEMORY_DIVISOR: u64 = 8;

#[derive(Clone)]
struct Checkpoint {
    cells: Cells,
    generation: Count,
    bytes: usize,
}

impl Checkpoint {
    fn new(cells: Cells, generation: Count) -> Self {
        Self { bytes: cells.bytes(), cells, generation }
    }
}

/// The pattern as it was after one edit, or when it was opened.
#[derive(Clone)]
struct Revision {
    rule: Rule,
    comments: Arc<[String]>,
    /// The generation at which the pattern was opened.
    first: Count,
    /// The cells as the edit left them.
    origin: Checkpoint,
    /// Which opening it descends from. They count from 1, and 0 is the empty plane that a session starts with.
    source: u32,
    is_edited: bool,
}

/// A revision, and how far it had been run when it was left.
struct UndoEntry(Revision, Checkpoint);

pub(super) struct History {
    pub(super) settings: Settings,
    revision: Revision,
    /// The checkpoints since the revision's origin, oldest first.
    checkpoints: Vec<Checkpoint>,
    universe: Universe,
    undo_stack: VecDeque<UndoEntry>,
    redo_stack: Vec<UndoEntry>,
    openings: u32,
}

fn universe_at(checkpoint: &Checkpoint, rule: &Rule, settings: &Settings) -> Result<Universe> {
    Universe::new(
        Pattern::new(checkpoint.cells.clone(), rule.clone()).at_generation(checkpoint.generation.clone()),
        settings,
    )
}

impl History {
    pub(super) fn new(settings: Settings) -> Result<Self> {
        let origin = Checkpoint::new(Cells::default(), Count::default());
        let revision = Revision {
            rule: Rule::default(),
            comments: Arc::default(),
            first: Count::default(),
            origin,
            source: 0,
            is_edited: false,
        };
        let universe = universe_at(&revision.origin, &revision.rule, &settings)?;
        Ok(Self {
            settings,
            revision,
            checkpoints: Vec::new(),
            universe,
            undo_stack: VecDeque::new(),
            redo_stack: Vec::new(),
            openings: 0,
        })
    }

    pub(super) fn rule(&self) -> &Rule {
        &self.revision.rule
    }

    pub(super) fn comments(&self) -> &[String] {
        &self.revision.comments
    }

    pub(super) fn generation(&self) -> &Count {
        self.universe.generation()
    }

    pub(super) fn first(&self) -> &Count {
        &self.revision.first
    }

    pub(super) fn openings(&self) -> u32 {
        self.openings
    }

    pub(super) fn source(&self) -> u32 {
        self.revision.source
    }

    pub(super) fn is_edited(&self) -> bool {
        self.revision.is_edited
    }

    pub(super) fn population(&self) -> Count {
        self.universe.population()
    }

    /// Whether the pattern is still at the generation of the last edit.
    pub(super) fn is_as_edited(&self) -> bool {
        *self.generation() == self.revision.origin.generation
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    pub(super) fn cells(&mut self) -> Result<Cells> {
        self.current().map(|checkpoint| checkpoint.cells)
    }

    /// Returns the pattern as it is now if `is_of_now`, and otherwise as the last edit left it.
    pub(super) fn pattern(&mut self, is_of_now: bool) -> Result<Pattern> {
        let Checkpoint { cells, generation, .. } =
            if is_of_now { self.current()? } else { self.revision.origin.clone() };
        Ok(Pattern::new(cells, self.revision.rule.clone())
            .at_generation(generation)
            .with_comments(self.revision.comments.to_vec()))
    }

    /// Returns the cells and rule that the first generation was run from, unless that is too long ago to undo.
    pub(super) fn start(&self) -> Option<Pattern> {
        let earlier = self.undo_stack.iter().rev().map(|UndoEntry(revision, _)| revision);
        let mut revisions = [&self.revision].into_iter().chain(earlier);
        let start = revisions.find(|revision| revision.origin.generation == *self.first())?;
        Some(Pattern::new(start.origin.cells.clone(), start.rule.clone()))
    }

    /// Replaces the cells, rule, generation and comments. This can be undone.
    pub(super) fn open(&mut self, Pattern { cells, rule, generation, comments, .. }: Pattern) -> Result<()> {
        self.start_revision(
            Revision {
                rule,
                comments: comments.into(),
                first: generation.clone(),
                origin: Checkpoint::new(cells, generation),
                source: self.openings + 1,
                is_edited: false,
            },
            false,
        )?;
        self.openings += 1;
        Ok(())
    }

    /// Returns to the first generation with these cells, under the current rule. This is an edit, and can be undone.
    pub(super) fn restart(&mut self, cells: Cells) -> Result<()> {
        let origin = Checkpoint::new(cells, self.first().clone());
        self.start_revision(Revision { origin, ..self.revision.clone() }, false)
    }

    /// Starts a new revision. An edit that `continues` the last one is undone with it. A failed edit changes nothing.
    pub(super) fn edit(&mut self, cells: Cells, rule: Rule, continues: bool) -> Result<()> {
        let origin = Checkpoint::new(cells, self.generation().clone());
        self.settings.memory.check_fits(origin.bytes, "the pattern")?;
        self.start_revision(
            Revision { rule, origin, is_edited: true, ..self.revision.clone() },
            continues && self.is_as_edited(),
        )
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        let Some(entry) = self.undo_stack.pop_back() else { refuse!("there is nothing to undo") };
        self.switch_to(entry).map(|left| self.redo_stack.push(left))
    }

    pub(super) fn redo(&mut self) -> Result<()> {
        let Some(entry) = self.redo_stack.pop() else { refuse!("there is nothing to redo") };
        self.switch_to(entry).map(|left| self.undo_stack.push_back(left))
    }

    /// Goes back to the latest checkpoint at or before `generation`, and undoes any edits that were made after it.
    /// Returns how many those were.
    pub(super) fn rewind(&mut self, generation: &Count) -> Result<usize> {
        if generation < self.first() {
            refuse!("the pattern begins at generation {}", self.first().brief());
        }
        let mut revisions = self.undo_stack.iter().rev().map(|UndoEntry(revision, _)| revision);
        if *generation < self.revision.origin.generation
            && revisions.all(|revision| *generation < revision.origin.generation)
        {
            refuse!("it has been edited since generation {}, and that is too long ago to undo", generation.brief());
        }
        let redoable = self.redo_stack.len();
        while *generation < self.revision.origin.generation {
            self.undo()?;
        }
        self.checkpoints.truncate(self.checkpoints.partition_point(|checkpoint| checkpoint.generation <= *generation));
        self.universe =
            universe_at(self.checkpoints.last().unwrap_or(&self.revision.origin), &self.revision.rule, &self.settings)?;
        Ok(self.redo_stack.len() - redoable)
    }

    /// Runs towards a later generation, and returns whether it got there before `deadline`.
    pub(super) fn advance(&mut self, goal: &Count, deadline: Instant) -> Result<bool> {
        let in_time =
            |_: &Universe| if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        self.universe.advance_watched(&Count(&goal.0 - &self.generation().0), in_time)
    }

    fn start_revision(&mut self, revision: Revision, continues: bool) -> Result<()> {
        let left = self.switch_to(UndoEntry(revision.clone(), revision.origin))?;
        if !continues {
            self.undo_stack.push_back(left);
        }
        self.redo_stack.clear();
        let bytes = |UndoEntry(revision, current): &UndoEntry| {
            // The current rule is shared by many entries, and takes nothing more for them.
            let rule = if revision.rule == self.revision.rule { 0 } else { revision.rule.bytes() };
            revision.origin.bytes
                + current.bytes
                + rule
                + revision.comments.iter().map(|line| 24 + line.len()).sum::<usize>()
        };
        let mut excess = self.undo_stack.iter().map(bytes).sum::<usize>().saturating_sub(self.memory_budget());
        while self.undo_stack.len() > MAX_UNDO_STEPS || (self.undo_stack.len() > 1 && excess > 0) {
            excess = excess.saturating_sub(self.undo_stack.pop_front().as_ref().map_or(0, bytes));
        }
        Ok(())
    }

    /// Switches to another state, and returns the one that it left. If the current cells are too large to copy, the
    /// returned state has the latest checkpoint instead.
    fn switch_to(&mut self, UndoEntry(revision, checkpoint): UndoEntry) -> Result<UndoEntry> {
        let universe = universe_at(&checkpoint, &revision.rule, &self.settings)?;
        let current =
            self.current().unwrap_or_else(|_| self.checkpoints.last().unwrap_or(&self.revision.origin).clone());
        (self.universe, self.checkpoints) =
            (universe, Vec::from_iter((checkpoint.generation > revision.origin.generation).then_some(checkpoint)));
        Ok(UndoEntry(std::mem::replace(&mut self.revision, revision), current))
    }

    fn memory_budget(&self) -> usize {
        (self.settings.memory.bytes() / MEMORY_DIVISOR) as usize
    }

    fn current(&mut self) -> Result<Checkpoint> {
        let latest = self.checkpoints.last().unwrap_or(&self.revision.origin);
        if latest.generation == *self.generation() {
            return Ok(latest.clone());
        }
        let checkpoint = Checkpoint::new(self.universe.cells()?, self.generation().clone());
        self.checkpoints.push(checkpoint.clone());
        let is_over = |checkpoints: &[Checkpoint], bytes| {
            checkpoints.len() > MAX_CHECKPOINTS
                || checkpoints.iter().map(|checkpoint| checkpoint.bytes).sum::<usize>() > bytes
        };
        while let Some(index) = self.least_useful().filter(|_| is_over(&self.checkpoints, self.memory_budget())) {
            self.checkpoints.remove(index);
        }
        Ok(checkpoint)
    }

    /// Picks the checkpoint whose removal leaves the smallest gap relative to its age.
    fn least_useful(&self) -> Option<usize> {
        let age =
            |checkpoint: &Checkpoint| (&self.generation().0 - &checkpoint.generation.0).to_f64().unwrap_or(f64::MAX);
        let ages: Vec<_> = [&self.revision.origin].into_iter().chain(&self.checkpoints).map(age).collect();
        let gaps = ages.windows(3).map(|three| (three[0] - three[2]) / three[1]);
        gaps.enumerate().min_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;
    use quadrille_life::Memory;

    use super::*;

    fn go(history: &mut History, generation: u64) -> Cells {
        if Count::from(generation) < *history.generation() {
            history.rewind(&generation.into()).unwrap();
        }
        assert!(history.advance(&generation.into(), Instant::now() + Duration::from_secs(3600)).unwrap());
        history.cells().unwrap()
    }

    fn soup(side: u32, megabytes: u32) -> History {
        let memory = Memory::megabytes(megabytes);
        let mut settings = Settings::default();
        settings.memory = memory;
        let mut history = History::new(settings).unwrap();
        history.open(Pattern::new(Cells::soup(side, side, 0.4, 1, memory).unwrap(), Rule::default())).unwrap();
        history
    }

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(16))]

        #[test]
        fn any_generation_is_the_same_however_it_is_reached(stops in proptest::collection::vec(0..300u64, 1..30)) {
            let mut history = soup(24, 16);
            let each: Vec<_> = (0..300).map(|generation| go(&mut history, generation)).collect();
            for stop in stops {
                prop_assert_eq!(&go(&mut history, stop), &each[stop as usize]);
            }
        }
    }

    #[test]
    fn checkpoints_and_undo_stay_within_their_memory_budget() {
        let mut history = soup(512, 8);
        (0..200).for_each(|generation| drop(go(&mut history, generation)));
        assert!(
            history.checkpoints.iter().map(|checkpoint| checkpoint.bytes).sum::<usize>() <= history.memory_budget()
        );
        assert_eq!(history.checkpoints[history.checkpoints.len() - 2].generation, 198.into());
        let cells = history.cells().unwrap();
        (0..50).for_each(|_| history.edit(cells.clone(), Rule::default(), false).unwrap());
        assert!((2..20).contains(&history.undo_stack.len()));
        assert!(history.rewind(&5.into()).unwrap_err().reason().contains("too long ago"));
        assert_eq!(history.cells(), Ok(cells));
    }

    #[test]
    fn going_back_past_an_edit_undoes_it_and_it_can_be_redone() {
        let mut history = soup(24, 16);
        let ninth = go(&mut history, 9);
        go(&mut history, 10);
        history.edit(Cells::default(), "Seeds".parse().unwrap(), false).unwrap();
        assert_eq!((go(&mut history, 9), history.rule()), (ninth, &Rule::default()));
        history.redo().unwrap();
        assert_eq!((history.cells().unwrap(), history.generation()), (Cells::default(), &10.into()));
    }
}
