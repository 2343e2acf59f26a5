//! Work with rules that a visitor wrote, which may be costly on purpose.
//!
//! Each piece of it has a thread of its own, stops at a time limit, and is charged to the visitor. Only a few start at
//! once, and most soon end. One that does not gives up its place and goes on at the lowest priority, so nobody waits in
//! a queue behind it.
//!
//! They must not all run at once at that priority. They share the allocator's locks with the rest of the server, and
//! whoever held one would wait behind all the others for a core.

use std::sync::Arc;
use std::time::{Duration, Instant};

use quadrille_core::{Error, work_limits};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;

use super::error::ApiResult;
use super::visitors::Visitor;
use super::work::{BOT_PRIORITY, LOWEST_PRIORITY, ThreadPriority, blocking};

/// For one request. A bot may think for as long again.
pub(super) const MAX_TIME: Duration = Duration::from_secs(10);
/// It bounds the memory that all visitors' work can take together.
const THREADS_PER_CORE: usize = 24;
/// How long a piece of work keeps its place, and the bots' priority.
const HEAD_START: Duration = Duration::from_millis(50);

/// Whether a game's rules came with the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    Trusted,
    Untrusted,
}

/// The permits that all visitors share.
pub(super) struct Threads {
    all: Arc<Semaphore>,
    starting: Arc<Semaphore>,
}

impl Threads {
    pub(super) fn new() -> Arc<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let [all, starting] = [THREADS_PER_CORE * cores, cores].map(|permits| Arc::new(Semaphore::new(permits)));
        Arc::new(Self { all, starting })
    }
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
        let thread_permit = Arc::clone(&visitor.untrusted_threads.all).acquire_owned().await.ok();
        Self { visitor: Arc::clone(visitor), own_permit, thread_permit }
    }

    /// The work runs to its end even if the request is dropped. The visitor's permit is held until it is paid for.
    pub(super) async fn run<T: Send + 'static>(
        self,
        time: Duration,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        let (sender, receiver) = oneshot::channel();
        tokio::spawn(async move {
            let Self { visitor, own_permit, thread_permit } = self;
            let place = Arc::clone(&visitor.untrusted_threads.starting).acquire_owned().await.ok();
            let began = Instant::now();
            drop(sender.send(run_on_thread(place, time, work).await));
            drop(thread_permit);
            visitor.pay_for(began.elapsed()).await;
            drop(own_permit);
        });
        receiver.await.map_err(failed)?
    }
}

async fn run_on_thread<T: Send + 'static>(
    place: Option<OwnedSemaphorePermit>,
    time: Duration,
    work: impl FnOnce() -> ApiResult<T> + Send + 'static,
) -> ApiResult<T> {
    let ((started, priority), (done, mut result)) = (oneshot::channel(), oneshot::channel());
    let runtime = Handle::current();
    let run = move || {
        let (_context, priority) = (runtime.enter(), ThreadPriority::own());
        priority.set(BOT_PRIORITY);
        let _ = started.send(priority);
        work_limits::start(time);
        drop(done.send(work()));
    };
    // Starting a thread maps memory, which can block.
    blocking(|| Ok(std::thread::Builder::new().name("rules".to_owned()).spawn(run).map_err(failed)?)).await?;
    let priority = priority.await.map_err(failed)?;
    if let Ok(result) = timeout(HEAD_START, &mut result).await {
        return result.map_err(failed)?;
    }
    priority.set(LOWEST_PRIORITY);
    drop(place);
    result.await.map_err(failed)?
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::system(format!("the work failed: {error}"))
}

#[tokio::test]
async fn past_24_requests_for_each_core_the_next_waits() {
    let visitor = Arc::new(Visitor::new(std::num::NonZero::<u32>::MIN, Threads::new()));
    let (own_permits, mut workers) = (Arc::new(Semaphore::new(Semaphore::MAX_PERMITS)), Vec::new());
    let at_once = || timeout(Duration::ZERO, tokio::task::unconstrained(UntrustedWorker::new(&visitor, &own_permits)));
    while let Ok(worker) = at_once().await {
        workers.push(worker);
    }
    assert_eq!(workers.len(), 24 * std::thread::available_parallelism().unwrap().get());
    workers.pop();
    assert!(at_once().await.is_ok());
}
