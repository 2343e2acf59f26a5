//! A release build embeds the web app, and Cargo would not notice a file being added to it. A development build reads
//! it from disk, so a change there must not cause a build.

use std::env::{var, var_os};

/// As on Linux and macOS, where the limits on depth were tried. Windows gives a program's main thread less.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    let reads_from_disk = var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    println!("cargo::rerun-if-changed={}", if reads_from_disk { "build.rs" } else { "web" });
    if var_os("CARGO_CFG_WINDOWS").is_some() {
        let flag = if var("CARGO_CFG_TARGET_ENV").is_ok_and(|env| env == "msvc") { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{STACK_BYTES}");
    }
}
