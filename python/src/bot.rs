//! Our bots as Python functions, and Python functions as bots.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use quadrille::Error;
use quadrille::game::{Random, Rng};
use quadrille::registry::{Guest, Match, Player, Position};
use quadrille::search::Thinking;

use crate::errors::Raise;
use crate::game::{Game, is_same_game};
use crate::interrupt::{Caller, interruptible};
use crate::state::State;

/// One of Quadrille's bots, from `Game.bot`. Call it with a state to get its move.
#[pyclass(module = "quadrille")]
pub(crate) struct Bot {
    /// Its name and options.
    #[pyo3(get)]
    name: String,
    /// Each seat's chance of winning as it last saw it, or an empty list if it cannot tell.
    #[pyo3(get)]
    chances: Vec<f32>,
    /// The lock is never taken. It lets threads share the bot, as Python requires.
    player: Mutex<Player>,
    start: Match,
    rng: Rng,
    /// The rest of a turn that it has planned: each position, and its move there.
    plan: VecDeque<(Position, String)>,
}

impl Bot {
    pub(crate) fn new(py: Python, start: &Match, name: String, rng: Rng) -> PyResult<Self> {
        let player = interruptible(py, |caller| {
            let mut player = start.position().player(&name)?;
            start.position().prepare_player(&mut player, &mut Thinking::stoppable(Rng::new(0), caller.stop));
            Ok(player)
        })?;
        Ok(Self { name, chances: Vec::new(), player: player.into(), start: start.clone(), rng, plan: VecDeque::new() })
    }

    fn think(&mut self, game: &Match, caller: Caller) -> quadrille::Result<()> {
        let (mut position, player) =
            (game.position().clone(), self.player.get_mut().unwrap_or_else(PoisonError::into_inner));
        let (mut ahead, mut thinking) =
            (game.resumed(position.clone()), Thinking::stoppable(Rng::new(self.rng.bits()), caller.stop));
        // A later move of the plan would rest on what the first one uncovers.
        let limit = if position.has_secrets() { 1 } else { position.move_cap() };
        self.plan.clear();
        ahead.let_play(player, &mut thinking, limit)?;
        for entry in ahead.log().iter().filter(|_| !thinking.must_stop()) {
            self.plan.push_back((position.clone(), entry.text.clone()));
            position.advance(&entry.text)?;
        }
        self.chances = thinking.chances;
        Ok(())
    }
}

#[pymethods]
impl Bot {
    /// Its move, which is not made. It takes `moves` only so that it can stand in for a bot of your own.
    #[pyo3(signature = (state, moves=None))]
    fn __call__(&mut self, py: Python, state: &State, moves: Option<&Bound<PyAny>>) -> PyResult<String> {
        let (game, _) = (&state.played, moves);
        if !is_same_game(game, &self.start) {
            return Err(PyValueError::new_err(
                "this bot was made for another game, or other options; use state.game.bot()",
            ));
        }
        if self.plan.front().is_none_or(|(position, _)| position != game.position()) {
            interruptible(py, |caller| self.think(game, caller))?;
        }
        self.plan.pop_front().map(|(_, text)| text).ok_or_else(|| Error::system("the bot found no move")).or_raise()
    }

    fn __repr__(&self) -> String {
        format!("<Bot {}>", self.name)
    }
}

/// With `is_forgiving`, an exception is printed and fails that one move. Otherwise it ends the work.
pub(crate) fn guest(name: String, function: Py<PyAny>, caller: Caller, is_forgiving: bool) -> Guest {
    // The options may differ from one game to the next, in the app.
    let (function, last_game) = (Arc::new(function), Arc::new(Mutex::new(None::<Py<Game>>)));
    Guest::new(name.clone(), move |position: Match, thinking: &mut Thinking| {
        let (function, last_game, seed) = (Arc::clone(&function), Arc::clone(&last_game), thinking.rng.bits());
        let choose = move |py: Python| {
            let known = last_game.lock().unwrap_or_else(PoisonError::into_inner).take();
            let game = match known.filter(|game| game.get().start.settings() == position.settings()) {
                Some(game) => game,
                None => Py::new(py, Game::of(&position.record()).or_raise()?)?,
            };
            *last_game.lock().unwrap_or_else(PoisonError::into_inner) = Some(game.clone_ref(py));
            // The function may play on the state that it is handed, so its answer is read against another.
            let mut kept = State::new(game.clone_ref(py), position.clone(), seed, false)?;
            let mut handed = State::new(game, position, seed, false)?;
            let moves = handed.legal_moves(py)?;
            kept.text_of(&function.bind(py).call1((handed, moves))?)
        };
        let answer = caller.ask(move |py| match choose(py) {
            Err(error) if is_forgiving && error.is_instance_of::<PyException>(py) => {
                error.display(py);
                Ok(Err(error.to_string()))
            }
            answer => answer.map(Ok),
        })?;
        answer.map_err(|error| Error::input(format!("the bot {name} raised {error}")))
    })
}
