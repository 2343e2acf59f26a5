//! Taking connections, and turning them away before the process runs out of files.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Server;
use super::refusal::{ApiError, ApiResult};

const MOST_CONNECTIONS: u64 = 20_000;
/// Kept for the database, the runtime and the connections that are being turned away.
const SPARE_FILES: u64 = 64;
const TURNED_AWAY_AT_ONCE: usize = 24;
/// For a request's headers, and so also for an idle connection.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_HEADER_BYTES: usize = 64 << 10;

/// A connection's places. A WebSocket holds on to it.
pub(super) struct Connection {
    pub(super) peer: IpAddr,
    _places: (OwnedSemaphorePermit, Option<OwnedSemaphorePermit>),
}

/// How many connections there are files for, once the limit on them has been raised as far as it goes.
pub(super) fn capacity() -> usize {
    let wanted = MOST_CONNECTIONS + SPARE_FILES;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
    files.saturating_sub(SPARE_FILES).max(1) as usize
}

/// The standard library's queue is too short for all the pages that come back after a restart.
pub(super) fn listen(listener: std::net::TcpListener) -> std::io::Result<TcpListener> {
    socket2::SockRef::from(&listener).listen(4096)?;
    listener.set_nonblocking(true)?;
    TcpListener::from_std(listener)
}

/// Serves until it is dropped.
pub(super) async fn serve(server: &Arc<Server>, listener: TcpListener, router: Router, capacity: usize) {
    let (places, doormen) = (Arc::new(Semaphore::new(capacity)), Arc::new(Semaphore::new(TURNED_AWAY_AT_ONCE)));
    let mut was_full = false;
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The whole machine may be out of files. Those already here play on meanwhile.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let is_full = places.available_permits() == 0;
        if is_full && !was_full {
            tracing::warn!(capacity, "newcomers are being turned away");
        }
        was_full = is_full || (was_full && places.available_permits() < capacity / 10);
        match admit(server, &places, peer.ip()) {
            Ok(connection) => {
                server.tasks.spawn(run_session(Arc::clone(server), stream, connection, router.clone()));
            }
            Err(refusal) => {
                if let Ok(doorman) = Arc::clone(&doormen).try_acquire_owned() {
                    tokio::spawn(turn_away(stream, refusal, doorman));
                }
            }
        }
    }
}

fn admit(server: &Server, places: &Arc<Semaphore>, peer: IpAddr) -> ApiResult<Connection> {
    let place = Arc::clone(places).try_acquire_owned().map_err(|_| ApiError::busy())?;
    let own = (!server.gate.is_proxy(peer)).then(|| server.visitor(peer)?.open_connection()).transpose()?;
    Ok(Connection { peer, _places: (place, own) })
}

async fn run_session(server: Arc<Server>, stream: TcpStream, connection: Connection, router: Router) {
    // Waiting to fill a packet would add tens of milliseconds to a click.
    let _ = stream.set_nodelay(true);
    let (connection, router) = (Arc::new(connection), TowerToHyperService::new(router));
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(Arc::clone(&connection));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_HEADER_BYTES);
    let mut conversation = std::pin::pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if server.stopping.run_until_cancelled(&mut conversation).await.is_none() {
        conversation.as_mut().graceful_shutdown();
        let _ = conversation.await;
    }
}

async fn turn_away(mut stream: TcpStream, refusal: ApiError, _doorman: OwnedSemaphorePermit) {
    let body = serde_json::json!(refusal.failure()).to_string();
    let headers = "content-type: application/json\r\nretry-after: 5\r\nconnection: close";
    let reply = format!("HTTP/1.1 {}\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", refusal.status(), body.len());
    // Closing with the request unread would reset the connection, and the reply could be lost.
    let farewell = async {
        stream.write_all(reply.as_bytes()).await?;
        stream.shutdown().await?;
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(Duration::from_secs(1), farewell).await;
}
