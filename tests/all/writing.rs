//! The program writes each file atomically: it is either complete or unchanged.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::program::{PROGRAM, eventually, json, signal, text};

/// Commands that take an output path as their last argument, each with a file name to use.
const WRITERS: [(&str, &str); 5] = [
    ("show tictactoe --moves b2 --save", "game.txt"),
    ("life run xq4_153 --out", "a.rle"),
    ("life run xq4_153 --out", "a.png"),
    ("life genetics Chase --generations 1 --save-table", "table.txt"),
    ("virus evolve Blight --rounds 1 --size 32 --generations 2 --out", "bred.virus"),
];

fn count_in(folder: &Path) -> usize {
    folder.read_dir().unwrap().count()
}

/// Runs a command with files limited to `blocks` blocks of 512 bytes, and checks that it fails to write.
fn on_a_full_disk(blocks: u8, line: &str, path: &Path, more: &[&str]) {
    let limited = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\"");
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", &limited, "sh", PROGRAM]).args(line.split(' ')).arg(path).args(more).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && said.contains("cannot write"), "{line}: {said}");
}

#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    for (line, name) in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, "precious").unwrap();
        on_a_full_disk(0, line, &path, &[]);
        assert_eq!((&*fs::read_to_string(&path).unwrap(), count_in(folder.path())), ("precious", 1), "{line}");
    }
}

#[test]
fn a_line_that_only_half_fits_in_a_log_is_taken_out_again() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let before = format!("{:<499}\n", "2022-03-28 alice: register");
    fs::write(&log, &before).unwrap();
    on_a_full_disk(1, "hexeract do", log.path(), &["bob", "register"]);
    assert_eq!(fs::read_to_string(&log).unwrap(), before);
}

#[test]
fn a_file_keeps_its_mode_and_a_symlink_stays_one() {
    for (line, name) in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let [link, target] = [name, "target"].map(|name| folder.path().join(name));
        fs::write(&target, "").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("target", &link).unwrap();
        text(line, &[link.to_str().unwrap()]);
        let written = target.metadata().unwrap();
        assert!(link.is_symlink() && written.len() > 0 && written.permissions().mode() & 0o777 == 0o640, "{line}");
        assert_eq!(count_in(folder.path()), 2);
    }
}

#[test]
fn two_runs_with_one_file_never_mix() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("both.rle");
    let endless = "life run --soup 64 --rule B34/S34:T64 --engine dense --generations 10^12 --out";
    let mut slow = Command::new(PROGRAM).args(endless.split(' ')).arg(&path).stdout(Stdio::null()).spawn().unwrap();
    eventually(|| (count_in(folder.path()) == 1).then_some(()));
    text("life run --soup 600 --out", &[path.to_str().unwrap()]);
    assert_eq!((count_in(folder.path()), slow.try_wait().unwrap()), (2, None));
    signal(&slow, "INT");
    slow.wait().unwrap();
    assert_eq!(json("life run", &[path.to_str().unwrap()])["rule"], "B34/S34:T64,64");
    assert!(count_in(folder.path()) == 1 && path.metadata().unwrap().len() < 10_000);
}
