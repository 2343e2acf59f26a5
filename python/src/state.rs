//! A game in progress.

use std::path::PathBuf;

use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use quadrille::cli::hosted;
use quadrille::game::{Record, Seat, Turn};
use quadrille::registry::{Match, reward};

use crate::dice::Dice;
use crate::errors::Raise;
use crate::game::{Game, is_same_game, observation_shape};
use crate::{REGISTRY, seed_or_any};

/// A game in progress. Chance acts by itself, so a seat is to move unless the game is over.
#[pyclass(module = "quadrille")]
pub(crate) struct State {
    game: Py<Game>,
    pub(crate) played: Match,
    dice: Dice,
    /// A bot is handed only a position.
    has_history: bool,
    legal: Legal,
}

/// The legal moves, each form of which is worked out when it is first wanted.
#[derive(Default)]
struct Legal {
    actions: Vec<u32>,
    moves: Vec<Py<PyString>>,
    /// Whether the actions decide the moves' text, once they are listed.
    is_fixed: Option<bool>,
    has_moves: bool,
}

/// The game in a Record's text, a link or another program's save. The seed decides any chance from there on.
#[pyfunction]
#[pyo3(signature = (text, /, seed=None))]
pub(crate) fn replay(py: Python, text: &str, seed: Option<u64>) -> PyResult<State> {
    State::of_record(py, &REGISTRY.read(text.as_bytes()).or_raise()?, seed)
}

/// Like `replay`, from a file.
#[pyfunction]
#[pyo3(signature = (path, /, seed=None))]
pub(crate) fn read(py: Python, path: PathBuf, seed: Option<u64>) -> PyResult<State> {
    State::of_record(py, &hosted::read_record(&path, &REGISTRY).or_raise()?, seed)
}

impl State {
    pub(crate) fn new(game: Py<Game>, mut played: Match, seed: u64, has_history: bool) -> PyResult<Self> {
        let mut dice = Dice::new(seed);
        played.position().prepare();
        played.settle(&mut dice).or_raise()?;
        Ok(Self { game, played, dice, has_history, legal: Legal::default() })
    }

    fn of_record(py: Python, record: &Record, seed: Option<u64>) -> PyResult<Self> {
        let played = py.detach(|| REGISTRY.replay(record)).or_raise()?;
        Self::new(Py::new(py, Game::of(record).or_raise()?)?, played, seed_or_any(seed)?, true)
    }

    fn actions(&mut self) -> quadrille::Result<&[u32]> {
        if self.legal.is_fixed.is_none() {
            self.game.get().spaces()?;
            self.legal.is_fixed = Some(self.played.position().list_actions(&mut self.legal.actions)?);
        }
        Ok(&self.legal.actions)
    }

    fn texts(&mut self, py: Python) -> &[Py<PyString>] {
        if !self.legal.has_moves {
            let is_fixed = self.actions().is_ok() && self.legal.is_fixed == Some(true);
            let Legal { actions, moves, has_moves, .. } = &mut self.legal;
            self.game.get().write_moves(py, self.played.position(), is_fixed.then_some(actions), moves);
            *has_moves = true;
        }
        &self.legal.moves
    }

    fn index_of_action(&mut self, action: &Bound<PyAny>) -> PyResult<usize> {
        let number = match action.extract::<u32>() {
            Err(error) if error.is_instance_of::<PyTypeError>(action.py()) => {
                return Err(PyTypeError::new_err(format!("a move is its text or its number, not {}", action.repr()?)));
            }
            number => number.ok(),
        };
        let why = if self.is_over() { "the game is over" } else { "see legal_actions()" };
        let index = self.actions().or_raise()?.iter().position(|&legal| Some(legal) == number);
        index.ok_or_else(|| PyValueError::new_err(format!("action {action} is not legal here: {why}")))
    }

    /// The text of a move or an action.
    pub(crate) fn text_of(&mut self, mv: &Bound<PyAny>) -> PyResult<String> {
        mv.extract().or_else(|_| Ok(self.move_of(mv)?.to_string()))
    }

    /// With no seat named, it is the one to move, or a spectator once the game is over.
    fn viewer(&self, seat: Option<Seat>) -> PyResult<Option<Seat>> {
        match (seat, self.played.position().seat_names().len()) {
            (Some(seat), seats) if seat >= seats => {
                Err(PyValueError::new_err(format!("there is no seat {seat} among {seats}")))
            }
            _ => Ok(seat.or(self.to_move())),
        }
    }

    fn history(&self) -> PyResult<&Match> {
        let refusal = || PyValueError::new_err("a bot is handed the position alone, without the moves that led to it");
        Some(&self.played).filter(|_| self.has_history).ok_or_else(refusal)
    }
}

#[pymethods]
impl State {
    /// The game that this is a position of.
    #[getter]
    fn game(&self, py: Python) -> Py<Game> {
        self.game.clone_ref(py)
    }

    /// The seat to move, or None once the game is over.
    #[getter]
    pub(crate) fn to_move(&self) -> Option<Seat> {
        self.played.position().turn().seat()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.played.position().turn() == Turn::Over
    }

    /// The seats that won. It is empty until the game is over, and in most games several share a draw.
    #[getter]
    fn winners(&self) -> Vec<Seat> {
        self.played.position().winners().iter().collect()
    }

    /// Each seat's score, in the game's own terms.
    #[getter]
    fn scores(&self) -> Vec<i64> {
        self.played.position().scores()
    }

    /// For each seat, 1 if it has won, -1 if it has lost, and 0 for a draw or while the game goes on.
    #[getter]
    fn rewards(&self) -> Vec<f32> {
        let (position, shares_wins) = (self.played.position(), self.game.get().shares_wins);
        let value = |seat| if self.is_over() { reward(position.winners(), seat, shares_wins) } else { 0.0 };
        (0..position.seat_names().len()).map(value).collect()
    }

