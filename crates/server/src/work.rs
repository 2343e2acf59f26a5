//! Running blocking work, and stopping it once nobody is waiting for the result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quadrille_core::Error;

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
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::system(format!("the work failed: {error}")))?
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
