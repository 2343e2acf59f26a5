//! How much a bot may think.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Thinking;
use crate::game::{OptionSpec, Settings};
use crate::{Result, refuse};

const MAX_SIMS: i64 = 1_000_000_000;
const MAX_MS: i64 = 3_600_000;

/// How much a bot may search for one plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Budget {
    /// Units of work, which give the same play on every machine.
    Sims(u64),
    /// Time on the clock.
    Time(Duration),
}

impl Budget {
    /// The `sims` and `ms` options that every searching bot takes.
    pub fn options(default_sims: u64) -> Vec<OptionSpec> {
        vec![
            OptionSpec::integer(
                "sims",
                1..=MAX_SIMS,
                "How much to search, in units of work; the same seed then gives the same moves",
            )
            .default(default_sims),
            OptionSpec::integer("ms", 1..=MAX_MS, "Milliseconds to think, in place of sims"),
        ]
    }

    /// Reads the options of [`Budget::options`].
    pub fn read(settings: &Settings) -> Result<Self> {
        match settings.optional("ms")? {
            Some(_) if settings.given().any(|(name, _)| name == "sims") => refuse!("give sims or ms, not both"),
            Some(ms) => Ok(Self::Time(Duration::from_millis(ms))),
            None => Ok(Self::Sims(settings.get("sims")?)),
        }
    }

    /// Starts spending it.
    pub fn start(self, thinking: &Thinking) -> Meter {
        let end = match self {
            Self::Sims(sims) => End::Simulation(thinking.simulations + sims),
            Self::Time(time) => End::Time(Instant::now() + time),
        };
        Meter { end, whole: self, last: u64::MAX }
    }
}

/// A budget that is being spent. Work is counted in [`Thinking::simulations`].
#[derive(Debug, Clone, Copy)]
pub struct Meter {
    end: End,
    whole: Budget,
    /// The unit of work at which it ends in any case.
    last: u64,
}

#[derive(Debug, Clone, Copy)]
enum End {
    Simulation(u64),
    Time(Instant),
}

impl Meter {
    /// Whether it is time to stop. Under a time budget this reads the clock.
    #[inline(always)]
    pub fn is_spent(&self, thinking: &Thinking) -> bool {
        thinking.must_stop()
            || thinking.simulations >= self.last
            || match self.end {
                End::Simulation(last) => thinking.simulations >= last,
                End::Time(deadline) => Instant::now() >= deadline,
            }
    }

    /// Like [`Meter::is_spent`], for work that is not counted. Under a budget of units it is true only when told to stop.
    #[doc(hidden)]
    pub fn is_out_of_time(&self, thinking: &Thinking) -> bool {
        self.is_late(&thinking.stop)
    }

    pub(super) fn is_late(&self, stop: &AtomicBool) -> bool {
        stop.load(Ordering::Relaxed) || matches!(self.end, End::Time(deadline) if Instant::now() >= deadline)
    }

    /// A meter for one of `parts` equal shares of what is left.
    #[must_use]
    pub fn share(&self, parts: u32, thinking: &Thinking) -> Self {
        let parts = parts.max(1);
        let end = match self.end {
            End::Simulation(last) => {
                let done = thinking.simulations;
                End::Simulation(done + last.saturating_sub(done).div_ceil(parts.into()))
            }
            End::Time(deadline) => {
                let now = Instant::now();
                End::Time(now + deadline.saturating_duration_since(now) / parts)
            }
        };
        Self { end, ..*self }
    }

    /// A meter that also ends after so many more units of work.
    pub(super) fn at_most(&self, work: u64, thinking: &Thinking) -> Self {
        Self { last: thinking.simulations.saturating_add(work), ..*self }
    }

    /// A meter that ends `time` earlier, but loses at most half of what is left. A budget of units is not shortened.
    #[doc(hidden)]
    pub fn sparing(&self, time: Duration) -> Self {
        let End::Time(deadline) = self.end else { return *self };
        let half = deadline.saturating_duration_since(Instant::now()) / 2;
        Self { end: End::Time(deadline - time.min(half)), ..*self }
    }

    /// The units of work that are left. A time budget has no limit on those.
    #[doc(hidden)]
    pub fn units_left(&self, thinking: &Thinking) -> u64 {
        if let End::Simulation(last) = self.end { last.saturating_sub(thinking.simulations) } else { u64::MAX }
    }

    /// How many threads may spend it. Units of work get one, so that their results repeat.
    #[doc(hidden)]
    pub fn threads(&self, thinking: &Thinking) -> usize {
        if matches!(self.whole, Budget::Time(_)) { thinking.threads.max(1) } else { 1 }
    }

    /// The units of work in the whole budget, for a thread that does `work_per_ms` of them a millisecond.
    #[doc(hidden)]
    pub fn whole_work(&self, work_per_ms: u64) -> u64 {
        match self.whole {
            Budget::Sims(sims) => sims,
            Budget::Time(time) => time.as_millis() as u64 * work_per_ms,
        }
    }
}
