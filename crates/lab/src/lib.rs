//! Tournaments between bots, balance studies, and their statistics.

mod arena;
mod bot_spec;
mod bots;
mod folder;
mod ordered;
mod play;
#[doc(hidden)]
pub mod program;
mod report;
mod stats;
#[doc(hidden)]
pub mod study;
#[doc(hidden)]
pub mod ugi;

#[doc(hidden)]
pub use arena::ArenaStore;
pub use arena::{Arena, Bout, Format, Length, Meeting, Standings};
#[doc(hidden)]
pub use folder::{Manifest, REPORT, SUMMARY};
pub use play::Forfeit;
#[doc(hidden)]
pub use play::play_turn;
#[doc(hidden)]
pub use report::page as report_page;
pub use stats::{Elo, Hypothesis, Rating, Scale, Share, Sprt, SprtResult};
