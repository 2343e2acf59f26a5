//! Proving who wins a game of two, without chance or secrets.
//!
//! It asks of each seat in turn whether that seat can force a win (`worker`). A game in which neither can is a draw,
//! even if it would never end. A turn must end, though: going round in circles within one does not hold a draw.
//!
//! The work comes in rounds that double. Each looks for a short win first, since a search to the end of a long game
//! would miss it. Each may also have a better guide to the order of moves. The table lasts through them all.

mod line;
#[cfg(any(test, feature = "testing"))]
pub(crate) mod plain;
mod table;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub use table::Key;
pub use worker::Guide;

use super::{Budget, Meter, Search, Thinking};
use crate::game::{Random, Rng, Seat, Turn};
use crate::{Error, Result, refuse};
use table::Table;
use worker::Worker;

const FIRST_ROUND: u64 = 1 << 16;
const TRIAL_WORK: u64 = 500_000;
const MIN_TIME_FOR_A_TRIAL: Duration = Duration::from_secs(2);
/// Positions in a millisecond, at the very most, and the bytes of the table that each could use.
const WORK_PER_MS: u64 = 40_000;
const BYTES_PER_POSITION: u64 = 2;
/// A line is followed for one move for each so many bytes of memory, and a move takes at most this much of the stack.
const BYTES_PER_PLY: usize = 8192;
const STACK_PER_PLY: usize = 2048;
const PLIES: std::ops::RangeInclusive<usize> = 400..=100_000;
/// What it takes to remember a position that is not yet in the table.
const BYTES_PER_REMEMBERED: usize = 128;
/// Random games show whether there are dice, and whether the game is long.
const RANDOM_GAMES: usize = 8;
const LONG_GAME: usize = 60;

/// The result of perfect play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Value {
    /// This seat can force a win.
    Win(Seat),
    /// Neither can.
    Draw,
}

/// What [`Position::solve`](crate::registry::Position::solve) found.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result, if it is proved.
    pub value: Option<Value>,
    /// Where it is not, a seat that is proved to have no forced win.
    pub cannot_win: Option<Seat>,
    /// Moves that keep that result at every step.
    pub line: Vec<String>,
    /// Whether the line reaches the end of the game.
    pub ends: bool,
    /// Whether it stops where play starts to go round in circles. If it does neither, it was too costly to follow.
    pub repeats: bool,
    /// The positions that were looked at.
    pub positions: u64,
    /// How many turns and reflections of the board were proved to change nothing, the identity among them.
    pub symmetries: usize,
    /// The moves that the proof leaves out, in a game that has too many to list.
    pub left_out: Option<&'static str>,
}

impl Value {
    /// The winner, or `None` for a draw.
    pub fn winner(self) -> Option<Seat> {
        if let Self::Win(seat) = self { Some(seat) } else { None }
    }

    /// A seat's share of the win.
    pub fn share(self, seat: Seat) -> f32 {
        self.winner().map_or(0.5, |winner| (winner == seat).into())
    }
}

/// The answer to whether the attacker can force a win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Verdict {
    /// By either seat.
    Won(Seat),
    NoWin,
    Unknown,
}

struct Shared {
    table: Table,
    /// Keys of positions that some thread is searching.
    busy: Box<[AtomicU64]>,
    has_helpers: bool,
    is_done: AtomicBool,
    positions: Arc<AtomicU64>,
    max_ply: usize,
    max_remembered: usize,
    is_long: bool,
    wants_line: bool,
    solution: Mutex<Solution>,
}

