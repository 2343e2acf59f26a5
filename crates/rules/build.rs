//! Lists the rule files in `library` and `templates`, so that adding a game takes no Rust.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    for folder in ["library", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
        let mut paths =
            fs::read_dir(root.join(folder))?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "game"));
        paths.sort();
        let entry = |path: &PathBuf| format!("({:?}, include_str!({path:?})),", path.file_stem().unwrap_or_default());
        let list = format!("&[{}]", paths.iter().map(entry).collect::<String>());
        fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join(format!("{folder}.rs")), list)?;
    }
    Ok(())
}
