//! Sparklies, a game of chain reactions by Douglas Reay and Alex Churchill.
//!
//! `docs/playing/sparklies.md` gives the rules, the variants and the notation.

mod chain;
mod colour;
mod drawing;
mod encoding;
mod engine;
mod field;
mod goal;
mod kind;
mod kit;
mod notation;
mod options;
mod order;
mod puzzles;
mod rules;
mod save;
mod scene;
mod setup;
mod shape;
mod shortcuts;
mod solving;
mod strong;

use quadrille_core::game::Settings;
use quadrille_core::grid::Bits;
use quadrille_core::registry::Kind;
use quadrille_core::search::Search;
use quadrille_core::{Result, refuse};

pub use kind::Sparklies;
#[doc(hidden)]
pub use strong::train;

/// The game as a concrete type, for this project's tests and benchmarks. It is not part of the public API.
///
/// It takes boards of up to 11 cells a side, and hexagons of up to 6.
#[doc(hidden)]
pub fn typed(options: &[(&str, &str)]) -> Result<impl Search + use<>> {
    let setup = Sparklies.setup(&Settings::read(&Sparklies.options(), options.iter().copied())?)?;
    if setup.shape.board.cell_count() > Bits::<2>::CAPACITY {
        refuse!("option size: this board is too large to have without erasing its types");
    }
    Ok(engine::Engine::<2>::new(setup))
}

/// The designers' three saves, which tests play from.
#[doc(hidden)]
pub const SAVES: [&str; 3] = [
    "3:9:2:4:1:201212221220010120200210000210213021202001011601535221600353101602535101600010122:3",
    "3:9:2:4:1:201212221220010520200210540610454551602545411601454521600545401602454501600010122:9",
    "3:9:2:4:1:143420001054532087268683477286864352078675522276883312087663506286665506211260183:4",
];
