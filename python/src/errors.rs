//! Our errors as Python's exceptions.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pub(crate) trait Raise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> Raise<T> for quadrille::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.file_error() {
            Some(kind) => std::io::Error::new(kind, error.to_string()).into(),
            None if error.is_bad_input() => {
                PyValueError::new_err(error.to_string().replace("--rules DIR", "rules=[DIR]"))
            }
            None => PyRuntimeError::new_err(error.to_string()),
        })
    }
}
