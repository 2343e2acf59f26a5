//! Trains the `strong` bots' evaluations from nothing, and writes them over the shipped ones.
//!
//! `cargo run --release --example train -- [NAME]` trains the nets whose file's path contains NAME.

use std::path::Path;
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (wanted, began) = (std::env::args().nth(1).unwrap_or_default(), Instant::now());
    let nets =
        quadrille::games::train(&wanted, &mut |progress| eprintln!("{:4} s  {progress}", began.elapsed().as_secs()))?;
    for (file, bytes) in nets {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates").join(&file);
        println!("{file}: {}", if std::fs::read(&path)? == bytes { "the same as before" } else { "changed" });
        std::fs::write(path, bytes)?;
    }
    Ok(())
}