    /// The players' moves so far.
    #[getter]
    fn moves(&self) -> PyResult<Vec<&str>> {
        Ok(self.history()?.log().iter().filter(|entry| entry.mover != Turn::Chance).map(|entry| &*entry.text).collect())
    }

    /// The moves of the seat to move, as text.
    pub(crate) fn legal_moves<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.texts(py))
    }

    /// The numbers of the legal moves, in the same order.
    fn legal_actions(&mut self) -> PyResult<&[u32]> {
        self.actions().or_raise()
    }

    /// An array with a truth for each action: whether it is legal.
    fn action_mask<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let mut mask = vec![false; self.game.get().spaces().or_raise()?.action_count];
        self.actions().or_raise()?.iter().for_each(|&action| mask[action as usize] = true);
        Ok(PyArray1::from_vec(py, mask))
    }

    /// The text of a legal action.
    fn move_of<'py>(&mut self, action: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyString>> {
        let index = self.index_of_action(action)?;
        Ok(self.texts(action.py())[index].bind(action.py()).clone())
    }

    /// The number of a move, as `legal_moves` writes it.
    #[pyo3(signature = (text, /))]
    fn action_of(&mut self, py: Python, text: &str) -> PyResult<u32> {
        let index = self.texts(py).iter().position(|legal| legal.bind(py) == text);
        let index = index.ok_or_else(|| PyValueError::new_err(format!("{text:?} is not among legal_moves()")))?;
        Ok(self.actions().or_raise()?[index])
    }

    /// Makes a move, given as its text or its number, or several moves with spaces between them.
    ///
    /// If one is illegal, it raises ValueError with the reason, and changes nothing.
    #[pyo3(signature = (mv, /), text_signature = "($self, move, /)")]
    fn play(&mut self, mv: &Bound<PyAny>) -> PyResult<()> {
        let index = match mv.cast::<PyString>() {
            Ok(_) => self.legal.moves.iter().position(|legal| legal.is(mv)).filter(|_| self.legal.has_moves),
            Err(_) => Some(self.index_of_action(mv)?),
        };
        let length = self.played.log().len();
        match index {
            Some(index) => {
                let text = self.texts(mv.py())[index].bind(mv.py()).to_str()?.to_owned();
                self.played.advance_by_index(index, text).or_raise()?;
            }
            None if mv.extract::<&str>()?.trim().is_empty() => return Err(PyValueError::new_err("the move is empty")),
            None => self.played.play(mv.extract()?, &mut self.dice).or_raise()?,
        }
        (self.legal.is_fixed, self.legal.has_moves) = (None, false);
        let settled = self.played.settle(&mut self.dice);
        if settled.is_err() {
            self.played = self.played.rewound(length).or_raise()?;
        }
        settled.or_raise()
    }

    /// A copy that can be played on by itself. Each rolls dice of its own, from `seed` or else from this state's.
    ///
    /// For one that will roll the same dice as this, use `copy.copy`.
    #[pyo3(signature = (seed=None))]
    fn copy(&mut self, py: Python, seed: Option<u64>) -> Self {
        Self { dice: seed.map_or_else(|| self.dice.fork(), Dice::new), ..self.__copy__(py) }
    }

    /// A number for the position, whatever moves led to it, to look it up by. It leaves out what the players cannot see.
    fn key(&self) -> u128 {
        self.played.position().key()
    }

    /// What a seat sees, as planes of numbers. By default it is the seat to move, or seat 0 once the game is over.
    #[pyo3(signature = (seat=None))]
    fn observation<'py>(&self, py: Python<'py>, seat: Option<Seat>) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
        let spaces = self.game.get().spaces().or_raise()?;
        let values = self.played.position().observation(self.viewer(seat)?.unwrap_or(0), spaces).or_raise()?;
        PyArray1::from_vec(py, values).reshape(observation_shape(spaces))
    }

    /// What a seat sees, as text. By default it is the seat to move.
    #[pyo3(signature = (seat=None))]
    fn diagram(&self, seat: Option<Seat>) -> PyResult<String> {
        Ok(self.played.position().diagram(self.viewer(seat)?))
    }

    /// The same, as an SVG document.
    #[pyo3(signature = (seat=None))]
    fn svg(&self, seat: Option<Seat>) -> PyResult<String> {
        Ok(self.played.position().picture(self.viewer(seat)?))
    }

    /// The Record of the game so far, which the app and `replay` open. It holds every secret.
    fn record(&self) -> PyResult<String> {
        Ok(self.history()?.record().to_string())
    }

    fn __copy__(&self, py: Python) -> Self {
        let (game, played, dice) = (self.game.clone_ref(py), self.played.clone(), self.dice.clone());
        Self { game, played, dice, has_history: self.has_history, legal: Legal::default() }
    }

    fn __deepcopy__(&self, py: Python, _memo: &Bound<PyAny>) -> Self {
        self.__copy__(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.import("quadrille._native")?.getattr("replay")?, (self.record()?,), self.dice.saved()).into_pyobject(py)
    }

    fn __setstate__(&mut self, dice: (u64, u64, u64)) {
        self.dice = Dice::restored(dice);
    }

    fn __eq__(&self, other: &Self) -> bool {
        is_same_game(&self.played, &other.played) && self.played.position() == other.played.position()
    }

    fn __str__(&self) -> PyResult<String> {
        self.diagram(None)
    }

    fn __repr__(&self) -> String {
        let turn = self
            .to_move()
            .map_or("over".to_owned(), |seat| format!("{} to move", self.played.position().seat_names()[seat]));
        format!("<State of {}, {turn}>", self.played.game())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None)
    }
}
