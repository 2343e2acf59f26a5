//! Detects whether a folder is on a local disk. An unknown file system is treated as a network one.

use std::path::Path;

#[cfg(target_os = "linux")]
pub(super) fn is_local(folder: &Path) -> bool {
    // From `statfs(2)` and the file systems' own headers.
    const LOCAL: [u32; 9] = [
        0xEF53,      // ext2, ext3 and ext4
        0x5846_5342, // XFS
        0x9123_683E, // Btrfs
        0x2FC1_2FC1, // ZFS
        0xF2F5_2010, // F2FS
        0xCA45_1A4E, // bcachefs
        0x0102_1994, // tmpfs
        0x8584_58F6, // ramfs
        0x794C_7630, // overlayfs
    ];
    rustix::fs::statfs(folder).is_ok_and(|found| LOCAL.contains(&(found.f_type as u32)))
}

#[cfg(target_os = "macos")]
pub(super) fn is_local(folder: &Path) -> bool {
    const MNT_LOCAL: u32 = 0x1000;
    rustix::fs::statfs(folder).is_ok_and(|found| found.f_flags & MNT_LOCAL != 0)
}

/// On Windows, the canonical path of a share or a mapped drive starts with a server's name instead of a drive letter.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub(super) fn is_local(folder: &Path) -> bool {
    use std::path::{Component, Prefix};
    let is_drive = |part: Component<'_>| match part {
        Component::Prefix(prefix) => matches!(prefix.kind(), Prefix::VerbatimDisk(_)),
        _ => false,
    };
    folder.canonicalize().is_ok_and(|full| full.components().next().is_some_and(is_drive))
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_system_that_is_not_listed_is_not_trusted() {
    assert!(is_local(Path::new("/dev/shm")) && !is_local(Path::new("/proc")) && !is_local(Path::new("/no/such")));
}
