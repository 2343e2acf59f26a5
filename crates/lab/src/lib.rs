//! Tournaments, and what can be concluded from them.

mod arena;
mod bots;
mod folder;
mod ordered;
mod play;
mod report;
mod stats;
#[doc(hidden)]
pub mod study;
#[doc(hidden)]
pub mod ugi;

#[doc(hidden)]
pub use arena::Chronicle;
pub use arena::{Arena, Bout, Format, Length, Meeting, Standings};
#[doc(hidden)]
pub use folder::{Folder, Manifest};
pub use play::Forfeit;
#[doc(hidden)]
pub use play::{Faults, play_turn};
#[doc(hidden)]
pub use report::ArenaReport;
pub use stats::{Elo, Hypothesis, Rating, Scale, Share, Sprt, SprtResult};
