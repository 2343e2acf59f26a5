//! A game with its options chosen.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString, PyTuple};
use quadrille::cli::hosted;
use quadrille::game::{OptionSpec, Record, Rng};
use quadrille::registry::{Kind, Match, Position, Spaces};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::batch::Batch;
use crate::bot::Bot;
use crate::errors::Raise;
use crate::state::State;
use crate::{REGISTRY, seed_or_any};

/// A game with its options chosen, from `load` or `parse`.
#[pyclass(frozen, module = "quadrille")]
pub(crate) struct Game {
    /// Before any chance is drawn.
    pub(crate) start: Match,
    pub(crate) shares_wins: bool,
    path: Option<PathBuf>,
    spaces: OnceLock<quadrille::Result<Spaces>>,
    /// Each action's move, where that does not depend on the position. Writing one takes longer than playing it.
    notation: Mutex<FxHashMap<u32, Py<PyString>>>,
}

/// The names of the games that come with Quadrille.
#[pyfunction]
pub(crate) fn games() -> Vec<String> {
    REGISTRY.kinds().map(|kind| kind.about().name.to_string()).collect()
}

/// A game by its name or by its rule file's path, with any options, as in `load("sparklies", size=5)`.
#[pyfunction]
#[pyo3(signature = (game, /, **options))]
pub(crate) fn load(game: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Game> {
    if let Some(name) = game.extract::<&str>().ok().filter(|name| !hosted::is_rule_file(name)) {
        return Game::of_kind(&*REGISTRY.kind_of(&Record::new(name)).or_raise()?, options);
    }
    let path: PathBuf = game.extract()?;
    let game = Game::of_kind(&*hosted::read_rule_file(&path, &REGISTRY).or_raise()?, options)?;
    Ok(Game { path: Some(path), ..game })
}

/// A game from the text of a rule file, with any options.
#[pyfunction]
#[pyo3(signature = (rules, /, **options))]
pub(crate) fn parse(rules: &str, options: Option<&Bound<PyDict>>) -> PyResult<Game> {
    Game::of_kind(&*REGISTRY.kind_with_rules(rules).or_raise()?, options)
}

/// An option's value as the command line has it.
pub(crate) fn option_text(value: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(truth) = value.extract() {
        Ok(if truth { "yes" } else { "no" }.to_owned())
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        Ok(value.try_iter()?.map(|item| Ok(item?.str()?.to_string())).collect::<PyResult<Vec<_>>>()?.join(","))
    } else {
        Ok(value.str()?.to_string())
    }
}

/// Each option's value, whether or not it was given.
fn option_values(game: &Match) -> Vec<(String, Option<String>)> {
    let implied = game.kind().implied(game.settings());
    let value = |spec: OptionSpec| {
        let given = game.settings().given().find(|(name, _)| *name == &*spec.name).map(|(_, value)| value);
        let implied = implied.iter().find(|(name, _)| *name == spec.name).map(|(_, value)| value.as_str());
        (spec.name.to_string(), given.or(implied).or(spec.default.as_deref()).map(str::to_owned))
    };
    game.kind().options().into_iter().map(value).collect()
}

pub(crate) fn is_same_game(one: &Match, other: &Match) -> bool {
    one.game() == other.game() && (one.settings() == other.settings() || option_values(one) == option_values(other))
}

impl Game {
    fn of_kind(kind: &dyn Kind, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let mut record = Record::of(kind);
        for (key, value) in options.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
            record.options.push((key.extract()?, option_text(&value)?));
        }
        Self::of(&record).or_raise()
    }

    /// The game of a Record, whose moves are ignored.
    pub(crate) fn of(record: &Record) -> quadrille::Result<Self> {
        let start = REGISTRY.replay(&Record { moves: String::new(), ..record.clone() })?;
        Ok(Self {
            shares_wins: start.kind().about().shares_wins,
            start,
            path: None,
            spaces: OnceLock::new(),
            notation: Mutex::default(),
        })
    }

    pub(crate) fn kind(&self) -> quadrille::Result<Arc<dyn Kind>> {
        REGISTRY.kind_of(&self.start.record())
    }

    pub(crate) fn spaces(&self) -> quadrille::Result<&Spaces> {
        self.spaces.get_or_init(|| self.start.position().spaces()).as_ref().map_err(Clone::clone)
    }

    /// Lists the legal moves of a position. `fixed` is their numbers, if those decide their text.
    pub(crate) fn write_moves(
        &self,
        py: Python,
        position: &Position,
        fixed: Option<&[u32]>,
        moves: &mut Vec<Py<PyString>>,
    ) {
        let known = || self.notation.lock().unwrap_or_else(PoisonError::into_inner);
        moves.clear();
        if let Some(actions) = fixed {
            let known = known();
            moves.extend(actions.iter().map_while(|action| Some(known.get(action)?.clone_ref(py))));
            if moves.len() == actions.len() {
                return;
            }
        }
        *moves = position.legal().iter().map(|text| PyString::new(py, text).unbind()).collect();
        for (&action, text) in fixed.unwrap_or_default().iter().zip(&*moves) {
            known().entry(action).or_insert_with(|| text.clone_ref(py));
        }
    }
}

