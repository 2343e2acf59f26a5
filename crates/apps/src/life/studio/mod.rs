//! The Life studio. The pattern runs on the server, and the page is sent only the pixels of the window that it shows.
//!
//! Each open tab has a [`socket`], which passes [`messages`] to and from its own [`session`]. A session keeps the
//! pattern in a [`history`], changes it through [`editing`], and records its population in a [`chart`].

mod chart;
mod edges;
mod editing;
mod export;
#[cfg(feature = "testing")]
pub mod fuzzing;
mod history;
mod link;
pub(super) mod messages;
mod objects;
mod rule_files;
mod session;
mod socket;

pub(super) use socket::{MemoryPermits, connect};
