//! Lists the rule files in `library` and `templates`, so that adding a game takes no Rust.

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    for folder in ["library", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
        let mut paths = sorted_entries(&root.join(folder))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "game"));
        let entry = |path: &PathBuf| format!("({:?}, include_str!({path:?})),", path.file_stem().unwrap_or_default());
        let list = format!("&[{}]", paths.iter().map(entry).collect::<String>());
        fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join(format!("{folder}.rs")), list)?;
    }
    // What `strong` has stored is used only by the code that learned it.
    let mut hasher = DefaultHasher::new();
    hash_files(&root.join("src"), &mut hasher)?;
    println!("cargo::rerun-if-changed=src\ncargo::rustc-env=SOURCE_HASH={:x}", hasher.finish());
    Ok(())
}

fn hash_files(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_dir() {
        return sorted_entries(path)?.iter().try_for_each(|path| hash_files(path, hasher));
    }
    fs::read(path).map(|bytes| hasher.write(&bytes))
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
