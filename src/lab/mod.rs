//! Tournaments, and what can be concluded from them.

mod arena;
mod bots;
mod folder;
mod ordered;
mod play;
mod report;
mod stats;
pub(crate) mod study;
pub(crate) mod ugi;

pub(crate) use arena::Chronicle;
pub use arena::{Arena, Bout, Format, Length, Meeting, Standings};
pub(crate) use folder::{Folder, Manifest};
pub use play::Forfeit;
pub(crate) use play::{Faults, play_turn};
pub(crate) use report::ArenaReport;
pub use stats::{Elo, Hypothesis, Rating, Scale, Share, Sprt, SprtResult};
