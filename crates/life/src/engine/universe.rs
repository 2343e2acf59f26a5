//! A pattern that is running.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use quadrille_core::{Error, Result};

use super::auto::Auto;
use super::{Backend, CONCRETE_ENGINES, Engine, Setup};
use crate::kernel::Instructions;
use crate::objects::{Cell, listed};
use crate::rule::Family;
use crate::{Cells, Count, Memory, Pattern, Rect, Rule};

/// How to run a pattern. Start from the default, and set what you need.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Settings {
    /// By default, [`Engine::Auto`].
    pub engine: Engine,
    /// The maximum number of threads, by default one for each core. Only the dense engine uses more than one.
    pub threads: NonZeroUsize,
    /// The cap for the engine. A copy of the cells, while they are loaded or saved, may take as much again.
    pub memory: Memory,
    #[doc(hidden)]
    pub instructions: Instructions,
    /// Whether the cap is for the engine and a copy together, as on the command line.
    #[doc(hidden)]
    pub counts_copies: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let (cores, memory) = (std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN), Memory::default());
        // The allocator reserves address space for each thread, which counts against `ulimit -v`.
        let affordable = NonZeroUsize::new((memory.bytes() >> 26) as usize).unwrap_or(NonZeroUsize::MIN);
        let (threads, instructions) = (cores.min(affordable), Instructions::best());
        Self { engine: Engine::Auto, threads, memory, instructions, counts_copies: false }
    }
}

enum State {
    /// No engine is loaded with the cells.
    Idle(Cells),
    Running(Box<dyn Backend>),
}

/// A pattern that is running.
///
/// ```
/// use quadrille_life::{Pattern, Settings, Universe};
///
/// let r_pentomino: Pattern = "b2o$2o$bo!".parse()?;
/// let mut universe = Universe::new(r_pentomino, &Settings::default())?;
/// universe.advance(&"2^100".parse()?)?;
/// assert_eq!(universe.population().to_u64(), Some(116));
/// # Ok::<(), quadrille_core::Error>(())
/// ```
pub struct Universe {
    rule: Rule,
    setup: Setup,
    state: State,
    generation: Count,
    comments: Vec<String>,
    /// The engine that was asked for, and then the one that last ran.
    engine: Engine,
    auto: Option<Auto>,
}

impl Universe {
    /// Fails if a cell is outside the rule's surface, or in a state that the rule lacks.
    pub fn new(pattern: Pattern, settings: &Settings) -> Result<Self> {
        pattern.check()?;
        let setup =
            Setup::new(pattern.rule.simplified(), settings.instructions, settings.threads.get(), settings.memory);
        let has_choice = !matches!(setup.rule.family, Family::Larger(_));
        Ok(Self {
            rule: pattern.rule,
            setup: Setup { counts_copies: settings.counts_copies, ..setup },
            state: State::Idle(pattern.cells),
            generation: pattern.generation,
            comments: pattern.comments,
            engine: settings.engine,
            auto: (settings.engine == Engine::Auto && has_choice).then(Auto::default),
        })
    }

    /// Starts again with other cells, which must suit the rule.
    pub(crate) fn restart(&mut self, cells: Cells) {
        (self.state, self.generation) = (State::Idle(cells), Count::default());
    }

    /// Replaces `list` with the cells, in reading order.
    pub(crate) fn list_cells(&self, list: &mut Vec<Cell>) -> Result<()> {
        let cells = self.cells()?;
        *list = cells.bounds()?.map(|bounds| listed(&cells, bounds)).unwrap_or_default();
        Ok(())
    }

    /// Runs `generations` more generations. At the memory cap it fails, and stays at the last generation that it
    /// finished.
    pub fn advance(&mut self, generations: &Count) -> Result<()> {
        self.advance_watched(generations, |_| ControlFlow::Continue(())).map(|_| ())
    }

