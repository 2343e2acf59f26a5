//! Where a rule's `.rule` file is looked for.

use std::fs::File;
use std::path::{Path, PathBuf};

use quadrille_core::Result;
use quadrille_core::files::failure;
use quadrille_life::{Contents, Memory, Rule, RuleFinder};

#[derive(clap::Args)]
pub(super) struct Folders {
    /// Also look in this folder for a rule's NAME.rule; may be repeated
    #[arg(long = "rules", value_name = "DIR")]
    pub(super) folders: Vec<PathBuf>,
}

impl Folders {
    /// It looks beside the pattern's file, or with none in the current folder, then in `--rules`, and then in Golly's.
    pub(super) fn finder(&self, pattern: Option<&Path>, memory: Memory) -> Result<RuleFinder> {
        let beside = pattern.and_then(Path::parent).filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        let mut finder = RuleFinder::default().with_folder(beside);
        for folder in &self.folders {
            folder.read_dir().map_err(|error| failure("read", folder, &error))?;
            finder = finder.with_folder(folder);
        }
        Ok(finder.with_golly().with_memory_and_advice(memory, "--rules DIR adds a folder"))
    }
}

/// Reads `--rule`: a rule's string or name, or the path of a `.rule` file, with any surface after it.
pub(super) fn read(text: &str, finder: &RuleFinder, memory: Memory) -> Result<Rule> {
    // Notepad adds `.txt` to a name.
    let is_file = |path: &str| path.to_lowercase().trim_end_matches(".txt").ends_with(".rule");
    let (path, surface) = text.split_at(text.rfind(':').filter(|&colon| is_file(&text[..colon])).unwrap_or(text.len()));
    if !is_file(path) {
        return finder.rule(text);
    }
    let file = File::open(path).map_err(|error| failure("read", Path::new(path), &error))?;
    let rule = Contents::read_rule(file, memory).map_err(|error| error.at(path))?;
    finder.clone().with_rule(&rule).rule(&format!("{rule}{surface}"))
}
