//! The cap on memory.

use quadrille_core::{Error, Result};
use sysinfo::System;

const MEGABYTE: u64 = 1 << 20;
const MAX_DEFAULT_CAP: u64 = 4096 * MEGABYTE;

/// The most memory that reading a pattern, or running one, may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Memory {
    /// The whole cap, which error messages quote.
    cap: u64,
    /// The part of the cap that the current task may use.
    free: u64,
}

impl Memory {
    /// A cap of this many times 2²⁰ bytes.
    pub fn megabytes(megabytes: u32) -> Self {
        Self::of(u64::from(megabytes) * MEGABYTE)
    }

    fn of(cap: u64) -> Self {
        Self { cap, free: cap }
    }

    #[doc(hidden)]
    pub fn bytes(self) -> u64 {
        self.free
    }

    /// Returns what is left while `bytes` are in use for something else.
    #[doc(hidden)]
    pub fn minus(self, bytes: usize) -> Self {
        Self { free: self.free.saturating_sub(bytes as u64), ..self }
    }

    /// Returns one of `shares` equal parts.
    #[doc(hidden)]
    pub fn divided_by(self, shares: u64) -> Self {
        Self { free: self.free / shares, ..self }
    }

    /// Fails if `bytes` is more than is free. The error says that `what` needed them.
    #[doc(hidden)]
    pub fn check_fits(self, bytes: impl TryInto<u64>, what: &str) -> Result<()> {
        if bytes.try_into().is_ok_and(|bytes| bytes <= self.free) { Ok(()) } else { Err(self.cap_error(what)) }
    }

    pub(crate) fn cap_error(self, what: &str) -> Error {
        Error::input(format!(
            "{what} needs more than the memory cap of {} MB allows; on the command line, --memory sets it",
            self.cap / MEGABYTE
        ))
    }
}

/// A quarter of what the machine, a container or `ulimit -v` allows, and at most 4 GB.
impl Default for Memory {
    fn default() -> Self {
        let mut limits = Vec::new();
        if let Ok(mut system) = System::new() {
            system.refresh_memory();
            limits.push(system.total_memory());
            limits.extend(system.cgroup_limits().map(|limits| limits.total_memory));
        }
        #[cfg(target_os = "linux")]
        limits.extend([rlimit::Resource::AS, rlimit::Resource::DATA].iter().filter_map(|limit| limit.get_soft().ok()));
        Self::of(limits.into_iter().filter(|&limit| limit > 0).map(|limit| limit / 4).fold(MAX_DEFAULT_CAP, u64::min))
    }
}
