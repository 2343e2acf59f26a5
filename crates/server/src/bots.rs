//! Runs the server's bots, with limits on their cores, time and memory.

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

use super::error::{ApiError, ApiResult};
use super::untrusted::{self, Trust, UntrustedWorker};
use super::visitors::Visitor;
use super::work::{BOT_PRIORITY, ThreadPriority};
use super::{Server, StopOnDrop};

/// After this long a bot plays the best turn that it has found, whatever its budget.
const MAX_TURN_TIME: Duration = Duration::from_secs(10);
/// The shorter limit that applies while another bot is waiting to think.
const MAX_CONTENDED_TURN_TIME: Duration = Duration::from_secs(1);
const MAX_MEMORY_BYTES: usize = 16_000_000;
/// The limit for a bot that has the server to itself, and so uses every core.
const MAX_MEMORY_BYTES_ALONE: usize = 64_000_000;
/// With at most this many connections (a few browsers' worth), no core needs to be kept free for requests.
const MAX_QUIET_CONNECTIONS: usize = 32;
const MAX_BOT_BYTES: usize = 200;

/// The bots' scheduler. One core is kept for requests, and each other core runs one bot at a time. Bots queue for a
/// permit from their visitor, and then for a core.
pub(super) struct Bots {
    /// A separate pool, since a thread that has lowered its priority may not raise it again.
    threads: ThreadPool,
    cores: Arc<Semaphore>,
    waiting: AtomicUsize,
    all_cores: usize,
}

/// A bot's turn, as a game whose log holds only that turn, and the bot's remark about it.
pub struct BotTurn {
    pub turn: Match,
    pub(super) remark: Option<&'static str>,
}

impl Bots {
    pub(super) fn new() -> Result<Self> {
        let all_cores = std::thread::available_parallelism().map_or(1, usize::from);
        let cores = (all_cores - 1).max(1);
        let threads = ThreadPoolBuilder::new().num_threads(cores).thread_name(|_| "bot".to_owned());
        // Without a handler, a bot's panic would end the process. With one, its turn fails.
        let threads = threads.start_handler(|_| ThreadPriority::own().set(BOT_PRIORITY)).panic_handler(drop).build();
        let threads = threads.map_err(|error| Error::system(format!("cannot start the bots' threads: {error}")))?;
        Ok(Self { threads, cores: Arc::new(Semaphore::new(cores)), waiting: AtomicUsize::new(0), all_cores })
    }

    /// Runs `work` on a bot thread. Dropping this future tells the work to stop.
    async fn think<T: Send + 'static>(
        &self,
        visitor: &Visitor,
        is_quiet: bool,
        work: impl FnOnce(&mut Thinking) -> Result<T> + Send + 'static,
    ) -> ApiResult<T> {
        let permits = {
            let _waiting = CountGuard::new(&self.waiting);
            (Arc::clone(&visitor.bots).acquire_owned().await, Arc::clone(&self.cores).acquire_owned().await)
        };
        let stop = StopOnDrop::default();
        let mut thinking = hurried_thinking(&stop);
        // A bot that uses every core still holds one permit, so a later bot shares the cores instead of waiting.
        let is_alone = self.cores.available_permits() + 1 == self.threads.current_num_threads();
        (thinking.threads, thinking.memory) = match is_quiet && is_alone && self.waiting.load(Ordering::Relaxed) == 0 {
            true => (self.all_cores, MAX_MEMORY_BYTES_ALONE),
            false => (1, MAX_MEMORY_BYTES),
        };
        let (sender, mut receiver) = oneshot::channel();
        self.threads.spawn(move || {
            let result = work(&mut thinking);
            drop(permits);
            drop(sender.send(result));
        });

        let began = Instant::now();
        loop {
            if let Ok(result) = timeout(Duration::from_millis(50), &mut receiver).await {
                return Ok(result.map_err(|_| Error::system("the bot failed"))??);
            }
            let is_contended = self.waiting.load(Ordering::Relaxed) > 0;
            if began.elapsed() >= if is_contended { MAX_CONTENDED_TURN_TIME } else { MAX_TURN_TIME } {
                stop.set();
            }
        }
    }
}

fn hurried_thinking(stop: &StopOnDrop) -> Thinking {
    let mut thinking = Thinking::stoppable(Rng::new(rand::random()), stop.flag());
    thinking.is_hurried = true;
    thinking
}

/// One move of a visitor's rules could overrun the time limit by seconds, so such a bot takes no core from the pool.
async fn think_apart<T: Send + 'static>(
    visitor: &Arc<Visitor>,
    work: impl FnOnce(&mut Thinking) -> Result<T> + Send + 'static,
) -> ApiResult<T> {
    let (worker, stop) = (UntrustedWorker::new(visitor, &visitor.untrusted_bots).await, StopOnDrop::default());
    let mut thinking = hurried_thinking(&stop);
    (thinking.threads, thinking.memory) = (1, MAX_MEMORY_BYTES);
    let mut thought = std::pin::pin!(worker.run(MAX_TURN_TIME + untrusted::MAX_TIME, move || Ok(work(&mut thinking)?)));
    if let Ok(result) = timeout(MAX_TURN_TIME, &mut thought).await {
        return result;
    }
    stop.set();
    thought.await
}

impl Server {
    /// Runs a bot's work within the limits on bots. It fails if the server is stopping.
    pub(super) async fn think<T: Send + 'static>(
        &self,
        visitor: &Arc<Visitor>,
        trust: Trust,
        work: impl FnOnce(&mut Thinking) -> Result<T> + Send + 'static,
    ) -> ApiResult<T> {
        let thinking = async {
            match trust {
                Trust::Trusted => self.bots.think(visitor, self.tasks.len() <= MAX_QUIET_CONNECTIONS, work).await,
                Trust::Untrusted => think_apart(visitor, work).await,
            }
        };
        self.stopping.run_until_cancelled(thinking).await.ok_or_else(ApiError::stopping)?
    }

    /// Lets `bot` play the turn of the seat to move.
    pub async fn play_turn(&self, visitor: &Arc<Visitor>, bot: String, mut game: Match) -> ApiResult<BotTurn> {
        let trust = self.trust_in(game.game());
        let play = move |thinking: &mut Thinking| {
            game.let_play_turn(&mut game.position().player(&bot)?, thinking, &mut SecureRandom)?;
            Ok(BotTurn { turn: game, remark: thinking.remark })
        };
        self.think(visitor, trust, play).await
    }
}

/// Returns a checked bot, or `None` for a person, for each seat. The last player given fills any remaining seats.
pub(super) fn seat_players(position: &Position, given: &[Option<String>]) -> Result<Vec<Option<String>>> {
    let seated = position.seat_names().iter().enumerate().map(|(seat, name)| {
        let player = given.get(seat).or(given.last()).cloned().flatten();
        player.as_deref().map(|bot| check_bot(position, bot)).transpose().map_err(|error| error.at(name))?;
        Ok(player)
    });
    seated.collect()
}

/// Accepts only the registry's own bots, none of which starts a program or opens a file.
pub(super) fn check_bot(position: &Position, bot: &str) -> Result<()> {
    if bot.len() > MAX_BOT_BYTES {
        refuse!("a bot's name and options are over the limit of {MAX_BOT_BYTES} bytes");
    }
    position.check_player(bot)
}

/// Adds one to a counter until it is dropped.
struct CountGuard<'a>(&'a AtomicUsize);

impl<'a> CountGuard<'a> {
    fn new(count: &'a AtomicUsize) -> Self {
        count.fetch_add(1, Ordering::Relaxed);
        Self(count)
    }
}

impl Drop for CountGuard<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
