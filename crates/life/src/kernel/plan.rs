//! Choosing the circuit for a two-state rule.

use super::circuit::{Circuit, Conway, Counting, DayAndNight, HighLife, Seeds};
use super::decisions::Decisions;
use super::lanes::Lanes;
use crate::rule::{CONWAY, Counts, Neighbourhood, Table};

#[derive(Clone)]
pub(super) enum Plan {
    Conway,
    HighLife,
    DayAndNight,
    Seeds,
    Counting(Counts),
    Decisions(Decisions),
}

/// Work that is compiled once for each circuit.
pub(super) trait Task<V: Lanes> {
    fn run(self, circuit: impl Circuit<V>);
}

impl Plan {
    /// The table gives no birth on an empty plane.
    pub(super) fn new(table: &Table) -> Self {
        match table.counts(Neighbourhood::All) {
            Some(CONWAY) => Self::Conway,
            Some(Counts { birth: 0b0_0100_1000, survival: 0b0_0000_1100 }) => Self::HighLife,
            Some(Counts { birth: 0b1_1100_1000, survival: 0b1_1101_1000 }) => Self::DayAndNight,
            Some(Counts { birth: 0b0_0000_0100, survival: 0 }) => Self::Seeds,
            Some(counts) => Self::Counting(counts),
            None => Self::Decisions(Decisions::new(table)),
        }
    }

    /// Roughly how long it takes, against Conway's.
    pub(super) fn effort(&self) -> f64 {
        match self {
            Self::Counting(_) => 3.0,
            Self::Decisions(decisions) => 2.0 + decisions.gates() as f64 / 2.0,
            _ => 1.0,
        }
    }

    #[inline(always)]
    pub(super) fn run<V: Lanes>(&mut self, task: impl Task<V>) {
        match self {
            Self::Conway => task.run(Conway),
            Self::HighLife => task.run(HighLife),
            Self::DayAndNight => task.run(DayAndNight),
            Self::Seeds => task.run(Seeds),
            Self::Counting(counts) => task.run(Counting::new(*counts)),
            Self::Decisions(decisions) => task.run(decisions),
        }
    }
}
