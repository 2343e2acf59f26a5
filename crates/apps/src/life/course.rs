//! A pattern through time: running it, going back, and undoing.
//!
//! No rule runs backwards, so going back is running on from an earlier copy. Copies are kept thickly near the present
//! and thinly further off. An edit begins a new era, and what was there before it is kept for undo.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use num_traits::ToPrimitive;
use quadrille_core::{Result, refuse};
use quadrille_life::{Cells, Count, Pattern, Rule, Settings, Universe};

const MOST_COPIES: usize = 64;
const MOST_UNDONE: usize = 200;
/// The copies may take this share of the cap on memory, and so may undo.
const SHARE: u64 = 8;

#[derive(Clone)]
struct Still {
    cells: Cells,
    generation: Count,
    bytes: usize,
}

impl Still {
    fn new(cells: Cells, generation: Count) -> Self {
        Self { bytes: cells.bytes(), cells, generation }
    }
}

#[derive(Clone)]
struct Era {
    rule: Rule,
    comments: Arc<[String]>,
    /// The generation at which the pattern was opened.
    first: Count,
    /// The cells as the edit left them.
    origin: Still,
}

struct Moment(Era, Still);

pub(super) struct Course {
    pub(super) settings: Settings,
    era: Era,
    /// Since the origin, in order.
    copies: Vec<Still>,
    universe: Universe,
    past: VecDeque<Moment>,
    future: Vec<Moment>,
}

fn universe_at(still: &Still, rule: &Rule, settings: &Settings) -> Result<Universe> {
    Universe::new(Pattern::new(still.cells.clone(), rule.clone()).at_generation(still.generation.clone()), settings)
}

impl Course {
    pub(super) fn new(settings: Settings) -> Result<Self> {
        let origin = Still::new(Cells::default(), Count::default());
        let era = Era { rule: Rule::default(), comments: Arc::default(), first: Count::default(), origin };
        let universe = universe_at(&era.origin, &era.rule, &settings)?;
        Ok(Self { settings, era, copies: Vec::new(), universe, past: VecDeque::new(), future: Vec::new() })
    }

    pub(super) fn rule(&self) -> &Rule {
        &self.era.rule
    }

    pub(super) fn comments(&self) -> &[String] {
        &self.era.comments
    }

    pub(super) fn generation(&self) -> &Count {
        self.universe.generation()
    }

    pub(super) fn first(&self) -> &Count {
        &self.era.first
    }

    pub(super) fn population(&self) -> Count {
        self.universe.population()
    }

