//! Finding a steady trend in a list of populations.

/// A trend must have held for this many periods.
const MIN_PERIODS: usize = 4;

/// From entry `from` on, each population grows by a fixed amount every `period` entries. The amounts may differ from
/// phase to phase, as they do while oscillators pile up.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Trend {
    pub(crate) from: usize,
    pub(crate) period: usize,
    /// In the last period.
    pub(crate) growth: i64,
}

impl Trend {
    /// The trend that has held for longest, and for at least `min_length` entries.
    pub(crate) fn of(populations: &[i64], min_length: usize) -> Option<Self> {
        let (count, mut best): (_, Option<Self>) = (populations.len(), None);
        for period in 1..=count / MIN_PERIODS {
            let holds = |at: &usize| {
                populations[at + 2 * period] - populations[at + period] == populations[at + period] - populations[*at]
            };
            // To be better, it must have held for a whole period longer. Testing that first rejects most at once.
            let needed = best
                .map_or(count.checked_sub(min_length.max(MIN_PERIODS * period)), |best| best.from.checked_sub(period));
            if let Some(needed) = needed.filter(|&needed| {
                needed + MIN_PERIODS * period <= count && (needed..count - 2 * period).all(|at| holds(&at))
            }) {
                let from = needed - (0..needed).rev().take_while(holds).count();
                best = Some(Self { from, period, growth: populations[count - 1] - populations[count - 1 - period] });
            }
        }
        best
    }
}
