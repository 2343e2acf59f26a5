//! Many games in step.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyType};
use quadrille::registry::{self, Match, Observations, Outcomes};

use crate::errors::Raise;
use crate::game::observation_shape;

/// Many games, from `Game.batch`, which all move in one call. A game that ends starts again at once.
#[pyclass(module = "quadrille")]
pub(crate) struct Batch {
    games: registry::Batch,
    seats: usize,
}

fn zeros<'py, T: Element>(py: Python<'py>, count: usize, each: &[usize]) -> Bound<'py, PyArrayDyn<T>> {
    PyArrayDyn::zeros(py, [&[count], each].concat(), false)
}

impl Batch {
    pub(crate) fn new(start: &Match, count: usize, seed: u64) -> quadrille::Result<Self> {
        Ok(Self { games: registry::Batch::new(start, count, seed)?, seats: start.position().seat_names().len() })
    }

    /// The arrays are new each time, so that a learner may keep them.
    fn advance<'py>(&mut self, py: Python<'py>, actions: Option<&[i64]>) -> PyResult<Bound<'py, PyAny>> {
        static STEP: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let (count, spaces) = (self.games.count(), self.games.spaces());
        let (values, masks, seats) = (
            // Every value is written, and clearing them first would take a tenth of the step.
            EMPTY
                .import(py, "numpy", "empty")?
                .call1(([&[count], &observation_shape(spaces)[..]].concat(), numpy::dtype::<f32>(py)))?
                .cast_into::<PyArrayDyn<f32>>()?,
            zeros(py, count, &[spaces.action_count]),
            zeros(py, count, &[]),
        );
        let (rewards, terminated, truncated) =
            (zeros(py, count, &[self.seats]), zeros(py, count, &[]), zeros(py, count, &[]));
        {
            let (mut values, mut masks, mut seats) = (values.readwrite(), masks.readwrite(), seats.readwrite());
            let (mut rewards, mut terminated, mut truncated) =
                (rewards.readwrite(), terminated.readwrite(), truncated.readwrite());
            let observations = Observations {
                values: values.as_slice_mut()?,
                masks: masks.as_slice_mut()?,
                seats: seats.as_slice_mut()?,
            };
            let outcomes = Outcomes {
                rewards: rewards.as_slice_mut()?,
                terminated: terminated.as_slice_mut()?,
                truncated: truncated.as_slice_mut()?,
            };
            let step = || {
                actions
                    .map_or(Ok(()), |actions| self.games.step(actions, outcomes))
                    .map(|()| self.games.observe(observations))
            };
            py.detach(step).or_raise()?;
        }
        STEP.import(py, "quadrille._step", "Step")?.call1((values, masks, seats, rewards, terminated, truncated))
    }
}

#[pymethods]
impl Batch {
    /// The positions as they are now, as a `Step` in which no game has ended.
    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.advance(py, None)
    }

    /// Makes one move in each game, and returns a `Step`. If an action is illegal, it raises ValueError and none is made.
    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = actions.py();
        let array = actions.extract::<PyReadonlyArray1<i64>>().or_else(|_| {
            // An unsafe cast would make 2.7 into action 2.
            let options = PyDict::new(py);
            options.set_item("casting", "same_kind")?;
            let array = py.import("numpy")?.call_method1("asarray", (actions,))?.call_method(
                "astype",
                ("int64",),
                Some(&options),
            )?;
            array.extract().map_err(|_| PyTypeError::new_err("actions must be one row of whole numbers"))
        })?;
        // Another thread could change the array once the GIL is released.
        self.advance(py, Some(&array.as_array().to_vec()))
    }

    /// A legal action for each game, each as likely as another.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_vec(py, self.games.random_actions())
    }

    fn __len__(&self) -> usize {
        self.games.count()
    }
}
