//! A release build embeds the web app, and Cargo would not notice a file being added to it. A development build reads
//! it from disk, so a change there must not cause a build.

fn main() {
    let reads_from_disk = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    println!("cargo::rerun-if-changed={}", if reads_from_disk { "build.rs" } else { "web" });
}
