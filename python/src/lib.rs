//! The compiled part of the Python package. Python shows these doc comments as docstrings, and
//! `quadrille/_native.pyi` has the types.

mod batch;
mod bot;
mod commands;
mod dice;
mod errors;
mod game;
mod interrupt;
mod life;
mod state;

use std::fs::File;
use std::path::PathBuf;
use std::sync::LazyLock;

use pyo3::prelude::*;
use quadrille::registry::Registry;
use rand::TryRng;
use rand::rngs::SysRng;

static REGISTRY: LazyLock<Registry> = LazyLock::new(quadrille::games::registry);

/// With no seed, each call is different. A generator of our own would be the same in each of a process's forks.
fn seed_or_any(seed: Option<u64>) -> PyResult<u64> {
    seed.map_or_else(|| SysRng.try_next_u64().map_err(|error| std::io::Error::other(error).into()), Ok)
}

/// Says where the compiled code is, and how to start the command line, which studies need to know.
#[pyfunction]
fn set_up(code: PathBuf, command: Vec<PathBuf>) -> PyResult<()> {
    quadrille::lab::program::set_host(File::open(code)?, command);
    quadrille::cli::hosted::keep_learning();
    Ok(())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        batch::Batch,
        bot::Bot,
        commands::{call, main, serve},
        game::{Game, games, load, parse},
        life::Pattern,
        set_up,
        state::{State, read, replay},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
