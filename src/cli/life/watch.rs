//! Shows a run's progress, and stops it on Ctrl-C.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quadrille_core::Result;
use quadrille_life::Count;

use crate::cli::progress::{Meter, stop_on_interrupt};

const REFRESH_SECONDS: f64 = 0.2;

pub(super) struct Watch {
    meter: Meter,
    stop: Arc<AtomicBool>,
    planned: Count,
    due: f64,
}

impl Watch {
    pub(super) fn new(planned: Count) -> Result<Self> {
        Ok(Self { meter: Meter::new(), stop: stop_on_interrupt()?, planned, due: REFRESH_SECONDS })
    }

    pub(super) fn at(&mut self, done: impl FnOnce() -> Count) -> ControlFlow<()> {
        if self.meter.seconds() >= self.due {
            self.due = self.meter.seconds() + REFRESH_SECONDS;
            let done = done();
            let thousandths = Count(&done.0 * 1000u32 / (&self.planned.0 + 1u32)).to_u64().unwrap_or(0);
            self.meter.show_words(
                thousandths,
                1000,
                format!("generation {} of {}", done.brief(), self.planned.brief()),
            );
        }
        if self.was_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(super) fn was_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(super) fn seconds(&self) -> f64 {
        self.meter.seconds()
    }
}
