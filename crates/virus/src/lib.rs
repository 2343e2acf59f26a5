//! Virus: designed colonies that fight for room. `docs/playing/virus.md` gives the rules, the prices and the formats.

mod bots;
mod design;
mod encoding;
mod evolve;
#[doc(hidden)]
mod fight;
mod file;
mod kind;
mod ready;
mod rules;
mod scene;
mod shape;
mod state;
mod traits;
mod word;

#[doc(hidden)]
pub use design::Design;
#[doc(hidden)]
pub use evolve::{Evolution, mutant};
#[doc(hidden)]
pub use fight::{Dish, Field, MAX_COLONIES, Outcome, VERSION};
#[doc(hidden)]
pub use file::MAX_FILE_BYTES;
pub use kind::Viruses;
#[doc(hidden)]
pub use ready::{READY_MADE, ready_made};
#[doc(hidden)]
pub use rules::outcomes;
#[doc(hidden)]
pub use traits::{BIRTH_PRICES, BUDGET, SURVIVAL_PRICES, Virus, name};
