//! Conway's Life and its family: rules, Golly's pattern files, and engines to run them.
//!
//! ```
//! use quadrille::life::{Format, Pattern, Settings, Universe};
//!
//! let glider: Pattern = "x = 3, y = 3\nbo$2bo$3o!".parse()?;
//! let mut universe = Universe::new(glider, &Settings::default())?;
//! universe.advance(&400.into())?;
//! let mut rle = Vec::new();
//! universe.pattern()?.write(Format::Rle, &mut rle)?;
//! assert!(rle.starts_with(b"#CXRLE Pos=100,100 Gen=400"));
//! # Ok::<(), quadrille::Error>(())
//! ```

pub(crate) mod cells;
mod count;
mod engine;
mod files;
pub(crate) mod genetics;
mod identify;
mod kernel;
mod line;
mod memory;
mod pattern;
pub(crate) mod picture;
mod rect;
mod rule;
#[cfg(test)]
mod samples;

pub use cells::Cells;
pub use count::Count;
pub use engine::{Engine, Settings, Universe};
pub use files::Format;
pub(crate) use files::is_apgcode;
pub use identify::{Fate, identify};
pub use line::{Line, LineRule};
pub use memory::Memory;
pub use pattern::Pattern;
pub use rect::Rect;
pub use rule::Rule;
pub(crate) use rule::{Kin, NAMED, RuleParts};

/// The first line of a CSV of populations.
pub(crate) const POPULATION_COLUMNS: &str = "generation,population";
