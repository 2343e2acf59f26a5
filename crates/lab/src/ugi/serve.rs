//! One of our bots as an engine.

use std::io::{BufRead, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

use quadrille_core::game::{Record, Rng, Turn};
use quadrille_core::registry::{Match, Player, Registry};
use quadrille_core::search::Thinking;
use quadrille_core::text::{quoted, unknown};
use quadrille_core::{Error, Result};

use super::read_line;
use super::setup::{Board, Limits, Setup};

/// Answers commands until `quit` or their end. `startpos` is `start`, and chance that is not given is drawn from
/// `seed`.
pub fn serve(
    registry: &Registry,
    start: &Match,
    (bot, seed): (&str, u64),
    mut commands: impl BufRead,
    answers: impl Write + Send,
) -> Result<()> {
    start.position().player(bot)?;
    let answers = Mutex::new(answers);
    // Write errors are ignored: if the runner has exited, the commands end too.
    let send = |line: &str| {
        let mut answers = answers.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = writeln!(answers, "{line}").and_then(|()| answers.flush());
    };
    let setup = Setup { registry, start: start.record(), bot: bot.to_owned(), threads: 1, seed, new_games: 0 };
    std::thread::scope(|scope| {
        let mut session = Session {
            setup,
            board: None,
            bot_state: None,
            search: None,
            stop: Arc::default(),
            holding: None,
            games: 0,
            send: &send,
        };
        let ended = loop {
            match read_line(&mut commands, Record::MAX_BYTES) {
                Ok(Some(line)) if line == "quit" => {
                    session.stop.store(true, Ordering::Relaxed);
                    break Ok(());
                }
                Ok(Some(line)) => session.handle(&line, scope),
                Ok(None) => break Ok(()),
                Err(error) => break Err(Error::input(format!("cannot read a command: {error}"))),
            }
        };
        session.finish_search();
        ended
    })
}

/// What the bot keeps between searches.
struct BotState {
    bot: String,
    player: Player,
    /// The game after its last plan. UGI takes one move at a time, and a plan may be a whole turn.
    plan: Option<Match>,
}

struct Session<'scope, 'env> {
    setup: Setup<'env>,
    board: Option<Result<Board>>,
    bot_state: Option<BotState>,
    search: Option<ScopedJoinHandle<'scope, BotState>>,
    stop: Arc<AtomicBool>,
    /// Under `go infinite`, the move is held back until this is dropped.
    holding: Option<Sender<()>>,
    /// The number of games begun. It goes into the bot's seed, so that each game is played differently.
    games: u64,
    send: &'env (dyn Fn(&str) + Sync),
}

impl<'scope, 'env> Session<'scope, 'env> {
    fn handle(&mut self, line: &str, scope: &'scope Scope<'scope, 'env>) {
        let words: Vec<_> = line.split_whitespace().collect();
        let Some((&command, words)) = words.split_first() else { return };
        self.stop.fetch_or(command == "stop", Ordering::Relaxed);
        if command != "isready" {
            self.finish_search();
        }
        if matches!(command, "uginewgame" | "setoption") {
            (self.board, self.bot_state, self.games) = (None, None, self.games + 1);
        }
        self.setup.new_games += u64::from(command == "uginewgame");
        let done = match command {
            "ugi" => self.setup.identify().map(|text| (self.send)(&text)),
            "isready" => {
                (self.send)("readyok");
                Ok(())
            }
            "setoption" => self.setup.set(words),
            "position" => {
                let board = self.setup.position(words, self.board.take().and_then(Result::ok));
                self.board.insert(board).as_ref().map(drop).map_err(Error::clone)
            }
            "query" => self.query(words).map(|answer| (self.send)(&format!("response {answer}"))),
            "go" => self.go(words, scope),
            "stop" | "uginewgame" => Ok(()),
            _ => Err(Error::input(format!("unknown command {}", quoted(command)))),
        };
        if let Err(error) = done {
            report_error(self.send, command, &error);
        }
    }

    fn finish_search(&mut self) {
        if let Some(search) = self.search.take() {
            self.stop.fetch_or(self.holding.take().is_some(), Ordering::Relaxed);
            self.bot_state = search.join().ok();
        }
    }

    fn game(&mut self) -> Result<Match> {
        let board = self
            .board
            .get_or_insert_with(|| self.setup.position(&["startpos"], None))
            .as_ref()
            .map_err(Error::clone)?;
        let mut game = board.game.clone();
        game.settle(&mut board.chance.clone()).map(|()| game)
    }

    fn query(&mut self, words: &[&str]) -> Result<String> {
        let game = self.game()?;
        let position = game.position();
        Ok(match (words.first().copied().unwrap_or_default(), position.turn()) {
            ("p1turn", turn) => (turn == Turn::Seat(0)).to_string(),
            ("gameover", turn) => (turn == Turn::Over).to_string(),
            ("result", Turn::Over) => match position.winners().sole() {
                Some(seat) => format!("p{}win", seat + 1),
                None if position.seat_names().len() == 1 => "p2win".to_owned(),
                None => "draw".to_owned(),
            },
            ("result", _) => "none".to_owned(),
            ("legal", _) => position.legal().join(" "),
            (other, _) => return Err(unknown("query", other, ["p1turn", "gameover", "result", "legal"])),
        })
    }

    fn go(&mut self, words: &[&str], scope: &'scope Scope<'scope, 'env>) -> Result<()> {
        let (mut game, send, began) = (self.game()?, self.send, Instant::now());
        let (Limits { bot, deadline, is_infinite }, ply) = (self.setup.limits(words, &game)?, game.log().len());
        let plan = self.bot_state.as_ref().and_then(|bot_state| bot_state.plan.as_ref());
        let plan = plan.filter(|plan| plan.settings() == game.settings() && plan.log().starts_with(game.log()));
        // Reuse a plan only in the middle of a turn. A request for the turn's first move starts a new search.
        let is_mid_turn = ply.checked_sub(1).is_some_and(|last| game.log()[last].mover == game.position().turn());
        let planned = plan.and_then(|plan| plan.log().get(ply)).filter(|_| is_mid_turn).map(|next| next.text.clone());
        let mut bot_state = match self.bot_state.take().filter(|bot_state| bot_state.bot == bot || planned.is_some()) {
            Some(bot_state) => bot_state,
            None => BotState { player: game.position().player(&bot)?, bot, plan: None },
        };
        let (holding, released) = mpsc::channel();
        (self.stop, self.holding) = (Arc::default(), is_infinite.then_some(holding));
        let mut thinking =
            Thinking::stoppable(Rng::stream(self.setup.seed, &[ply as u64, self.games]), Arc::clone(&self.stop));
        (thinking.threads, thinking.is_hurried) = (self.setup.threads, true);
        let timer = deadline.map(|deadline| stop_after(deadline, Arc::clone(&self.stop), scope));
        self.search = Some(scope.spawn(move || {
            let found = planned.map(Ok).unwrap_or_else(|| {
                game.let_play(&mut bot_state.player, &mut thinking, usize::MAX)?;
                Ok(bot_state.plan.insert(game).log()[ply].text.clone())
            });
            let (nodes, time) = (thinking.simulations, began.elapsed());
            drop(timer);
            let _ = released.recv();
            match found {
                Ok(mv) => {
                    let rate = nodes as f64 / time.as_secs_f64().max(1e-6);
                    send(&format!("info nodes {nodes} time {} nps {rate:.0} pv {mv}\nbestmove {mv}", time.as_millis()));
                }
                Err(error) => report_error(send, "go", &error),
            }
            bot_state
        }));
        Ok(())
    }
}

/// Sets `stop` after `time`, unless the returned sender is dropped first.
fn stop_after<'scope>(time: Duration, stop: Arc<AtomicBool>, scope: &'scope Scope<'scope, '_>) -> Sender<()> {
    let (timer, cancelled) = mpsc::channel();
    scope.spawn(move || {
        stop.fetch_or(cancelled.recv_timeout(time) == Err(RecvTimeoutError::Timeout), Ordering::Relaxed)
    });
    timer
}

/// Reports an error. A runner waits for an answer to `go` or `query`, so those also get `none`.
fn report_error(send: &dyn Fn(&str), command: &str, error: &Error) {
    send(&format!("info string error: {}", error.to_string().replace('\n', " ")));
    match command {
        "go" => send("bestmove none"),
        "query" => send("response none"),
        _ => {}
    }
}
