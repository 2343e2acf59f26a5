//! A pattern that is running.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use quadrille_core::{Error, Result};

use super::auto::Auto;
use super::{Engine, RUNNABLE, Running, Setup};
use crate::kernel::Instructions;
use crate::{Cells, Count, Memory, Pattern, Rule};

/// How to run a pattern. Start from the default, and set what you need.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Settings {
    /// By default, [`Engine::Auto`].
    pub engine: Engine,
    /// The most threads, by default one for each core. Only the dense engine uses more than one.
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
        // The allocator sets address space aside for each thread, which counts against `ulimit -v`.
        let affordable = NonZeroUsize::new((memory.bytes() >> 26) as usize).unwrap_or(NonZeroUsize::MIN);
        let (threads, instructions) = (cores.min(affordable), Instructions::best());
        Self { engine: Engine::Auto, threads, memory, instructions, counts_copies: false }
    }
}

enum State {
    /// No engine has the cells.
    Resting(Cells),
    Running(Box<dyn Running>),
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
    setup: Setup,
    state: State,
    generation: Count,
    comments: Vec<String>,
    /// The engine that was asked for, and then the one that last ran.
    engine: Engine,
    auto: Option<Auto>,
}

impl Universe {
    /// It is an error if a cell is outside the rule's surface, or in a state that the rule lacks.
    pub fn new(pattern: Pattern, settings: &Settings) -> Result<Self> {
        pattern.check()?;
        let setup = Setup::new(pattern.rule, settings.instructions, settings.threads.get(), settings.memory);
        Ok(Self {
            setup: Setup { counts_copies: settings.counts_copies, ..setup },
            state: State::Resting(pattern.cells),
            generation: pattern.generation,
            comments: pattern.comments,
            engine: settings.engine,
            auto: (settings.engine == Engine::Auto).then(Auto::default),
        })
    }

    /// Runs so many more generations. If it reaches the memory cap, it stays at the last one that it finished.
    pub fn advance(&mut self, generations: &Count) -> Result<()> {
        self.advance_watched(generations, |_| ControlFlow::Continue(())).map(|_| ())
    }

    /// The same, but every few milliseconds `watch` is shown the universe, and may stop it. Says whether it finished.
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
                Ok(stretch) => {
                    left -= &stretch.generations;
                    self.generation.0 += &stretch.generations;
                    self.auto.iter_mut().for_each(|auto| auto.note(&self.setup, self.engine, &stretch));
                }
            }
            if watch(self).is_break() {
                break;
            }
        }
        Ok(left == BigUint::ZERO)
    }

    /// Leaves an engine running, or fails.
    fn choose_engine(&mut self, left: &BigUint) -> Result<()> {
        let (setup, current) = (&self.setup, self.engine);
        let choices = match (&self.state, &mut self.auto) {
            (State::Running(_), None) => return Ok(()),
            (State::Resting(_), None) => vec![current],
            (State::Resting(cells), Some(auto)) => auto.first_choices(setup, cells, left).to_vec(),
            (State::Running(running), Some(auto)) => {
                if !auto.has_doubts(setup, current, left) {
                    return Ok(());
                }
                let Ok(cells) = running.cells(setup.beside(|| running.bytes())) else {
                    auto.rule_out(&RUNNABLE);
                    return Ok(());
                };
                let wanted = auto.choose(setup, current, &cells);
                if wanted == current {
                    return Ok(());
                }
                self.state = State::Resting(cells);
                vec![wanted, current]
            }
        };
        self.change_to(&choices)
    }

    /// Starts the first of these engines that has room, having freed the one that was running.
    fn change_to(&mut self, choices: &[Engine]) -> Result<()> {
        let (cells, mut first_error) = (self.last_cells()?, None);
        self.state = State::Resting(cells.clone());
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

    /// Goes on with an engine that has not yet run out of room in this run, if `auto` is choosing.
    fn fall_back(&mut self, error: Error, failed: &mut Vec<Engine>) -> Result<()> {
        failed.push(self.engine);
        let others: Vec<_> = RUNNABLE.into_iter().filter(|engine| !failed.contains(engine)).collect();
        let Some(auto) = self.auto.as_mut().filter(|_| !others.is_empty()) else { return Err(error) };
        auto.rule_out(&[self.engine]);
        self.change_to(&others).map_err(|_| error.clone())?;
        if failed.contains(&self.engine) { Err(error) } else { Ok(()) }
    }

    /// The pattern's own generation, and all that have been run since.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// How many cells are in any state but 0.
    pub fn population(&self) -> Count {
        match &self.state {
            State::Resting(cells) => cells.population(),
            State::Running(running) => Count(running.population()),
        }
    }

    /// The engine that is running it. Before any has, the one that was asked for.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The rule that it runs under.
    pub fn rule(&self) -> &Rule {
        &self.setup.rule
    }

    /// A copy of the cells as they are now.
    pub fn cells(&self) -> Result<Cells> {
        match &self.state {
            State::Resting(cells) => Ok(cells.clone()),
            State::Running(running) => running.cells(self.setup.beside(|| running.bytes())),
        }
    }

    /// The same, from an engine that is about to be freed.
    fn last_cells(&mut self) -> Result<Cells> {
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
        let cells = self.last_cells()?;
        Ok(Pattern { cells, rule: self.setup.rule, generation: self.generation, comments: self.comments })
    }

    /// The pattern as it is now, to save or to come back to.
    pub fn pattern(&self) -> Result<Pattern> {
        let (rule, generation, comments) = (self.setup.rule.clone(), self.generation.clone(), self.comments.clone());
        Ok(Pattern { cells: self.cells()?, rule, generation, comments })
    }
}
