//! Accepts connections, and rejects new ones before the process runs out of file descriptors.

use std::net::{IpAddr, SocketAddr};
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
use super::error::{ApiError, ApiResult};

const MAX_CONNECTIONS: u64 = 60_000;
/// File descriptors that are reserved for the database, the runtime and connections that are being rejected.
const SPARE_FILES: u64 = 64;
const MAX_CONCURRENT_REJECTIONS: usize = 24;
/// How long to wait for a request's headers. This also closes idle connections.
const HEADER_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_HEADER_BYTES: usize = 64 << 10;

/// An open connection, with its permits from the server and the visitor. A WebSocket keeps it after the upgrade.
pub(super) struct Connection {
    pub(super) peer: IpAddr,
    /// The server's end.
    pub(super) local: Option<SocketAddr>,
    _permits: (OwnedSemaphorePermit, Option<OwnedSemaphorePermit>),
}

impl Connection {
    /// A proxy or a tunnel on this computer counts too, so this must never grant access to anything.
    pub(super) fn is_from_this_computer(&self) -> bool {
        let peer = self.peer.to_canonical();
        peer.is_loopback() || self.local.is_some_and(|local| local.ip() == peer)
    }
}

/// Raises the limit on open files as far as is needed and allowed, and returns how many connections fit in it.
pub(super) fn capacity() -> usize {
    let wanted = MAX_CONNECTIONS + SPARE_FILES;
    let files = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
    files.saturating_sub(SPARE_FILES).max(1) as usize
}

/// Enlarges the listen backlog, since the default is too small for all the clients that reconnect after a restart.
pub(super) fn listen(listener: std::net::TcpListener) -> std::io::Result<TcpListener> {
    socket2::SockRef::from(&listener).listen(4096)?;
    listener.set_nonblocking(true)?;
    TcpListener::from_std(listener)
}

/// Accepts connections until this future is dropped.
pub(super) async fn serve(server: &Arc<Server>, listener: TcpListener, router: Router, capacity: usize) {
    let (permits, reject_permits) =
        (Arc::new(Semaphore::new(capacity)), Arc::new(Semaphore::new(MAX_CONCURRENT_REJECTIONS)));
    let mut was_full = false;
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The system may be out of file descriptors. Existing connections carry on while this waits.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let is_full = permits.available_permits() == 0;
        if is_full && !was_full {
            tracing::warn!(capacity, "newcomers are being turned away");
        }
        was_full = is_full || (was_full && permits.available_permits() < capacity / 10);
        match admit(server, &permits, &stream, peer.ip()) {
            Ok(connection) => {
                server.tasks.spawn(serve_connection(Arc::clone(server), stream, connection, router.clone()));
            }
            Err(error) => {
                if let Ok(permit) = Arc::clone(&reject_permits).try_acquire_owned() {
                    tokio::spawn(reject(stream, error, permit));
                }
            }
        }
    }
}

fn admit(server: &Server, permits: &Arc<Semaphore>, stream: &TcpStream, peer: IpAddr) -> ApiResult<Connection> {
    let permit = Arc::clone(permits).try_acquire_owned().map_err(|_| ApiError::busy())?;
    let visitor_permit =
        (!server.access.is_proxy(peer)).then(|| server.visitor(peer)?.connection_permit()).transpose()?;
    let local = stream.local_addr().ok().map(|local| SocketAddr::new(local.ip().to_canonical(), local.port()));
    Ok(Connection { peer, local, _permits: (permit, visitor_permit) })
}

async fn serve_connection(server: Arc<Server>, stream: TcpStream, connection: Connection, router: Router) {
    // Nagle's algorithm would add tens of milliseconds to each move.
    let _ = stream.set_nodelay(true);
    let (connection, router) = (Arc::new(connection), TowerToHyperService::new(router));
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(Arc::clone(&connection));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT).max_buf_size(MAX_HEADER_BYTES);
    let mut serving = std::pin::pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if server.stopping.run_until_cancelled(&mut serving).await.is_none() {
        serving.as_mut().graceful_shutdown();
        let _ = serving.await;
    }
}

async fn reject(mut stream: TcpStream, error: ApiError, _permit: OwnedSemaphorePermit) {
    let body = serde_json::json!(error.failure()).to_string();
    let headers = "content-type: application/json\r\nretry-after: 5\r\nconnection: close";
    let reply = format!("HTTP/1.1 {}\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", error.status(), body.len());
    // Closing with the request unread would reset the connection, and the reply could be lost.
    let send_reply = async {
        stream.write_all(reply.as_bytes()).await?;
        stream.shutdown().await?;
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(Duration::from_secs(1), send_reply).await;
}
