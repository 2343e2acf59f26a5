//! An outside engine in one of our games. Quadrille applies the rules, so the engine is only asked for moves.

use std::time::{Duration, Instant};

use quadrille_core::registry::Match;
use quadrille_core::search::Thinking;
use quadrille_core::text::quoted;

use super::clock::{self, Clock};
use super::engine_spec::{EngineSpec, LAG};
use super::process::Process;

const MIN_START_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Engine {
    spec: EngineSpec,
    /// The game's options, and then the engine's own.
    options: Vec<(String, String)>,
    /// The process is started at the engine's first move, and killed if the engine forfeits.
    process: Option<Process>,
    is_in_game: bool,
    pub(crate) late_moves: u64,
}

impl Engine {
    pub(crate) fn new(spec: EngineSpec, game: &Match) -> Self {
        let rules = game.settings().given().map(|(name, value)| (name.to_owned(), value.to_owned()));
        Self {
            options: rules.chain(spec.options.iter().cloned()).collect(),
            spec,
            process: None,
            is_in_game: false,
            late_moves: 0,
        }
    }

    pub(crate) fn has_same_setup(&self, other: &Self) -> bool {
        self.spec.command == other.spec.command && self.options == other.options
    }

    pub(crate) fn reusing_process_of(self, idle: Self) -> Self {
        Self { process: idle.process, ..self }
    }

    /// Its clock at the start of a game.
    pub(crate) fn clock(&self) -> Option<Clock> {
        self.spec.clock
    }

    /// Makes the engine's move, or returns the reason why it forfeits. `clocks` has an entry for each seat.
    pub(crate) fn play(
        &mut self,
        game: &mut Match,
        clocks: &mut [Option<Clock>],
        thinking: &Thinking,
    ) -> Result<(), String> {
        let (timeout, is_cancelled) = (self.spec.timeout, || thinking.must_stop());
        let wait_until_ready = |process: &Process, timeout| {
            process.send("isready");
            process.wait_for("readyok", timeout, is_cancelled)
        };
        let begin = |process: Process| {
            process.send("uginewgame");
            wait_until_ready(&process, timeout.max(MIN_START_TIMEOUT)).map(|_| process)
        };
        let start = || {
            let process =
                Process::start(&self.spec.command).map_err(|error| format!("could not be started: {error}"))?;
            process.send("ugi");
            process.wait_for("ugiok", timeout.max(MIN_START_TIMEOUT), is_cancelled)?;
            self.options.iter().for_each(|(name, value)| process.send(format!("setoption name {name} value {value}")));
            wait_until_ready(&process, timeout.max(MIN_START_TIMEOUT))?;
            begin(process)
        };
        let process = match self.process.take() {
            Some(process) if self.is_in_game => process,
            // A process that died between games is restarted without a forfeit.
            Some(process) => begin(process).or_else(|_| start())?,
            None => start()?,
        };
        self.is_in_game = true;

        let moves: Vec<_> = game.log().iter().map(|entry| entry.text.as_str()).collect();
        process.send(format!("position startpos{}{}", if moves.is_empty() { "" } else { " moves " }, moves.join(" ")));
        wait_until_ready(&process, timeout)?;
        let (seat, asked) = (game.position().turn().seat().unwrap_or_default(), Instant::now());
        process.send(self.spec.go() + &clock::go_arguments(clocks, seat).unwrap_or_default());
        let answer = process.wait_for("bestmove", clocks[seat].map_or(timeout, |clock| clock.left + LAG), is_cancelled);
        let taken = asked.elapsed();
        if let Some(clock) = &mut clocks[seat] {
            if answer.is_err() && taken >= clock.left + LAG {
                return Err(format!(
                    "lost on time: it did not move in the {} ms that it had left",
                    clock.left.as_millis()
                ));
            }
            clock.left = clock.left.saturating_sub(taken) + clock.increment;
        }
        let answer = answer?;
        self.late_moves += u64::from(self.spec.is_late(taken));
        let mv = answer.split_whitespace().next().unwrap_or_default();
        game.advance(mv).map_err(|why| format!("played the illegal move {}: {why}", quoted(mv)))?;
        self.process = Some(process);
        Ok(())
    }
}
