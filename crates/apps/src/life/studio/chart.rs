//! The population after each step so far.

use std::fmt::Write;

use num_traits::ToPrimitive;
use quadrille_life::{Count, POPULATION_COLUMNS};

/// When there are this many points, every second one is dropped.
const MAX_STORED_POINTS: usize = 1 << 15;
const MAX_PLOTTED_POINTS: usize = 256;

/// Generations in order, and their populations.
#[derive(Default)]
pub(super) struct Chart(Vec<(Count, Count)>);

impl Chart {
    /// Adds a point, and drops any points at this generation or later.
    pub(super) fn record(&mut self, generation: &Count, population: Count) {
        self.0.truncate(self.0.partition_point(|(earlier, _)| earlier < generation));
        if self.0.len() == MAX_STORED_POINTS {
            self.0 = std::mem::take(&mut self.0).into_iter().step_by(2).collect();
        }
        self.0.push((generation.clone(), population));
    }

    /// Returns the points to plot. The stride is a power of two, so that the plotted points stay put as more are added.
    pub(super) fn points(&self) -> Vec<[f64; 2]> {
        let stride = self.0.len().div_ceil(MAX_PLOTTED_POINTS).next_power_of_two();
        let shown = self.0.iter().enumerate().filter(|(at, _)| at % stride == 0 || at + 1 == self.0.len());
        let approximate = |count: &Count| count.0.to_f64().unwrap_or(f64::MAX).min(f64::MAX);
        shown.map(|(_, (generation, population))| [approximate(generation), approximate(population)]).collect()
    }

    pub(super) fn csv(&self) -> String {
        self.0.iter().fold(format!("{POPULATION_COLUMNS}\n"), |mut text, (generation, population)| {
            let _ = writeln!(text, "{generation},{population}");
            text
        })
    }
}

#[test]
fn a_long_chart_is_thinned_and_going_back_drops_later_points() {
    let mut chart = Chart::default();
    (0..100_000).for_each(|generation| chart.record(&generation.into(), (2 * generation).into()));
    let points = chart.points();
    assert!(chart.0.len() <= MAX_STORED_POINTS && points.len() <= MAX_PLOTTED_POINTS + 1);
    assert_eq!([points[0], points[points.len() - 1]], [[0.0, 0.0], [99_999.0, 199_998.0]]);
    chart.record(&1.into(), 7.into());
    assert_eq!(chart.csv(), "generation,population\n0,0\n1,7\n");
}
