//! Runs jobs on many threads, and delivers their results in order.
//!
//! Anything computed from the results, such as a decision to stop, is therefore the same on any number of threads.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use quadrille_core::{Error, Result};

pub(super) const MAX_THREADS: usize = 1024;
/// How many jobs per thread may be started ahead of the oldest unfinished one. This bounds the memory used.
const MAX_AHEAD_PER_THREAD: usize = 128;

struct Queue<I, T, F> {
    jobs: I,
    take: F,
    /// The number of the first job in `results`.
    first: usize,
    results: VecDeque<Option<Result<T>>>,
    failure: Option<Error>,
    waiting: usize,
}

/// Runs `work` on each job, with a separate `W` for each thread, and passes the results to `take` in order.
///
/// It ends early if either function fails, if `take` breaks, or if `stop` is set. It then sets `stop` itself, to
/// interrupt the jobs in progress. No later result is delivered, since it may come from an interrupted job.
pub(super) fn in_order<J, W: Default, T: Send>(
    threads: Option<usize>,
    stop: &AtomicBool,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut W, J) -> Result<T> + Sync,
    take: impl FnMut(T) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let threads = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let queue =
        Mutex::new(Queue { jobs: jobs.fuse(), take, first: 0, results: VecDeque::new(), failure: None, waiting: 0 });
    let changed = Condvar::new();
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let is_stopped = || stop.load(Ordering::Relaxed);
    let run = || {
        let _guard = ExitGuard { stop, wake: &|| drop((lock(), changed.notify_all())) };
        let (mut state, mut done) = (W::default(), None);
        loop {
            let mut queue = lock();
            if let Some((number, result)) = done.take() {
                queue.deliver(number, result, stop);
                if queue.waiting > 0 {
                    changed.notify_all();
                }
            }
            while !is_stopped() && queue.results.len() >= threads * MAX_AHEAD_PER_THREAD {
                queue.waiting += 1;
                queue = changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
                queue.waiting -= 1;
            }
            let Some(job) = (!is_stopped()).then(|| queue.jobs.next()).flatten() else { return };
            let number = queue.first + queue.results.len();
            queue.results.push_back(None);
            drop(queue);
            done = Some((number, work(&mut state, job)));
        }
    };
    std::thread::scope(|scope| {
        let started = (1..threads).try_for_each(|_| std::thread::Builder::new().spawn_scoped(scope, run).map(drop));
        if let Err(error) = started {
            stop.store(true, Ordering::Relaxed);
            lock().failure = Some(Error::system(format!("cannot start {threads} threads: {error}")));
        }
        run();
    });
    lock().failure.take().map_or(Ok(()), Err)
}

impl<I, T, F: FnMut(T) -> Result<ControlFlow<()>>> Queue<I, T, F> {
    fn deliver(&mut self, number: usize, result: Result<T>, stop: &AtomicBool) {
        self.results[number - self.first] = Some(result);
        while !stop.load(Ordering::Relaxed)
            && let Some(result) = self.results.front_mut().and_then(Option::take)
        {
            self.results.pop_front();
            self.first += 1;
            let flow = result.and_then(&mut self.take);
            if flow != Ok(ControlFlow::Continue(())) {
                stop.store(true, Ordering::Relaxed);
                self.failure = flow.err();
            }
        }
    }
}

/// Wakes the other threads when a thread exits, even by a panic, so that none waits for it for ever.
struct ExitGuard<'a> {
    stop: &'a AtomicBool,
    wake: &'a dyn Fn(),
}

impl Drop for ExitGuard<'_> {
    fn drop(&mut self) {
        self.stop.fetch_or(std::thread::panicking(), Ordering::Relaxed);
        (self.wake)();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    #[test]
    fn results_come_in_order_and_threads_wait_for_a_slow_job() {
        let (begun, mut taken) = (AtomicUsize::new(0), Vec::new());
        let work = |(): &mut (), job: usize| {
            begun.fetch_add(1, Ordering::Relaxed);
            if job == 0 {
                while begun.load(Ordering::Relaxed) < 3 * MAX_AHEAD_PER_THREAD {
                    std::thread::yield_now();
                }
                std::thread::sleep(std::time::Duration::from_millis(20));
                assert_eq!(begun.load(Ordering::Relaxed), 3 * MAX_AHEAD_PER_THREAD);
            }
            Ok(job)
        };
        let take = |job| {
            taken.push(job);
            Ok(if job == 5000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        assert_eq!(in_order(Some(3), &AtomicBool::new(false), 0.., work, take), Ok(()));
        assert!(taken.into_iter().eq(0..=5000));
    }

    #[test]
    fn the_first_failure_in_order_is_the_one_reported() {
        let work = |(): &mut (), job: u32| if job < 700 { Ok(()) } else { Err(Error::system(job.to_string())) };
        let ran = in_order(Some(4), &AtomicBool::new(false), 0.., work, |()| Ok(ControlFlow::Continue(())));
        assert_eq!(ran, Err(Error::system("700")));
    }
}
