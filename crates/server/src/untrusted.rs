//! Work with rules that a visitor wrote, which may be costly on purpose.
//!
//! Each piece of it has a thread of its own at the lowest priority, so the system shares the cores fairly and nobody
//! waits in a queue behind it. It stops at a time limit, and its time is charged to the visitor.

use std::sync::Arc;
use std::time::{Duration, Instant};

use quadrille_core::{Error, work_limits};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::error::ApiResult;
use super::visitors::Visitor;
use super::work::{LOWEST_PRIORITY, set_thread_priority};

/// For one request. A bot may think for as long again.
pub(super) const MAX_TIME: Duration = Duration::from_secs(10);
/// It bounds the memory that all visitors' work can take together.
const THREADS_PER_CORE: usize = 24;

/// Whether a game's rules came with the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    Trusted,
    Untrusted,
}

/// The permits for such threads, which all visitors share.
pub(super) fn thread_permits() -> Arc<Semaphore> {
    Arc::new(Semaphore::new(THREADS_PER_CORE * std::thread::available_parallelism().map_or(1, usize::from)))
}

pub(super) struct UntrustedWorker {
    visitor: Arc<Visitor>,
    own_permit: Option<OwnedSemaphorePermit>,
    thread_permit: Option<OwnedSemaphorePermit>,
}

impl UntrustedWorker {
    /// Waits for one of the visitor's own permits, and then for a thread.
    pub(super) async fn new(visitor: &Arc<Visitor>, own_permits: &Arc<Semaphore>) -> Self {
        let own_permit = Arc::clone(own_permits).acquire_owned().await.ok();
        let thread_permit = Arc::clone(&visitor.untrusted_threads).acquire_owned().await.ok();
        Self { visitor: Arc::clone(visitor), own_permit, thread_permit }
    }

    /// The work runs to its end even if the request is dropped. The visitor's permit is held until it is paid for.
    pub(super) async fn run<T: Send + 'static>(
        self,
        time: Duration,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        let ((sender, receiver), runtime) = (oneshot::channel(), Handle::current());
        let run = move || {
            let Self { visitor, own_permit, thread_permit } = self;
            let (_context, began) = (runtime.enter(), Instant::now());
            set_thread_priority(LOWEST_PRIORITY);
            work_limits::start(time);
            drop(sender.send(work()));
            drop(thread_permit);
            let cost = began.elapsed();
            runtime.spawn(async move {
                visitor.pay_for(cost).await;
                drop(own_permit);
            });
        };
        let failed = |error: &dyn std::fmt::Display| Error::system(format!("the work failed: {error}"));
        std::thread::Builder::new().name("rules".to_owned()).spawn(run).map_err(|error| failed(&error))?;
        receiver.await.map_err(|error| failed(&error))?
    }
}
