//! The web app is embedded in the binary, and Cargo would not notice a file being added to it.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
