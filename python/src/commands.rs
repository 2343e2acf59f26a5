//! The command line and the server, which the package's Python code wraps.

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use quadrille::cli::hosted;
use quadrille::registry::{Registry, WithGuests};

use crate::REGISTRY;
use crate::bot::guest;
use crate::game::Game;
use crate::interrupt::{Caller, interruptible};

type Functions = Vec<(String, Py<PyAny>)>;

/// The usual games and this one, which the functions can play.
fn registry(
    game: Option<&Game>,
    functions: Functions,
    caller: &Caller,
    is_forgiving: bool,
) -> quadrille::Result<Registry> {
    let Some(game) = game else { return Ok(REGISTRY.clone()) };
    let guests: Vec<_> =
        functions.into_iter().map(|(name, function)| guest(name, function, caller.clone(), is_forgiving)).collect();
    Ok(REGISTRY.clone().with(WithGuests::new(game.kind()?, guests)))
}

/// Runs the command line, and returns its exit status.
#[pyfunction]
pub(crate) fn main(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| hosted::main(words, REGISTRY.clone()))
}

/// Runs one command, and returns its text and its JSON.
#[pyfunction]
pub(crate) fn call(
    py: Python,
    words: Vec<OsString>,
    game: Option<&Game>,
    functions: Functions,
) -> PyResult<(String, String)> {
    let (text, json) =
        interruptible(py, |caller| hosted::call(words, registry(game, functions, &caller, false)?, caller.stop))?;
    Ok((text, json.to_string()))
}

/// Serves the app until an exception such as KeyboardInterrupt. `ready` is given its address and the host's token.
#[pyfunction]
pub(crate) fn serve(
    py: Python,
    game: Option<&Game>,
    functions: Functions,
    port: Option<u16>,
    data: Option<PathBuf>,
    ready: Py<PyAny>,
) -> PyResult<()> {
    interruptible(py, |caller| {
        hosted::serve(registry(game, functions, &caller, true)?, port, data, &caller.stop, |address, token| {
            let arguments = (address.to_owned(), token.to_owned());
            caller.ask(move |py| ready.call1(py, arguments).map(drop))
        })
    })
}
