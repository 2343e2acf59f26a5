//! Virus: designed colonies that fight for room. `docs/playing/virus.md` gives the rules, the prices and the formats.

mod bots;
mod design;
mod evolve;
mod fight;
mod file;
mod ready;
mod rules;
mod scene;
mod setup;
mod shape;
mod traits;
mod word;

pub(crate) use design::Design;
pub(crate) use evolve::{Evolution, mutant};
pub(crate) use fight::{Dish, Field, MOST_COLONIES, Outcome, VERSION};
pub(crate) use file::MAX_FILE_BYTES;
pub(crate) use ready::{READY_MADE, ready_made};
pub use setup::Viruses;
pub(crate) use traits::{BIRTH_PRICES, BUDGET, SURVIVAL_PRICES, Virus, name};
