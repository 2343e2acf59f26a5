//! The population after each step so far.

use std::fmt::Write;

use num_traits::ToPrimitive;
use quadrille_life::{Count, POPULATION_COLUMNS};

/// Past this, every other one is forgotten.
const MOST_KEPT: usize = 1 << 15;
const MOST_SHOWN: usize = 256;

/// Generations in order, and their populations.
#[derive(Default)]
pub(super) struct Chart(Vec<(Count, Count)>);

impl Chart {
    /// Whatever it knew of this generation or later no longer holds.
    pub(super) fn note(&mut self, generation: &Count, population: Count) {
        self.0.truncate(self.0.partition_point(|(earlier, _)| earlier < generation));
        if self.0.len() == MOST_KEPT {
            self.0 = std::mem::take(&mut self.0).into_iter().step_by(2).collect();
        }
        self.0.push((generation.clone(), population));
    }

    /// The stride is a power of two, so that the points stay put as more come.
    pub(super) fn points(&self) -> Vec<[f64; 2]> {
        let stride = self.0.len().div_ceil(MOST_SHOWN).next_power_of_two();
        let shown = self.0.iter().enumerate().filter(|(at, _)| at % stride == 0 || at + 1 == self.0.len());
        let rough = |count: &Count| count.0.to_f64().unwrap_or(f64::MAX).min(f64::MAX);
        shown.map(|(_, (generation, population))| [rough(generation), rough(population)]).collect()
    }

    pub(super) fn csv(&self) -> String {
        self.0.iter().fold(format!("{POPULATION_COLUMNS}\n"), |mut text, (generation, population)| {
            let _ = writeln!(text, "{generation},{population}");
            text
        })
    }
}

#[test]
fn a_long_run_keeps_its_ends_in_bounded_room_and_going_back_forgets() {
    let mut chart = Chart::default();
    (0..100_000).for_each(|generation| chart.note(&generation.into(), (2 * generation).into()));
    let points = chart.points();
    assert!(chart.0.len() <= MOST_KEPT && points.len() <= MOST_SHOWN + 1);
    assert_eq!([points[0], points[points.len() - 1]], [[0.0, 0.0], [99_999.0, 199_998.0]]);
    chart.note(&1.into(), 7.into());
    assert_eq!(chart.csv(), "generation,population\n0,0\n1,7\n");
}
