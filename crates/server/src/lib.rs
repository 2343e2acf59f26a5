//! The web server: the app's files, and the games that it plays. `docs/hosting/server.md` lists the routes.

#![allow(missing_docs, reason = "only Quadrille's own crates use it")]

mod accept;
mod access;
mod analysis;
mod app;
mod assets;
mod background;
mod bots;
mod cache;
mod drain_body;
mod error;
mod extract;
mod games;
mod history;
mod history_routes;
mod host;
mod journal;
mod messages;
mod people;
mod retries;
mod rooms;
mod routes;
mod store;
mod studies;
mod tables;
mod timeline;
pub mod token;
mod untrusted;
mod usual_values;
mod visitors;
pub mod websocket;
mod work;

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use quadrille_core::registry::Registry;
use quadrille_core::{Error, Result};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use access::{AccessPolicy, PublicUrl};
pub use app::{App, Owner, packet};
pub use assets::Assets;
use bots::Bots;
use cache::Cache;
pub use error::{ApiError, ApiResult};
pub use extract::{Body, Caller, Shared};
pub use games::MAX_RULES_MESSAGE_BYTES;
use journal::SharedJournal;
pub use messages::RuleText;
#[cfg(feature = "testing")]
pub use rooms::fuzzing::run_session;
use store::Store;
pub use store::back_up;
pub use visitors::{Rate, Visitor};
pub use work::StopOnDrop;

/// The limit on any message, except a saved game that is being loaded.
const MAX_MESSAGE_BYTES: usize = 128 << 10;
/// Rooms and tables each have this limit.
const MAX_GAMES_IN_MEMORY: usize = 20_000;
const MAX_VISITORS: usize = 50_000;
/// How long requests in progress have to finish, once the server is told to stop.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(3);
const STOP_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The state that all requests share.
pub struct Server {
    registry: Registry,
    apps: Vec<App>,
    pub assets: Assets,
    pub store: Store,
    bots: Bots,
    lab: studies::Lab,
    host_token: String,
    access: AccessPolicy,
    /// They are set once the server runs.
    addresses: OnceLock<Addresses>,
    answers: retries::Answers,
    allowance: NonZero<u32>,
    untrusted_threads: Arc<untrusted::Threads>,
    pacer: work::Pacer,
    visitors: Cache<IpAddr, Visitor>,
    /// The visitor to which the server's own background work is charged.
    internal_visitor: Arc<Visitor>,
    rooms: Cache<String, rooms::LiveRoom>,
    tables: Cache<String, SharedJournal<tables::Table>>,
    pub stopping: CancellationToken,
    /// The connections and sockets that a clean stop waits for.
    tasks: TaskTracker,
}

struct Addresses {
    bound: SocketAddr,
    /// The origins by which other machines reach the server.
    network: Vec<String>,
}

impl Server {
    /// Opens the database in the folder `data`, making or upgrading it if need be.
    ///
    /// Each visitor's limits are multiplied by `allowance`.
    pub fn open(
        registry: Registry,
        apps: Vec<App>,
        assets: Assets,
        data: &Path,
        access: AccessPolicy,
        allowance: NonZero<u32>,
        visitors_may_study: bool,
    ) -> Result<Self> {
        let untrusted_threads = untrusted::Threads::new();
        Ok(Self {
            store: Store::open(data, &apps)?,
            apps,
            assets,
            bots: Bots::new()?,
            lab: studies::Lab::open(data, &registry, visitors_may_study)?,
            host_token: host::token_in(data)?,
            registry,
            access,
            addresses: OnceLock::new(),
            answers: retries::Answers::default(),
            allowance,
            visitors: Cache::new(MAX_VISITORS),
            internal_visitor: Arc::new(Visitor::new(allowance, Arc::clone(&untrusted_threads))),
            untrusted_threads,
            pacer: work::Pacer::new(),
            rooms: Cache::new(MAX_GAMES_IN_MEMORY),
            tables: Cache::new(MAX_GAMES_IN_MEMORY),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        })
    }

    /// The token that gives access to the lab, and to the host's own games.
    pub fn host_token(&self) -> &str {
        &self.host_token
    }

    /// Serves until `stop` is set, or with none until SIGINT or SIGTERM. It calls `ready` once it is listening and can
    /// be stopped.
    ///
    /// `network` has the origins by which other machines reach it, for the app to put in links.
    pub fn run(
        self,
        listener: TcpListener,
        network: Vec<String>,
        stop: Option<&AtomicBool>,
        ready: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let failed = |error| Error::system(format!("the server failed: {error}"));
        let bound = listener.local_addr().map_err(failed)?;
        self.addresses.get_or_init(|| Addresses { bound, network });
        let (server, capacity) = (Arc::new(self), accept::capacity());
        let runtime = tokio::runtime::Runtime::new().map_err(failed)?;
        runtime.block_on(async {
            let listener = accept::listen(listener).map_err(failed)?;
            let signal = stop.is_none().then(stop_signal).transpose().map_err(failed)?;
            let stopped = async {
                match signal {
                    Some(signal) => signal.await,
                    None => {
                        while stop.is_some_and(|stop| !stop.load(Ordering::Relaxed)) {
                            tokio::time::sleep(STOP_POLL_INTERVAL).await;
                        }
                    }
                }
            };
            ready()?;
            tracing::info!(version = env!("CARGO_PKG_VERSION"), connections = capacity, "serving");
            tokio::select! {
                () = accept::serve(&server, listener, routes::router(Arc::clone(&server)), capacity) => {}
                () = background::run(&server) => {}
                () = stopped => {}
            }
            server.stopping.cancel();
            server.lab.cancel(None);
            server.tasks.close();
            let _ = tokio::time::timeout(SHUTDOWN_GRACE, server.tasks.wait()).await;
            Ok::<_, Error>(())
        })?;
        runtime.shutdown_timeout(SHUTDOWN_GRACE);
        // Every acknowledged move is already on disk. Only the uptime, which players' clocks use, may be behind.
        let _ = server.store.save_uptime();
        drop(server);
        tracing::info!("stopped");
        Ok(())
    }

    fn new_visitor(&self) -> Visitor {
        Visitor::new(self.allowance, Arc::clone(&self.untrusted_threads))
    }

    fn visitor(&self, address: IpAddr) -> ApiResult<Arc<Visitor>> {
        self.visitors.get_or(visitors::network_of(address), || self.new_visitor()).ok_or_else(ApiError::busy)
    }
}

/// Locks a mutex, ignoring poisoning: a panic never leaves the data behind these locks half updated.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
