//! The web server: the app's files, and the games that it plays. `docs/server.md` lists the routes.

mod assets;
mod bots;
mod messages;
mod refusal;
mod routes;
mod store;
mod table;

use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;

use axum::serve::ListenerExt;

use crate::error::{Error, Result};
use crate::registry::Registry;
use bots::Bots;
use store::Store;

/// All that requests share.
pub(crate) struct Server {
    registry: Registry,
    store: Store,
    bots: Bots,
}

impl Server {
    /// Opens the database in the folder `data`, making or upgrading it if need be.
    pub(crate) fn open(registry: Registry, data: &Path) -> Result<Self> {
        Ok(Self { registry, store: Store::open(data)?, bots: Bots::new() })
    }

    /// Serves until the program is told to stop. It calls `ready` once that can be done cleanly.
    pub(crate) fn run(self, listener: TcpListener, ready: impl FnOnce() -> Result<()>) -> Result<()> {
        let failed = |error| Error::system(format!("the server failed: {error}"));
        tokio::runtime::Runtime::new().map_err(failed)?.block_on(async {
            listener.set_nonblocking(true).map_err(failed)?;
            let listener = tokio::net::TcpListener::from_std(listener).map_err(failed)?;
            // Waiting to fill a packet would add tens of milliseconds to a click.
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            let stopped = stop_signal().map_err(failed)?;
            ready()?;
            // Every answered move is already on disk, so there is nothing to wait for.
            tokio::select! {
                served = axum::serve(listener, routes::router(Arc::new(self))) => served.map_err(failed),
                () = stopped => Ok(()),
            }
        })
    }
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
