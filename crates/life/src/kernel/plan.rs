//! Choosing the circuit for a two-state rule.

use super::circuit::{Circuit, Conway, DayAndNight, HighLife, Seeds, Totalistic};
use super::decision_diagram::DecisionDiagram;
use super::instructions::Instructions;
use super::lanes::Lanes;
use super::sweep::{Grid, GridSweep, Window, WindowSweep};
use crate::rule::{CONWAY, Counts, Neighbourhood, TransitionTable};

/// A two-state rule, ready to run.
#[derive(Clone)]
pub(super) struct Sweeper {
    plan: Plan,
    instructions: Instructions,
    #[cfg(target_arch = "x86_64")]
    compiled: Option<super::compiled::Compiled>,
}

impl Sweeper {
    /// `table` must not give birth on no neighbours (B0).
    pub(super) fn new(table: &TransitionTable, instructions: Instructions) -> Self {
        let plan = Plan::new(table);
        Self {
            #[cfg(target_arch = "x86_64")]
            compiled: match (&plan, instructions) {
                (Plan::Totalistic(_) | Plan::DecisionDiagram(_), Instructions::X86(extension)) => {
                    Some(super::compiled::Compiled::new(table, extension))
                }
                _ => None,
            },
            plan,
            instructions,
        }
    }

    /// The rough running time, as a multiple of that of Conway's rule.
    pub(super) fn relative_cost(&self) -> f64 {
        let speedup = 1.0;
        #[cfg(target_arch = "x86_64")]
        let speedup = if self.compiled.is_some() { 7.0 } else { speedup };
        match &self.plan {
            Plan::Totalistic(_) => 1.0 + 2.0 / speedup,
            Plan::DecisionDiagram(diagram) => 2.0 + diagram.gates() as f64 / 2.0 / speedup,
            _ => 1.0,
        }
    }

    #[inline]
    pub(super) fn sweep_grid(&mut self, grid: Grid, from: &[u64], to: &mut [u64]) {
        #[cfg(target_arch = "x86_64")]
        if self.compiled.as_mut().is_some_and(|compiled| compiled.sweep_grid(grid, from, to)) {
            return;
        }
        self.instructions.run((&mut self.plan, GridSweep { grid, from, to }));
    }

    #[inline]
    pub(super) fn sweep_windows(&mut self, windows: &mut [Window], generations: u32) {
        #[cfg(target_arch = "x86_64")]
        if self.compiled.as_ref().is_some_and(|compiled| compiled.sweep_windows(windows, generations)) {
            return;
        }
        self.instructions.run((&mut self.plan, WindowSweep { windows, generations }));
    }
}

#[derive(Clone)]
pub(super) enum Plan {
    Conway,
    HighLife,
    DayAndNight,
    Seeds,
    Totalistic(Counts),
    DecisionDiagram(DecisionDiagram),
}

/// Work that is compiled once for each circuit.
pub(super) trait CircuitTask<V: Lanes> {
    fn run(self, circuit: impl Circuit<V>);
}

impl Plan {
    fn new(table: &TransitionTable) -> Self {
        match table.counts(Neighbourhood::All) {
            Some(CONWAY) => Self::Conway,
            Some(Counts { birth: 0b0_0100_1000, survival: 0b0_0000_1100 }) => Self::HighLife,
            Some(Counts { birth: 0b1_1100_1000, survival: 0b1_1101_1000 }) => Self::DayAndNight,
            Some(Counts { birth: 0b0_0000_0100, survival: 0 }) => Self::Seeds,
            Some(counts) => Self::Totalistic(counts),
            None => Self::DecisionDiagram(DecisionDiagram::new(table)),
        }
    }

    #[inline(always)]
    pub(super) fn run<V: Lanes>(&mut self, task: impl CircuitTask<V>) {
        match self {
            Self::Conway => task.run(Conway),
            Self::HighLife => task.run(HighLife),
            Self::DayAndNight => task.run(DayAndNight),
            Self::Seeds => task.run(Seeds),
            Self::Totalistic(counts) => task.run(Totalistic::new(*counts)),
            Self::DecisionDiagram(diagram) => task.run(diagram),
        }
    }
}
