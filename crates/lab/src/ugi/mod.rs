//! The Universal Game Interface: running outside engines, and serving our bots as engines. See
//! `docs/developing/engines.md`.

mod clock;
mod engine;
mod engine_spec;
mod process;
mod serve;
mod setup;

use std::io::{self, BufRead, Read};

use quadrille_core::text::decode;

pub(super) use clock::Clock;
pub(super) use engine::Engine;
pub use engine_spec::EngineSpec;
pub use serve::serve;

/// Reads the next line, or `None` at the end. A line of more than `max_bytes` bytes is an error.
fn read_line(source: &mut impl BufRead, max_bytes: usize) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    match source.take(max_bytes as u64 + 1).read_until(b'\n', &mut line)? {
        0 => Ok(None),
        length if length > max_bytes => {
            Err(io::Error::other(format!("a line is over the limit of {} KiB", max_bytes >> 10)))
        }
        _ => Ok(Some(decode(&line).trim().to_owned())),
    }
}