    /// Like [`Universe::advance`], but calls `watch` every few milliseconds, which may stop the run. Returns whether
    /// the run finished.
    pub fn advance_watched(
        &mut self,
        generations: &Count,
        mut watch: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<bool> {
        Count(&self.generation.0 + &generations.0).within_limit()?;
        let mut left = generations.0.clone();
        let mut failed = Vec::new();
        while left != BigUint::ZERO {
            self.choose_engine(&left)?;
            let State::Running(running) = &mut self.state else { continue };
            match running.run(&left, self.generation.is_odd()) {
                Err(error) => self.fall_back(error, &mut failed)?,
                Ok(progress) => {
                    left -= &progress.generations;
                    self.generation.0 += &progress.generations;
                    self.auto.iter_mut().for_each(|auto| auto.record(&self.setup, self.engine, &progress));
                }
            }
            if watch(self).is_break() {
                break;
            }
        }
        Ok(left == BigUint::ZERO)
    }

    /// Makes sure that an engine is running, and switches to another if `auto` prefers it.
    fn choose_engine(&mut self, left: &BigUint) -> Result<()> {
        let (setup, current) = (&self.setup, self.engine);
        let choices = match (&self.state, &mut self.auto) {
            (State::Running(_), None) => return Ok(()),
            (State::Idle(_), None) => vec![current],
            (State::Idle(cells), Some(auto)) => auto.first_choices(setup, cells, left).to_vec(),
            (State::Running(running), Some(auto)) => {
                if !auto.should_reconsider(setup, current, left) {
                    return Ok(());
                }
                let Ok(cells) = running.cells(setup.memory_beside(|| running.bytes())) else {
                    auto.rule_out(&CONCRETE_ENGINES);
                    return Ok(());
                };
                let wanted = auto.choose(setup, current, &cells);
                if wanted == current {
                    return Ok(());
                }
                self.state = State::Idle(cells);
                vec![wanted, current]
            }
        };
        self.change_to(&choices)
    }

    /// Frees the current engine, and starts the first of `choices` that fits in memory.
    fn change_to(&mut self, choices: &[Engine]) -> Result<()> {
        let (cells, mut first_error) = (self.final_cells()?, None);
        self.state = State::Idle(cells.clone());
        for &engine in choices {
            match self.setup.start(engine, &cells) {
                Ok(running) => {
                    (self.engine, self.state) = (running.engine(), State::Running(running));
                    return Ok(());
                }
                Err(error) => first_error = first_error.or(Some(error)),
            }
            self.auto.iter_mut().for_each(|auto| auto.rule_out(&[engine]));
        }
        first_error.map_or(Ok(()), Err)
    }

    /// After the current engine has hit the memory cap, switches to one that has not `failed` yet, if `auto` is
    /// choosing.
    fn fall_back(&mut self, error: Error, failed: &mut Vec<Engine>) -> Result<()> {
        failed.push(self.engine);
        let others: Vec<_> = CONCRETE_ENGINES.into_iter().filter(|engine| !failed.contains(engine)).collect();
        let Some(auto) = self.auto.as_mut().filter(|_| !others.is_empty()) else { return Err(error) };
        auto.rule_out(&[self.engine]);
        self.change_to(&others).map_err(|_| error.clone())?;
        if failed.contains(&self.engine) { Err(error) } else { Ok(()) }
    }

    /// The current generation, which counts on from the one that the pattern started with.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// How many cells are in any state but 0.
    pub fn population(&self) -> Count {
        match &self.state {
            State::Idle(cells) => cells.population(),
            State::Running(running) => Count(running.population()),
        }
    }

    /// The smallest rectangle around the cells. There is none if there are no cells, if they reach further than 2⁶¹, or
    /// if memory is too short to find out.
    pub fn bounds(&self) -> Option<Rect> {
        match &self.state {
            State::Idle(cells) => cells.bounds().ok()?,
            State::Running(running) => running.bounds(self.setup.memory_beside(|| running.bytes())),
        }
    }

    /// The engine that is running the pattern or, before the first run, the one that was asked for.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// A copy of the cells as they are now.
    pub fn cells(&self) -> Result<Cells> {
        match &self.state {
            State::Idle(cells) => Ok(cells.clone()),
            State::Running(running) => running.cells(self.setup.memory_beside(|| running.bytes())),
        }
    }

    /// Like [`Universe::cells`], for an engine that is about to be dropped and so can free its caches first.
    fn final_cells(&mut self) -> Result<Cells> {
        if let State::Running(running) = &mut self.state
            && self.setup.counts_copies
        {
            running.shrink();
        }
        self.cells()
    }

    /// Like [`Universe::pattern`], in less memory.
    #[doc(hidden)]
    pub fn into_pattern(mut self) -> Result<Pattern> {
        let cells = self.final_cells()?;
        Ok(Pattern { cells, rule: self.rule, generation: self.generation, comments: self.comments })
    }

    /// The pattern as it is now, to save or to come back to.
    pub fn pattern(&self) -> Result<Pattern> {
        let (rule, generation, comments) = (self.rule.clone(), self.generation.clone(), self.comments.clone());
        Ok(Pattern { cells: self.cells()?, rule, generation, comments })
    }
}
