//! An outside engine in one of our games. We keep the rules, so it is only ever asked for moves.

use std::time::{Duration, Instant};

use quadrille_core::registry::Match;
use quadrille_core::search::Thinking;
use quadrille_core::text::quoted;

use super::clock::{self, Clock};
use super::launch::{LAG, Launch};
use super::process::Process;

const LEAST_TIME_TO_START: Duration = Duration::from_secs(10);

pub(crate) struct Engine {
    launch: Launch,
    /// The game's options, and then the engine's own.
    options: Vec<(String, String)>,
    /// It starts at its first move, and is ended if it forfeits.
    process: Option<Process>,
    is_in_game: bool,
    pub(crate) late_moves: u64,
}

impl Engine {
    pub(crate) fn new(launch: Launch, game: &Match) -> Self {
        let rules = game.settings().given().map(|(name, value)| (name.to_owned(), value.to_owned()));
        Self {
            options: rules.chain(launch.options.iter().cloned()).collect(),
            launch,
            process: None,
            is_in_game: false,
            late_moves: 0,
        }
    }

    pub(crate) fn can_stand_for(&self, other: &Self) -> bool {
        self.launch.command == other.launch.command && self.options == other.options
    }

    pub(crate) fn taking_over(self, resting: Self) -> Self {
        Self { process: resting.process, ..self }
    }

    /// As it stands at the start of a game.
    pub(crate) fn clock(&self) -> Option<Clock> {
        self.launch.clock
    }

    /// Makes its move, or says what it did instead. `clocks` has a place for each seat.
    pub(crate) fn play(
        &mut self,
        game: &mut Match,
        clocks: &mut [Option<Clock>],
        thinking: &Thinking,
    ) -> Result<(), String> {
        let (patience, is_unwanted) = (self.launch.patience, || thinking.must_stop());
        let settle = |process: &Process, patience| {
            process.say("isready");
            process.wait_for("readyok", patience, is_unwanted)
        };
        let begin = |process: Process| {
            process.say("uginewgame");
            settle(&process, patience.max(LEAST_TIME_TO_START)).map(|_| process)
        };
        let start = || {
            let process =
                Process::start(&self.launch.command).map_err(|error| format!("could not be started: {error}"))?;
            process.say("ugi");
            process.wait_for("ugiok", patience.max(LEAST_TIME_TO_START), is_unwanted)?;
            self.options.iter().for_each(|(name, value)| process.say(format!("setoption name {name} value {value}")));
            settle(&process, patience.max(LEAST_TIME_TO_START))?;
            begin(process)
        };
        let process = match self.process.take() {
            Some(process) if self.is_in_game => process,
            // One that died between games has lost nothing by it.
            Some(process) => begin(process).or_else(|_| start())?,
            None => start()?,
        };
        self.is_in_game = true;

        let moves: Vec<_> = game.log().iter().map(|entry| entry.text.as_str()).collect();
        process.say(format!("position startpos{}{}", if moves.is_empty() { "" } else { " moves " }, moves.join(" ")));
        settle(&process, patience)?;
        let (seat, asked) = (game.position().turn().seat().unwrap_or_default(), Instant::now());
        process.say(self.launch.go() + &clock::words(clocks, seat).unwrap_or_default());
        let answer = process.wait_for("bestmove", clocks[seat].map_or(patience, |clock| clock.left + LAG), is_unwanted);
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
        self.late_moves += u64::from(self.launch.is_late(taken));
        let mv = answer.split_whitespace().next().unwrap_or_default();
        game.advance(mv).map_err(|why| format!("played the illegal move {}: {why}", quoted(mv)))?;
        self.process = Some(process);
        Ok(())
    }
}
