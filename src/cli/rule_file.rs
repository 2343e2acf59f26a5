//! A GAME on the command line, which is a name or a rule file's path.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use quadrille_core::Result;
use quadrille_core::game::Record;
use quadrille_core::registry::{Kind, Registry};
use quadrille_core::text::decode;
use quadrille_games::rules::RuleFile;

use super::files;

pub(super) const EXTENSION: &str = "game";

/// Notepad adds `.txt` to a name, so the extension need not come last.
pub(super) fn has_extension(word: &str) -> bool {
    word.split('.').skip(1).any(|part| part.eq_ignore_ascii_case(EXTENSION))
}

/// A game's name has no dot or slash in it.
pub(super) fn is_path(word: &str) -> bool {
    word.contains(['.', '/', '\\'])
}

pub(super) fn game(word: &str, registry: &Registry) -> Result<Arc<dyn Kind>> {
    if is_path(word) { read(Path::new(word), registry) } else { registry.kind_of(&Record::new(word)) }
}

pub(super) fn read(path: &Path, registry: &Registry) -> Result<Arc<dyn Kind>> {
    registry.kind_with_rules(&text(path)?).map_err(|error| error.at(path.display()))
}

pub(super) fn text(path: &Path) -> Result<String> {
    // UTF-16 takes two bytes for a letter.
    let (most, mut bytes) = (2 * RuleFile::MAX_BYTES + 2, Vec::new());
    let read = File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    match read.map_err(|error| files::failure("read", path, &error))? > most {
        true => Err(RuleFile::too_large().at(path.display())),
        false => Ok(decode(&bytes)),
    }
}
