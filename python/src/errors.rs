//! Our errors as Python's exceptions.

use std::path::Path;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

pub(crate) fn exception(error: quadrille::Error) -> PyErr {
    if error.is_bad_input() { PyValueError::new_err(error.to_string()) } else { PyOSError::new_err(error.to_string()) }
}

pub(crate) trait Raise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> Raise<T> for quadrille::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

/// Raises what Python's `open` would, such as `FileNotFoundError`.
pub(crate) fn check_readable(py: Python, path: &Path) -> PyResult<()> {
    py.import("io")?.call_method1("open", (path, "rb"))?.call_method0("close").map(drop)
}