/// Says why the solver cannot take a position, if it cannot. Otherwise it gives the length of a random game.
pub(crate) fn check<G: Search>(game: &G, state: &G::State) -> Result<usize> {
    let seats = game.seat_names().len();
    if seats != 2 {
        refuse!("only a game of two players can be solved, and this has {seats}");
    } else if game.has_secrets() {
        refuse!("a game with secrets cannot be solved");
    }
    let (mut rng, mut made) = (Rng::new(0), 0);
    let most = (2 * LONG_GAME).min(game.moves_between_clock_readings().div_ceil(RANDOM_GAMES));
    for _ in 0..RANDOM_GAMES {
        let (mut state, last) = (state.clone(), made + most);
        while made < last && game.turn(&state).seat().is_some() {
            let mv = game.random_move(&state, &mut rng);
            game.apply(&mut state, mv);
            made += 1;
        }
        if game.turn(&state) == Turn::Chance {
            refuse!("a game cannot be solved while chance still has a part in it");
        }
    }
    Ok(made / RANDOM_GAMES)
}

pub(crate) fn solve<G: Search>(
    game: &G,
    state: &G::State,
    budget: Budget,
    wants_line: bool,
    thinking: &mut Thinking,
) -> Result<Solution> {
    game.prepare();
    let (is_long, cost) = (check(game, state)? > LONG_GAME, game.work_per_position());
    let in_positions = |budget| if let Budget::Sims(work) = budget { Budget::Sims(work / cost) } else { budget };
    let meter = in_positions(budget).start(thinking);
    // A large table takes longer to set up than a small game takes to solve.
    let is_large = matches!(budget, Budget::Time(time) if time >= MIN_TIME_FOR_A_TRIAL);
    let trial = is_large.then(|| in_positions(Budget::Sims(TRIAL_WORK)).start(thinking));
    let mut solution = Solution::default();
    for meter in trial.into_iter().chain([meter]) {
        if solution.value.is_none() {
            let (found, earlier) = (search(game, state, meter, (is_long, wants_line), thinking)?, solution.positions);
            thinking.simulations += found.positions * cost;
            solution = Solution { positions: earlier + found.positions, ..found };
        }
    }
    Ok(solution)
}

fn search<G: Search>(
    game: &G,
    state: &G::State,
    meter: Meter,
    (is_long, wants_line): (bool, bool),
    thinking: &mut Thinking,
) -> Result<Solution> {
    let solution = Solution { symmetries: game.symmetries(), left_out: game.unlisted_moves(), ..Solution::default() };
    if game.turn(state) == Turn::Over {
        let value = game.winners(state).sole().map_or(Value::Draw, Value::Win);
        return Ok(Solution { value: Some(value), ends: true, ..solution });
    }
    // A quarter of the memory is for the threads' own use.
    let (threads, before) = (meter.threads(thinking), thinking.progress.load(Relaxed));
    let (own, wanted) =
        (thinking.memory / 4 / threads, meter.whole_work(WORK_PER_MS).saturating_mul(BYTES_PER_POSITION));
    let bytes = wanted.saturating_mul(threads as u64).min((thinking.memory / 4 * 3) as u64) as usize;
    let shared = Shared {
        table: Table::new(bytes)
            .ok_or_else(|| Error::input(format!("the system cannot spare {} MB for the solver", bytes / 1_000_000)))?,
        busy: (0..256 * threads).map(|_| AtomicU64::new(0)).collect(),
        has_helpers: threads > 1,
        is_done: AtomicBool::new(false),
        positions: Arc::clone(&thinking.progress),
        max_ply: (own / 2 / BYTES_PER_PLY).clamp(*PLIES.start(), *PLIES.end()),
        max_remembered: (own / 2 / BYTES_PER_REMEMBERED).max(1000),
        is_long,
        wants_line,
        solution: Mutex::new(solution),
    };
    let started = std::thread::scope(|scope| {
        let start = |_| {
            let mut own = Thinking::stoppable(Rng::new(thinking.rng.bits()), Arc::clone(&thinking.stop));
            (own.simulations, own.memory) = (thinking.simulations, thinking.memory);
            let (shared, thread) =
                (&shared, std::thread::Builder::new().stack_size((shared.max_ply + 256) * STACK_PER_PLY));
            thread.spawn_scoped(scope, move || run_rounds(game, state, shared, &meter, &mut own)).ok()
        };
        (0..threads).filter_map(start).count()
    });
    if started == 0 {
        return Err(Error::system("the system has no thread for the solver"));
    }
    let positions = shared.positions.load(Relaxed) - before;
    Ok(Solution { positions, ..shared.solution.into_inner().unwrap_or_else(PoisonError::into_inner) })
}

