//! Rule files: a game in a few lines, which plays like any other.
//!
//! A file's text is read into a tree (`syntax`). With its options chosen, the tree is checked and turned into
//! procedures on sets of cells (`lower`, `build`, `program`), which the `interpreter` runs in the order of `play`.
//!
//! For a search, the procedures become a `graph` of expressions, from which `optimise` plans the whole order of play
//! and `compile` makes machine code. That code must do just what the interpreter does.

mod build;
mod compile;
#[doc(hidden)]
pub mod editing;
mod fault;
mod file;
mod graph;
mod interpreter;
mod layout;
mod limits;
mod look;
mod lower;
mod operations;
mod optimise;
mod play;
mod program;
mod rules;
mod scene;
mod strong;
mod symmetry;
mod syntax;
#[cfg(feature = "testing")]
pub mod testing;
mod trial;

use std::sync::LazyLock;

pub use file::RuleFile;
#[doc(hidden)]
pub use play::Explanation;
pub use play::{Move, RuleGame, State};
pub use scene::Scene;
pub use strong::keep_learning_in;
pub use trial::{Trial, Warning, WarningKind};

/// The definitions that every rule file may use, in the language itself.
pub const PRELUDE: &str = include_str!("prelude.game");
/// Rule files to start from that are not in the library, by name.
pub const TEMPLATES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));
const LIBRARY: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// The games that come with Quadrille as rule files, in the order of their names.
pub fn library() -> &'static [RuleFile] {
    static FILES: LazyLock<Vec<RuleFile>> = LazyLock::new(|| {
        LIBRARY.iter().map(|&(name, text)| RuleFile::parsed(Some(name), text, &mut fault::Faults::default())).collect()
    });
    &FILES
}

/// The names of the [`library`]'s games, which takes no reading.
#[doc(hidden)]
pub fn library_names() -> impl Iterator<Item = &'static str> {
    LIBRARY.iter().map(|&(name, _)| name)
}