    /// Whether it has not been run since the last edit.
    pub(super) fn is_as_edited(&self) -> bool {
        *self.generation() == self.era.origin.generation
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(super) fn cells(&mut self) -> Result<Cells> {
        self.now().map(|still| still.cells)
    }

    /// As it is now, or else as the last edit left it.
    pub(super) fn pattern(&mut self, is_of_now: bool) -> Result<Pattern> {
        let Still { cells, generation, .. } = if is_of_now { self.now()? } else { self.era.origin.clone() };
        Ok(Pattern::new(cells, self.era.rule.clone())
            .at_generation(generation)
            .with_comments(self.era.comments.to_vec()))
    }

    /// Replaces everything.
    pub(super) fn open(&mut self, Pattern { cells, rule, generation, comments, .. }: Pattern) -> Result<()> {
        self.begin(
            Era { rule, comments: comments.into(), first: generation.clone(), origin: Still::new(cells, generation) },
            false,
        )
    }

    /// An edit that `continues` the last is undone with it. One that fails changes nothing.
    pub(super) fn edit(&mut self, cells: Cells, rule: Rule, continues: bool) -> Result<()> {
        let origin = Still::new(cells, self.generation().clone());
        self.settings.memory.allow(origin.bytes, "the pattern")?;
        self.begin(Era { rule, origin, ..self.era.clone() }, continues && self.is_as_edited())
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        let Some(moment) = self.past.pop_back() else { refuse!("there is nothing to undo") };
        self.enter(moment).map(|left| self.future.push(left))
    }

    pub(super) fn redo(&mut self) -> Result<()> {
        let Some(moment) = self.future.pop() else { refuse!("there is nothing to redo") };
        self.enter(moment).map(|left| self.past.push_back(left))
    }

    /// Goes back to a generation or to some way before it. Any edits since then are undone.
    pub(super) fn rewind(&mut self, generation: &Count) -> Result<()> {
        if generation < self.first() {
            refuse!("the pattern begins at generation {}", self.first().brief());
        }
        let mut eras = self.past.iter().rev().map(|Moment(era, _)| era);
        if *generation < self.era.origin.generation && eras.all(|era| *generation < era.origin.generation) {
            refuse!("it has been edited since generation {}, and that is too long ago to undo", generation.brief());
        }
        while *generation < self.era.origin.generation {
            self.undo()?;
        }
        self.copies.truncate(self.copies.partition_point(|copy| copy.generation <= *generation));
        self.universe = universe_at(self.copies.last().unwrap_or(&self.era.origin), &self.era.rule, &self.settings)?;
        Ok(())
    }

    /// Runs towards a later generation, and says whether it got there in time.
    pub(super) fn advance(&mut self, goal: &Count, deadline: Instant) -> Result<bool> {
        let in_time =
            |_: &Universe| if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        self.universe.advance_watched(&Count(&goal.0 - &self.generation().0), in_time)
    }

    fn begin(&mut self, era: Era, continues: bool) -> Result<()> {
        let left = self.enter(Moment(era.clone(), era.origin))?;
        if !continues {
            self.past.push_back(left);
        }
        self.future.clear();
        let bytes = |Moment(era, now): &Moment| {
            era.origin.bytes + now.bytes + era.comments.iter().map(|line| 24 + line.len()).sum::<usize>()
        };
        let mut excess = self.past.iter().map(bytes).sum::<usize>().saturating_sub(self.allowance());
        while self.past.len() > MOST_UNDONE || (self.past.len() > 1 && excess > 0) {
            excess = excess.saturating_sub(self.past.pop_front().as_ref().map_or(0, bytes));
        }
        Ok(())
    }

    /// Gives the moment that it leaves. If the present is too large to copy, that is the last copy.
    fn enter(&mut self, Moment(era, still): Moment) -> Result<Moment> {
        let universe = universe_at(&still, &era.rule, &self.settings)?;
        let now = self.now().unwrap_or_else(|_| self.copies.last().unwrap_or(&self.era.origin).clone());
        (self.universe, self.copies) =
            (universe, Vec::from_iter((still.generation > era.origin.generation).then_some(still)));
        Ok(Moment(std::mem::replace(&mut self.era, era), now))
    }

    fn allowance(&self) -> usize {
        (self.settings.memory.bytes() / SHARE) as usize
    }

    fn now(&mut self) -> Result<Still> {
        let latest = self.copies.last().unwrap_or(&self.era.origin);
        if latest.generation == *self.generation() {
            return Ok(latest.clone());
        }
        let still = Still::new(self.universe.cells()?, self.generation().clone());
        self.copies.push(still.clone());
        let is_over = |copies: &[Still], bytes| {
            copies.len() > MOST_COPIES || copies.iter().map(|copy| copy.bytes).sum::<usize>() > bytes
        };
        while let Some(spare) = self.most_spare().filter(|_| is_over(&self.copies, self.allowance())) {
            self.copies.remove(spare);
        }
        Ok(still)
    }

    /// The copy that would leave the smallest gap, for its distance from the present.
    fn most_spare(&self) -> Option<usize> {
        let age = |still: &Still| (&self.generation().0 - &still.generation.0).to_f64().unwrap_or(f64::MAX);
        let ages: Vec<_> = [&self.era.origin].into_iter().chain(&self.copies).map(age).collect();
        let gaps = ages.windows(3).map(|three| (three[0] - three[2]) / three[1]);
        gaps.enumerate().min_by(|one, other| one.1.total_cmp(&other.1)).map(|(spare, _)| spare)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;
    use quadrille_life::Memory;

    use super::*;

    fn go(course: &mut Course, generation: u64) -> Cells {
        if Count::from(generation) < *course.generation() {
            course.rewind(&generation.into()).unwrap();
        }
        assert!(course.advance(&generation.into(), Instant::now() + Duration::from_secs(3600)).unwrap());
        course.cells().unwrap()
    }

    fn soup(side: u32, megabytes: u32) -> Course {
        let memory = Memory::megabytes(megabytes);
        let mut settings = Settings::default();
        settings.memory = memory;
        let mut course = Course::new(settings).unwrap();
        course.open(Pattern::new(Cells::soup(side, side, 0.4, 1, memory).unwrap(), Rule::default())).unwrap();
        course
    }

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(16))]

        #[test]
        fn any_generation_is_the_same_however_it_is_reached(stops in proptest::collection::vec(0..300u64, 1..30)) {
            let mut course = soup(24, 16);
            let each: Vec<_> = (0..300).map(|generation| go(&mut course, generation)).collect();
            for stop in stops {
                prop_assert_eq!(&go(&mut course, stop), &each[stop as usize]);
            }
        }
    }

    #[test]
    fn copies_and_undo_keep_to_their_share_and_the_latest_stay() {
        let mut course = soup(512, 8);
        (0..200).for_each(|generation| drop(go(&mut course, generation)));
        assert!(course.copies.iter().map(|copy| copy.bytes).sum::<usize>() <= course.allowance());
        assert_eq!(course.copies[course.copies.len() - 2].generation, 198.into());
        let cells = course.cells().unwrap();
        (0..50).for_each(|_| course.edit(cells.clone(), Rule::default(), false).unwrap());
        assert!((2..20).contains(&course.past.len()));
        assert!(course.rewind(&5.into()).unwrap_err().reason().contains("too long ago"));
        assert_eq!(course.cells(), Ok(cells));
    }

    #[test]
    fn going_back_past_an_edit_undoes_it_and_it_can_be_redone() {
        let mut course = soup(24, 16);
        let ninth = go(&mut course, 9);
        go(&mut course, 10);
        course.edit(Cells::default(), "Seeds".parse().unwrap(), false).unwrap();
        assert_eq!((go(&mut course, 9), course.rule()), (ninth, &Rule::default()));
        course.redo().unwrap();
        assert_eq!((course.cells().unwrap(), course.generation()), (Cells::default(), &10.into()));
    }
}
