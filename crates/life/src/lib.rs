//! Conway's Life and its family: rules, Golly's pattern files, and engines to run them.
//!
//! ```
//! use quadrille_life::{Format, Pattern, Settings, Universe};
//!
//! let glider: Pattern = "x = 3, y = 3\nbo$2bo$3o!".parse()?;
//! let mut universe = Universe::new(glider, &Settings::default())?;
//! universe.advance(&400.into())?;
//! let mut rle = Vec::new();
//! universe.pattern()?.write(Format::Rle, &mut rle)?;
//! assert!(rle.starts_with(b"#CXRLE Pos=100,100 Gen=400"));
//! # Ok::<(), quadrille_core::Error>(())
//! ```

mod cells;
mod census;
mod count;
mod engine;
mod files;
#[doc(hidden)]
pub mod genetics;
mod identify;
mod kernel;
mod line;
mod memory;
mod objects;
mod pattern;
#[doc(hidden)]
pub mod picture;
mod rect;
mod rule;
#[cfg(test)]
mod samples;

pub use cells::Cells;
#[doc(hidden)]
pub use cells::{CellsBuilder, Mirror, View};
pub use census::{Census, Finds, Soups, Symmetry};
pub use count::Count;
pub use engine::{Engine, Settings, Universe};
pub use files::Format;
#[doc(hidden)]
pub use files::{Contents, is_apgcode};
pub use identify::{Fate, identify};
pub use line::{Line, LineRule};
pub use memory::Memory;
pub use objects::{ObjectCount, common_name, count_objects};
#[doc(hidden)]
pub use objects::{fate_of_object, object_name};
pub use pattern::Pattern;
pub use rect::Rect;
#[doc(hidden)]
pub use rule::{FamilyKind, NAMED_RULES, RuleParts};
pub use rule::{Rule, RuleFinder};

/// The first line of a CSV of populations.
#[doc(hidden)]
pub const POPULATION_COLUMNS: &str = "generation,population";