/// What one thread has found so far.
#[derive(Default)]
struct Findings {
    /// For each seat, whether it is proved to have no win, and whether a search to the end has failed to tell.
    cannot_win: [bool; 2],
    is_hopeless: [bool; 2],
    /// No win is this short.
    depth: usize,
}

fn run_rounds<G: Search>(game: &G, state: &G::State, shared: &Shared, meter: &Meter, thinking: &mut Thinking) {
    let (mut findings, mut round) = (Findings::default(), FIRST_ROUND.min(meter.whole_work(WORK_PER_MS) / 4 + 1));
    while !meter.is_spent(thinking) && !shared.is_done.load(Relaxed) {
        let (stop, whole) = (Arc::clone(&thinking.stop), meter.whole_work(WORK_PER_MS / 8));
        let is_late = || meter.is_late(&stop) || shared.is_done.load(Relaxed);
        game.with_guide(round.min(whole / 4), &is_late, |guide| {
            let mut worker = Worker::new(game, shared, guide, *meter, thinking);
            let value = findings.run_round(&mut worker, state, shared, meter, round);
            let solution = || shared.solution.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(value) = value.filter(|_| !shared.is_done.swap(true, Relaxed)) {
                let (line, ends, repeats) =
                    if shared.wants_line { line::of(game, &mut worker, state, value) } else { Default::default() };
                let mut solution = solution();
                *solution = Solution { value: Some(value), cannot_win: None, line, ends, repeats, ..*solution };
            } else if let Some(seat) = findings.cannot_win.iter().position(|&cannot| cannot) {
                let mut solution = solution();
                solution.cannot_win = solution.value.is_none().then_some(seat);
            }
        });
        if findings.depth >= table::MAX_DEPTH as usize && findings.open_seats().all(|seat| findings.is_hopeless[seat]) {
            return;
        }
        round = round.saturating_mul(2);
    }
}

impl Findings {
    fn open_seats(&self) -> impl Iterator<Item = Seat> + use<> {
        let cannot_win = self.cannot_win;
        (0..2).filter(move |&seat| !cannot_win[seat])
    }

    fn run_round<G: Search>(
        &mut self,
        worker: &mut Worker<G>,
        state: &G::State,
        shared: &Shared,
        meter: &Meter,
        work: u64,
    ) -> Option<Value> {
        worker.meter = meter.at_most(if shared.is_long { work } else { work / 32 }, worker.thinking);
        'deepening: while self.depth < table::MAX_DEPTH as usize {
            for seat in self.open_seats() {
                let Ok((verdict, _)) = worker.ask(state, 0, seat, Some(self.depth + 1)) else { break 'deepening };
                if let Some(value) = self.note(seat, verdict) {
                    return Some(value);
                }
            }
            self.depth += 1;
        }
        worker.meter = meter.at_most(work, worker.thinking);
        // A win for the favourite would answer both questions.
        let favourite = usize::from(worker.guess(state, 1) > worker.guess(state, 0));
        for seat in [favourite, 1 - favourite] {
            if !self.cannot_win[seat] && !self.is_hopeless[seat] {
                let (verdict, _) = worker.ask(state, 0, seat, None).ok()?;
                self.is_hopeless[seat] = verdict == Verdict::Unknown;
                if let Some(value) = self.note(seat, verdict) {
                    return Some(value);
                }
            }
        }
        None
    }

    fn note(&mut self, attacker: Seat, verdict: Verdict) -> Option<Value> {
        match verdict {
            Verdict::Won(seat) => return Some(Value::Win(seat)),
            Verdict::NoWin => self.cannot_win[attacker] = true,
            Verdict::Unknown => {}
        }
        (self.cannot_win == [true; 2]).then_some(Value::Draw)
    }
}
