//! A studio's socket, and its share of the server. When the socket ends, all that it held is freed.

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

use super::desk::Desk;
use super::messages::{Command, News};

/// The caps on memory, in MB. A studio has the large one unless its visitor or the server has given out all of those.
const LARGE: u32 = 256;
const SMALL: u32 = 16;
const MOST_UNSEEN: u8 = 2;
/// However many commands are waiting, work that is this late comes first.
const OVERDUE: Duration = Duration::from_millis(30);
const PIECE: usize = 256 << 10;

/// The large studios may share half of the usual cap for the machine, and so may the small. Each may take twice its cap.
pub(super) struct Places {
    large: Arc<Semaphore>,
    small: Arc<Semaphore>,
}

impl Places {
    pub(super) fn new() -> Self {
        let half = (Memory::default().bytes() >> 21) as usize;
        let [large, small] = [LARGE, SMALL].map(|cap| Arc::new(Semaphore::new((half / cap as usize).max(1))));
        Self { large, small }
    }

    fn take(&self, visitor: &Visitor) -> ApiResult<(Memory, Vec<OwnedSemaphorePermit>)> {
        let own = visitor.open_engine()?;
        let free = |places: &Arc<Semaphore>| Arc::clone(places).try_acquire_owned().ok();
        Ok(match visitor.enlarge_engine().zip(free(&self.large)) {
            Some((own_large, place)) => (Memory::megabytes(LARGE), vec![own, own_large, place]),
            None => (Memory::megabytes(SMALL), vec![own, free(&self.small).ok_or_else(ApiError::busy)?]),
        })
    }
}

pub(super) async fn connect(
    State(server): Shared,
    Extension(visitor): Caller,
    Extension(places): Extension<Arc<Places>>,
    call: Upgrade,
) -> Response {
    call.accept(async move |mut websocket| {
        let served = server.stopping.run_until_cancelled(serve(&mut websocket, &visitor, &places)).await;
        let end = served.map_or(Closed::Refused(ApiError::stopping()), |Err(end)| end);
        websocket.close(end, |refusal| News::Halted { error: refusal.to_string() }).await;
    })
}

async fn serve(websocket: &mut Socket, visitor: &Visitor, places: &Places) -> std::result::Result<Infallible, Closed> {
    let (memory, _places) = places.take(visitor)?;
    let desk = Arc::new(Mutex::new(visitor.work(move || Ok(Desk::new(memory)?)).await?));
    let (mut studio, mut heartbeat, mut last_turn) =
        (Studio { websocket, visitor, desk, unseen: 0 }, heartbeat(), Instant::now());
    loop {
        let due = locked(&studio.desk).next_work(studio.unseen < MOST_UNSEEN, last_turn);
        tokio::select! {
            biased;
            _ = heartbeat.tick() => studio.websocket.ping().await?,
            message = studio.websocket.receive(), if due.is_none_or(|due| due.elapsed() < OVERDUE) => {
                visitor.wait_for(Rate::Requests).await;
                match message? {
                    Some(Message::Binary(piece)) => locked(&studio.desk).receive(&piece),
                    Some(message) => studio.answer(read(&message.into_data())).await?,
                    None => {}
                }
            }
            () = tokio::time::sleep_until(due.unwrap_or(last_turn).into()), if due.is_some() => {
                studio.take_turn().await?;
                last_turn = Instant::now();
            }
        }
    }
}

struct Studio<'a> {
    websocket: &'a mut Socket,
    visitor: &'a Visitor,
    /// Only one piece of work at a time ever has it.
    desk: Arc<Mutex<Desk>>,
    unseen: u8,
}

impl Studio<'_> {
    async fn at_desk<T: Send + 'static>(&mut self, work: impl FnOnce(&mut Desk) -> T + Send + 'static) -> ApiResult<T> {
        let desk = Arc::clone(&self.desk);
        let (done, is_slowed) = self.visitor.metered(move || work(&mut locked(&desk))).await?;
        locked(&self.desk).is_slowed = is_slowed;
        Ok(done)
    }

    async fn answer(&mut self, command: ApiResult<Command>) -> std::result::Result<(), Closed> {
        let reply = match command {
            Ok(Command::Seen) => {
                self.unseen = self.unseen.saturating_sub(1);
                return Ok(());
            }
            Ok(Command::Look { area, zoom }) => {
                let looked = locked(&self.desk).look(area, zoom);
                return self.tell_any_fault(looked).await;
            }
            Ok(command) => self.at_desk(|desk| desk.obey(command)).await?.map_err(|error| error.to_string()),
            Err(refusal) => Err(refusal.to_string()),
        };
        for piece in reply.iter().flat_map(|reply| reply.file.chunks(PIECE)).collect::<Vec<_>>() {
            self.websocket.send(Message::binary(packet(&News::Piece, piece))).await?;
        }
        self.websocket
            .send_json(&reply.map_or_else(|error| News::Refused { error }, |reply| News::Done { text: reply.text }))
            .await
    }

    /// The run goes on whether or not the page is ready for a shot, so a slow one skips some.
    async fn take_turn(&mut self) -> std::result::Result<(), Closed> {
        let may_shoot = self.unseen < MOST_UNSEEN;
        let (worked, shot) =
            self.at_desk(move |desk| (desk.work(), if may_shoot { desk.shoot() } else { Ok(None) })).await?;
        self.tell_any_fault(worked.and(shot.as_ref().map(drop).map_err(Clone::clone))).await?;
        let Ok(Some(shot)) = shot else { return Ok(()) };
        self.unseen += 1;
        self.websocket.send(Message::binary(shot)).await
    }

    async fn tell_any_fault(&mut self, done: Result<()>) -> std::result::Result<(), Closed> {
        let Err(error) = done else { return Ok(()) };
        self.websocket.send_json(&News::Halted { error: error.to_string() }).await
    }
}
