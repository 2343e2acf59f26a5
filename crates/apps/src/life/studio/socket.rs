//! A studio's WebSocket, and its share of the server's memory. Everything is freed when the socket closes.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::Message;
use axum::response::Response;
use quadrille_core::Result;
use quadrille_life::Memory;
use quadrille_server::websocket::{Closed, Socket, Upgrade, heartbeat, read};
use quadrille_server::{ApiError, ApiResult, Caller, Rate, Shared, Visitor, locked, packet};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::messages::{Command, ServerMessage};
use super::session::Session;

/// The two memory caps. A session gets the large one unless its visitor or the server has no large permit left.
const LARGE_CAP_MB: u32 = 256;
const SMALL_CAP_MB: u32 = 16;
const MAX_UNACKNOWLEDGED: u8 = 2;
/// Work that is this late runs first, however many commands are waiting.
const OVERDUE: Duration = Duration::from_millis(30);
const PIECE_BYTES: usize = 256 << 10;

/// Permits for sessions. The caps of the large sessions may add up to half of the machine's default cap, and so may
/// those of the small ones. A session may use twice its cap.
pub(crate) struct MemoryPermits {
    large: Arc<Semaphore>,
    small: Arc<Semaphore>,
}

impl MemoryPermits {
    pub(crate) fn new() -> Self {
        let half = (Memory::default().bytes() >> 21) as usize;
        let [large, small] =
            [LARGE_CAP_MB, SMALL_CAP_MB].map(|cap| Arc::new(Semaphore::new((half / cap as usize).max(1))));
        Self { large, small }
    }

    fn acquire(&self, visitor: &Visitor) -> ApiResult<(Memory, Vec<OwnedSemaphorePermit>)> {
        let own = visitor.open_engine()?;
        let free = |semaphore: &Arc<Semaphore>| Arc::clone(semaphore).try_acquire_owned().ok();
        Ok(match visitor.enlarge_engine().zip(free(&self.large)) {
            Some((own_large, permit)) => (Memory::megabytes(LARGE_CAP_MB), vec![own, own_large, permit]),
            None => (Memory::megabytes(SMALL_CAP_MB), vec![own, free(&self.small).ok_or_else(ApiError::busy)?]),
        })
    }
}

pub(crate) async fn connect(
    State(server): Shared,
    Extension(visitor): Caller,
    Extension(permits): Extension<Arc<MemoryPermits>>,
    upgrade: Upgrade,
) -> Response {
    upgrade.accept(async move |mut websocket| {
        let served = server.stopping.run_until_cancelled(serve(&mut websocket, &visitor, &permits)).await;
        let end = served.map_or(Closed::Refused(ApiError::stopping()), |Err(end)| end);
        websocket.close(end, |refusal| ServerMessage::Halted { error: refusal.to_string() }).await;
    })
}

async fn serve(
    websocket: &mut Socket,
    visitor: &Visitor,
    permits: &MemoryPermits,
) -> std::result::Result<Infallible, Closed> {
    let (memory, _permits) = permits.acquire(visitor)?;
    let session = Arc::new(Mutex::new(visitor.work(move || Ok(Session::new(memory)?)).await?));
    let (mut connection, mut heartbeat, mut last_slice) =
        (Connection { websocket, visitor, session, unacknowledged: 0 }, heartbeat(), Instant::now());
    loop {
        let due = locked(&connection.session).next_work(connection.unacknowledged < MAX_UNACKNOWLEDGED, last_slice);
        tokio::select! {
            biased;
            _ = heartbeat.tick() => connection.websocket.ping().await?,
            message = connection.websocket.receive(), if due.is_none_or(|due| due.elapsed() < OVERDUE) => {
                visitor.wait_for(Rate::Requests).await;
                match message? {
                    Some(Message::Binary(piece)) => locked(&connection.session).receive(&piece),
                    Some(message) => connection.answer(read(&message.into_data())).await?,
                    None => {}
                }
            }
            () = tokio::time::sleep_until(due.unwrap_or(last_slice).into()), if due.is_some() => {
                connection.run_slice().await?;
                last_slice = Instant::now();
            }
        }
    }
}

struct Connection<'a> {
    websocket: &'a mut Socket,
    visitor: &'a Visitor,
    /// The lock is never contended, since only one task uses the session at a time.
    session: Arc<Mutex<Session>>,
    unacknowledged: u8,
}

impl Connection<'_> {
    async fn with_session<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Session) -> T + Send + 'static,
    ) -> ApiResult<T> {
        let session = Arc::clone(&self.session);
        let (done, is_slowed) = self.visitor.metered(move || work(&mut locked(&session))).await?;
        locked(&self.session).is_slowed = is_slowed;
        Ok(done)
    }

    async fn answer(&mut self, command: ApiResult<Command>) -> std::result::Result<(), Closed> {
        let reply = match command {
            Ok(Command::Seen) => {
                self.unacknowledged = self.unacknowledged.saturating_sub(1);
                return Ok(());
            }
            Ok(Command::Look { area, zoom }) => {
                let looked = locked(&self.session).look(area, zoom);
                return self.report_any_error(looked).await;
            }
            Ok(command) => {
                self.with_session(|session| session.execute(command)).await?.map_err(|error| error.to_string())
            }
            Err(refusal) => Err(refusal.to_string()),
        };
        for piece in reply.iter().flat_map(|reply| reply.file.chunks(PIECE_BYTES)).collect::<Vec<_>>() {
            self.websocket.send(Message::binary(packet(&ServerMessage::Piece, piece))).await?;
        }
        self.websocket
            .send_json(&reply.map_or_else(
                |error| ServerMessage::Refused { error },
                |reply| ServerMessage::Done { text: reply.text, draft: reply.draft, objects: reply.objects },
            ))
            .await
    }

    /// Runs one slice, and sends a snapshot if the page is ready. The run never waits, so a slow page skips snapshots.
    async fn run_slice(&mut self) -> std::result::Result<(), Closed> {
        let may_send = self.unacknowledged < MAX_UNACKNOWLEDGED;
        let (worked, snapshot) = self
            .with_session(move |session| (session.work(), if may_send { session.snapshot() } else { Ok(None) }))
            .await?;
        self.report_any_error(worked.and(snapshot.as_ref().map(drop).map_err(Clone::clone))).await?;
        let Ok(Some(snapshot)) = snapshot else { return Ok(()) };
        self.unacknowledged += 1;
        self.websocket.send(Message::binary(snapshot)).await
    }

    async fn report_any_error(&mut self, done: Result<()>) -> std::result::Result<(), Closed> {
        let Err(error) = done else { return Ok(()) };
        self.websocket.send_json(&ServerMessage::Halted { error: error.to_string() }).await
    }
}