#[pymethods]
impl Game {
    /// Its name in commands and Records.
    #[getter]
    fn name(&self) -> &str {
        self.start.game()
    }

    /// Its name for people.
    #[getter]
    fn title(&self) -> String {
        self.start.kind().about().title.to_string()
    }

    /// The players' names. A seat is an index into these.
    #[getter]
    fn seats(&self) -> Vec<&str> {
        self.start.position().seat_names().iter().map(|name| &**name).collect()
    }

    /// Each option's value as text, or None if it has none.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        option_values(&self.start).into_py_dict(py)
    }

    /// The names of the bots that can play it.
    #[getter]
    fn bots(&self) -> Vec<String> {
        self.start.position().bots().into_iter().map(|bot| bot.name.to_string()).collect()
    }

    /// The text of its rule file, or None if it is written in Rust.
    #[getter]
    fn rules(&self) -> Option<String> {
        self.start.kind().rules().map(|rules| rules.to_string())
    }

    /// How many moves an arena, a batch or an environment allows before it calls a game unfinished.
    #[getter]
    fn move_cap(&self) -> usize {
        self.start.position().move_cap()
    }

    /// Actions, which are numbers for moves, go from 0 up to this. Some may never be legal.
    #[getter]
    fn action_count(&self) -> PyResult<usize> {
        Ok(self.spaces().or_raise()?.action_count)
    }

    /// The shape of an observation: its planes, and then usually its rows and columns.
    #[getter]
    fn observation_shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, observation_shape(self.spaces().or_raise()?))
    }

    /// What each plane of an observation shows, with the least and the most that it can be.
    #[getter]
    fn planes(&self) -> PyResult<Vec<(&str, i64, i64)>> {
        Ok(self
            .spaces()
            .or_raise()?
            .planes
            .iter()
            .map(|plane| (&*plane.name, *plane.range.start(), *plane.range.end()))
            .collect())
    }

    /// The first position. The seed decides whatever is dealt or rolled, now and later.
    #[pyo3(name = "start", signature = (seed=None))]
    fn begin(this: Bound<Self>, seed: Option<u64>) -> PyResult<State> {
        let played = this.get().start.clone();
        State::new(this.unbind(), played, seed_or_any(seed)?, true)
    }

    /// One of its bots, as in `bot("mcts:sims=100")`. With no name, it is the game's usual one.
    #[pyo3(signature = (name=None, seed=None))]
    fn bot(&self, py: Python, name: Option<String>, seed: Option<u64>) -> PyResult<Bot> {
        Bot::new(
            py,
            &self.start,
            name.unwrap_or_else(|| self.start.kind().about().usual_bot.to_string()),
            Rng::new(seed_or_any(seed)?),
        )
    }

    /// So many games, to be played in step.
    #[pyo3(signature = (count, seed=None))]
    fn batch(&self, py: Python, count: usize, seed: Option<u64>) -> PyResult<Batch> {
        let seed = seed_or_any(seed)?;
        py.detach(|| Batch::new(&self.start, count, seed)).or_raise()
    }

    /// A Record with no moves.
    fn _record(&self) -> String {
        self.start.record().to_string()
    }

    /// What the command line would call it: its file if that still has these rules, and otherwise its name.
    fn _word(&self) -> &Path {
        let is_same = |path: &&Path| {
            hosted::has_rule_extension(&path.to_string_lossy())
                && hosted::read_rule_file(path, &REGISTRY).is_ok_and(|kind| kind.rules() == self.start.kind().rules())
        };
        self.path.as_deref().filter(is_same).unwrap_or(Path::new(self.name()))
    }

    /// The options that were given.
    fn _given(&self) -> Vec<(&str, &str)> {
        self.start.settings().given().collect()
    }

    #[staticmethod]
    fn _option_text(value: &Bound<PyAny>) -> PyResult<String> {
        option_text(value)
    }

    #[staticmethod]
    fn _of_record(text: &str) -> PyResult<Self> {
        REGISTRY.read(text.as_bytes()).and_then(|record| Self::of(&record)).or_raise()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((this.get_type().getattr("_of_record")?, (this.get()._record(),)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        is_same_game(&self.start, &other.start)
    }

    fn __hash__(&self) -> u64 {
        FxBuildHasher.hash_one(self.name())
    }

    fn __repr__(&self) -> String {
        let options: String = self.start.settings().given().map(|(name, value)| format!(" {name}={value}")).collect();
        format!("<Game {}{options}>", self.name())
    }
}

pub(crate) fn observation_shape(spaces: &Spaces) -> Vec<usize> {
    [&[spaces.planes.len()], &spaces.plane_shape[..]].concat()
}
