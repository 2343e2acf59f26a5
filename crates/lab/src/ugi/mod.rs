//! The Universal Game Interface, both ways. `docs/developing/engines.md` says how we speak it.

mod clock;
mod engine;
mod launch;
mod process;
mod serve;
mod setup;

use std::io::{self, BufRead, Read};

use quadrille_core::text::decode;

pub(super) use clock::Clock;
pub(super) use engine::Engine;
pub use launch::Launch;
pub use serve::serve;

/// The next line, or `None` at the end. One of more than `most` bytes is a failure.
fn read_line(source: &mut impl BufRead, most: usize) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    match source.take(most as u64 + 1).read_until(b'\n', &mut line)? {
        0 => Ok(None),
        length if length > most => Err(io::Error::other(format!("a line is over the limit of {} KiB", most >> 10))),
        _ => Ok(Some(decode(&line).trim().to_owned())),
    }
}
