//! The cap on memory.

use sysinfo::System;

use crate::error::{Error, Result};

const MEGABYTE: u64 = 1 << 20;
const USUAL_MOST: u64 = 4096 * MEGABYTE;

/// The most memory that reading a pattern, or running one, may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Memory(u64);

impl Memory {
    /// A cap of this many times 2²⁰ bytes.
    pub fn megabytes(megabytes: u32) -> Self {
        Self(u64::from(megabytes) * MEGABYTE)
    }

    pub(crate) fn bytes(self) -> u64 {
        self.0
    }

    /// Refuses a need for more than the cap.
    pub(crate) fn allow(self, bytes: impl TryInto<u64>, what: &str) -> Result<()> {
        if bytes.try_into().is_ok_and(|bytes| bytes <= self.0) { Ok(()) } else { Err(self.reached(what)) }
    }

    pub(crate) fn reached(self, what: &str) -> Error {
        Error::input(format!(
            "{what} needs more than the memory cap of {} MB; on the command line, --memory sets it",
            self.0 / MEGABYTE
        ))
    }
}

/// A quarter of what the machine, a container or `ulimit -v` allows, and at most 4 GB. That leaves room for a copy.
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
        Self(limits.into_iter().filter(|&limit| limit > 0).map(|limit| limit / 4).fold(USUAL_MOST, u64::min))
    }
}
