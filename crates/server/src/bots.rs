//! Keeping the server's bots within their share of the machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use quadrille_core::game::{Rng, SecureRandom};
use quadrille_core::registry::{Match, Position};
use quadrille_core::search::Thinking;
use quadrille_core::{Error, Result, refuse};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{Instant, timeout};

use super::refusal::{ApiError, ApiResult};
use super::visitors::Visitor;
use super::{Server, StopOnDrop};

/// Whatever its budget, a bot then settles for the best turn that it has found.
const LONGEST_TURN: Duration = Duration::from_secs(10);
/// The same, while another bot is waiting to think.
const HURRIED_TURN: Duration = Duration::from_secs(1);
const MEMORY: usize = 16_000_000;
/// For a bot that has the server to itself, and thinks on every core.
const MEMORY_ALONE: usize = 64_000_000;
/// With no more connections than a few browsers make, nobody needs a core kept free.
const FEW_CONNECTIONS: usize = 32;
const MAX_BOT_BYTES: usize = 200;

/// One core is left to people. One bot thinks on each of the others, and one for each visitor. The rest wait in order.
pub(super) struct Bots {
    /// Their own, since a thread that has lowered its priority may not raise it again.
    threads: ThreadPool,
    cores: Arc<Semaphore>,
    waiting: AtomicUsize,
    all_cores: usize,
}

/// A bot's turn: the game with only that turn in its log, and what the bot said of it.
pub(super) struct Thought {
    pub(super) turn: Match,
    pub(super) remark: Option<&'static str>,
}

impl Bots {
    pub(super) fn new() -> Result<Self> {
        let all_cores = std::thread::available_parallelism().map_or(1, usize::from);
        let cores = (all_cores - 1).max(1);
        let threads = ThreadPoolBuilder::new().num_threads(cores).thread_name(|_| "bot".to_owned());
        // Without a handler, a bot's panic would end the process. With one, its turn fails.
        let threads = threads.start_handler(|_| give_way_to_people()).panic_handler(drop).build();
        let threads = threads.map_err(|error| Error::system(format!("cannot start the bots' threads: {error}")))?;
        Ok(Self { threads, cores: Arc::new(Semaphore::new(cores)), waiting: AtomicUsize::new(0), all_cores })
    }

    /// Does `work` on a bot's thread. It is told to stop if this is dropped.
    async fn think<T: Send + 'static>(
        &self,
        visitor: &Visitor,
        is_quiet: bool,
        work: impl FnOnce(&mut Thinking) -> Result<T> + Send + 'static,
    ) -> ApiResult<T> {
        let places = {
            let _waiting = Counted::among(&self.waiting);
            (Arc::clone(&visitor.bots).acquire_owned().await, Arc::clone(&self.cores).acquire_owned().await)
        };
        let stop = StopOnDrop::default();
        let mut thinking = Thinking::stoppable(Rng::new(rand::random()), stop.flag());
        // It holds no more places for that: a bot that comes later shares the cores, rather than waiting.
        let is_alone = self.cores.available_permits() + 1 == self.threads.current_num_threads();
        (thinking.threads, thinking.memory) = match is_quiet && is_alone && self.waiting.load(Ordering::Relaxed) == 0 {
            true => (self.all_cores, MEMORY_ALONE),
            false => (1, MEMORY),
        };
        let (sender, mut thought) = oneshot::channel();
        self.threads.spawn(move || {
            let result = work(&mut thinking);
            drop(places);
            drop(sender.send(result));
        });

        let began = Instant::now();
        loop {
            if let Ok(thought) = timeout(Duration::from_millis(50), &mut thought).await {
                return Ok(thought.map_err(|_| Error::system("the bot failed"))??);
            }
            if began.elapsed() >= if self.waiting.load(Ordering::Relaxed) > 0 { HURRIED_TURN } else { LONGEST_TURN } {
                stop.set();
            }
        }
    }
}

impl Server {
    /// Gives a bot's work its share of the machine.
    pub(super) async fn think<T: Send + 'static>(
        &self,
        visitor: &Visitor,
        work: impl FnOnce(&mut Thinking) -> Result<T> + Send + 'static,
    ) -> ApiResult<T> {
        let thought = self.bots.think(visitor, self.tasks.len() <= FEW_CONNECTIONS, work);
        self.stopping.run_until_cancelled(thought).await.ok_or_else(ApiError::stopping)?
    }

    /// Lets `bot` play the turn of the seat to move.
    pub(super) async fn play_turn(&self, visitor: &Visitor, bot: String, mut game: Match) -> ApiResult<Thought> {
        let play = move |thinking: &mut Thinking| {
            game.let_play_turn(&mut game.position().player(&bot)?, thinking, &mut SecureRandom)?;
            Ok(Thought { turn: game, remark: thinking.remark })
        };
        self.think(visitor, play).await
    }
}

/// A bot or a person for each seat. The last one given fills any seats that are left.
pub(super) fn seat_players(position: &Position, given: &[Option<String>]) -> Result<Vec<Option<String>>> {
    let seated = position.seat_names().iter().enumerate().map(|(seat, name)| {
        let player = given.get(seat).or(given.last()).cloned().flatten();
        player.as_deref().map(|bot| check_bot(position, bot)).transpose().map_err(|error| error.at(name))?;
        Ok(player)
    });
    seated.collect()
}

/// Only the registry's own bots are known here, and none of them starts a program or opens a file.
pub(super) fn check_bot(position: &Position, bot: &str) -> Result<()> {
    if bot.len() > MAX_BOT_BYTES {
        refuse!("a bot's name and options are over the limit of {MAX_BOT_BYTES} bytes");
    }
    position.player(bot).map(drop)
}

/// Only on Linux is this priority the thread's own, and not the whole process's.
pub(super) fn give_way_to_people() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, 19);
}

struct Counted<'a>(&'a AtomicUsize);

impl<'a> Counted<'a> {
    fn among(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, Ordering::Relaxed);
        Self(count)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
