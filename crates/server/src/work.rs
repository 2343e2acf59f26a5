//! Running blocking work, and stopping it once nobody is waiting for the result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use quadrille_core::Error;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

use super::error::ApiResult;

/// Sets a flag when it is dropped. A request's future is dropped when its client leaves, or the server stops.
#[derive(Default)]
pub struct StopOnDrop(Arc<AtomicBool>);

impl StopOnDrop {
    /// The flag, which the work should poll.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }

    pub(super) fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.set();
    }
}

/// Runs work that waits for the disk or keeps a core busy, away from the async threads.
pub(super) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> ApiResult<T> + Send + 'static) -> ApiResult<T> {
    joined(tokio::task::spawn_blocking(work)).await
}

pub(super) async fn joined<T>(task: JoinHandle<ApiResult<T>>) -> ApiResult<T> {
    task.await.map_err(|error| Error::system(format!("the work failed: {error}")))?
}

/// Starts only a few pieces of quick work at a time. A burst of them would otherwise get a thread each, and hundreds of
/// threads are so much slower than a few that the server would not catch up.
pub(super) struct Pacer(Semaphore);

impl Pacer {
    const PERMITS_PER_CORE: usize = 8;
    /// Work that takes longer gives up its permit, so that it holds nobody up.
    const QUICK: Duration = Duration::from_millis(10);

    pub(super) fn new() -> Self {
        Self(Semaphore::new(Self::PERMITS_PER_CORE * std::thread::available_parallelism().map_or(1, usize::from)))
    }

    pub(super) async fn run<T>(&self, work: impl Future<Output = T>) -> T {
        let (permit, mut work) = (self.0.acquire().await, std::pin::pin!(work));
        if let Ok(done) = tokio::time::timeout(Self::QUICK, &mut work).await {
            return done;
        }
        drop(permit);
        work.await
    }
}

/// Values of `nice`. Bots give way to requests, and studies and long work with visitors' rules give way to bots.
pub(super) const BOT_PRIORITY: i32 = 10;
pub(super) const LOWEST_PRIORITY: i32 = 19;

/// A way to lower one thread's priority. It does nothing except on Linux, since elsewhere that is the whole process's.
#[derive(Clone, Copy)]
pub(super) struct ThreadPriority(#[cfg(target_os = "linux")] rustix::process::Pid);

impl ThreadPriority {
    pub(super) fn own() -> Self {
        Self(
            #[cfg(target_os = "linux")]
            rustix::thread::gettid(),
        )
    }

    pub(super) fn set(self, _nice: i32) {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::setpriority_process(Some(self.0), _nice);
    }
}

#[tokio::test]
async fn slow_work_holds_up_no_other() {
    let (pacer, count) = (Arc::new(Pacer::new()), 3 * Pacer::new().0.available_permits());
    // None of them ends until all have begun.
    let all_begun = Arc::new(tokio::sync::Barrier::new(count));
    let start =
        |(pacer, all_begun): (Arc<Pacer>, Arc<tokio::sync::Barrier>)| async move { pacer.run(all_begun.wait()).await };
    let tasks: tokio::task::JoinSet<_> = std::iter::repeat_n((pacer, all_begun), count).map(start).collect();
    assert_eq!(tokio::time::timeout(Duration::from_secs(60), tasks.join_all()).await.unwrap().len(), count);
}
