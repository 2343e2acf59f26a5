//! Choosing the circuit for a two-state rule.

use super::circuit::{Circuit, Conway, DayAndNight, HighLife, Seeds, Totalistic};
use super::decision_diagram::DecisionDiagram;
use super::lanes::Lanes;
use crate::rule::{CONWAY, Counts, Neighbourhood, TransitionTable};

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
    /// `table` must not give birth on no neighbours (B0).
    pub(super) fn new(table: &TransitionTable) -> Self {
        match table.counts(Neighbourhood::All) {
            Some(CONWAY) => Self::Conway,
            Some(Counts { birth: 0b0_0100_1000, survival: 0b0_0000_1100 }) => Self::HighLife,
            Some(Counts { birth: 0b1_1100_1000, survival: 0b1_1101_1000 }) => Self::DayAndNight,
            Some(Counts { birth: 0b0_0000_0100, survival: 0 }) => Self::Seeds,
            Some(counts) => Self::Totalistic(counts),
            None => Self::DecisionDiagram(DecisionDiagram::new(table)),
        }
    }

    /// The rough running time, as a multiple of that of Conway's rule.
    pub(super) fn relative_cost(&self) -> f64 {
        match self {
            Self::Totalistic(_) => 3.0,
            Self::DecisionDiagram(diagram) => 2.0 + diagram.gates() as f64 / 2.0,
            _ => 1.0,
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
