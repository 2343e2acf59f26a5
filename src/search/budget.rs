//! How much a bot may think.

use std::time::{Duration, Instant};

use super::Thinking;
use crate::error::{Result, refuse};
use crate::game::{OptionSpec, Settings};

const MAX_SIMS: i64 = 1_000_000_000;
const MAX_MS: i64 = 3_600_000;

/// An allowance of thought.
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
            OptionSpec::integer("sims", 1..=MAX_SIMS, "Units of work, so that results repeat").default(default_sims),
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
        Meter(match self {
            Self::Sims(sims) => End::Simulation(thinking.simulations + sims),
            Self::Time(time) => End::Time(Instant::now() + time),
        })
    }
}

/// A budget that is being spent. Work is counted in [`Thinking::simulations`].
#[derive(Debug, Clone, Copy)]
pub struct Meter(End);

#[derive(Debug, Clone, Copy)]
enum End {
    Simulation(u64),
    Time(Instant),
}

impl Meter {
    /// Whether it is time to stop. Under a time budget this reads the clock.
    #[inline]
    pub fn is_spent(&self, thinking: &Thinking) -> bool {
        thinking.must_stop()
            || match self.0 {
                End::Simulation(last) => thinking.simulations >= last,
                End::Time(deadline) => Instant::now() >= deadline,
            }
    }

    /// A meter for one of `parts` equal shares of what is left.
    #[must_use]
    pub fn share(&self, parts: u32, thinking: &Thinking) -> Self {
        Self(match self.0 {
            End::Simulation(last) => {
                let done = thinking.simulations;
                End::Simulation(done + last.saturating_sub(done).div_ceil(parts.into()))
            }
            End::Time(deadline) => {
                let now = Instant::now();
                End::Time(now + deadline.saturating_duration_since(now) / parts)
            }
        })
    }
}
