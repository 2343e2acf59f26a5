//! One program for all the targets, which `TARGET` chooses between, since each would take a link of its own.

#![no_main]

use std::sync::LazyLock;

use quadrille::fuzzing::{TARGETS, Target};

static CHOSEN: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.0 == name).expect("TARGET names a folder of fuzz/seeds").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(CHOSEN(bytes)));
