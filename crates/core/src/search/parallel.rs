//! Thinking on several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Thinking;
use crate::game::{Random, Rng};

impl Thinking {
    /// Runs the first job on this thread and each other on a new one. The others are told to stop when the first ends.
    ///
    /// A job for which the system has no thread is left out of the results.
    #[doc(hidden)]
    pub fn in_parallel<J: Send, T: Send>(
        &mut self,
        jobs: impl IntoIterator<Item = J>,
        work: impl Fn(J, &mut Self) -> T + Sync,
    ) -> Vec<T> {
        let mut jobs = jobs.into_iter().peekable();
        let Some(first) = jobs.next() else { return Vec::new() };
        if jobs.peek().is_none() {
            return vec![work(first, self)];
        }
        let (is_done, work) = (Arc::new(AtomicBool::new(false)), &work);
        std::thread::scope(|scope| {
            let start = |job| {
                let mut thinking = Self::stoppable(Rng::new(self.rng.bits()), Arc::clone(&is_done));
                let help = move || (work(job, &mut thinking), thinking.simulations);
                std::thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = jobs.filter_map(start).collect();
            let mut results = vec![work(first, self)];
            is_done.store(true, Ordering::Relaxed);
            for (result, simulations) in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
                results.push(result);
                self.simulations += simulations;
            }
            results
        })
    }
}
