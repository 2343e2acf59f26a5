//! Which program this is: the file that has its code, and the command that starts it.

#![doc(hidden)]

use std::fs::File;

use std::path::PathBuf;
use std::sync::OnceLock;

use quadrille_core::{Error, Result};
use sha2::{Digest, Sha256};

use crate::folder::first_word;

struct Hosted {
    /// It is open from the start, since an upgrade may replace the file.
    code: File,
    command: Vec<PathBuf>,
}

static HOSTED: OnceLock<Hosted> = OnceLock::new();

/// Says that the running executable is another program, such as Python, which has loaded ours from `code`.
pub fn set_host(code: File, command: Vec<PathBuf>) {
    HOSTED.get_or_init(|| Hosted { code, command });
}

/// The words that come before a subcommand.
pub(crate) fn command() -> Result<Vec<PathBuf>> {
    let own = || std::env::current_exe().map_err(|error| Error::system(format!("cannot find this program: {error}")));
    HOSTED.get().map_or_else(|| own().map(|path| vec![path]), |hosted| Ok(hosted.command.clone()))
}

/// The version, and a hash of the code.
pub(crate) fn build() -> Result<String> {
    static BUILD: OnceLock<Result<String>> = OnceLock::new();
    let hash = || {
        // On Linux this opens the running executable, even if its file has since been replaced.
        let own = || File::open("/proc/self/exe").or_else(|_| File::open(std::env::current_exe()?));
        let program = HOSTED.get().map_or_else(own, |hosted| hosted.code.try_clone())?;
        let (mut hash, mut buffer, mut offset) = (Sha256::new(), vec![0; 1 << 16], 0);
        while let length @ 1.. = read_at(&program, &mut buffer, offset)? {
            hash.update(&buffer[..length]);
            offset += length as u64;
        }
        Ok(format!("{} {:016x}", env!("CARGO_PKG_VERSION"), first_word(&hash.finalize())))
    };
    let unreadable = |error: std::io::Error| Error::system(format!("cannot tell which build this is: {error}"));
    BUILD.get_or_init(|| hash().map_err(unreadable)).clone()
}

/// Forked processes share their place in an open file, so each read says where it is from.
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> std::io::Result<usize> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_at(file, buffer, offset);
    #[cfg(windows)]
    return std::os::windows::fs::FileExt::seek_read(file, buffer, offset);
}
