//! Keeping what has been learned in files, so that the next run need not learn it again.
//!
//! A file's name is a hash of the rules, their options, the amount of learning and this crate's source. So it holds just
//! what learning would give, and one that is missing, damaged or cannot be written costs only time.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use quadrille_core::files;
use sha2::{Digest, Sha256};

use super::contest::Player;
use super::evaluation::Evaluation;
use super::learned::Amount;
use super::searcher::Style;
use super::survey::Survey;
use crate::play::RuleGame;

/// Less learning than this takes under a second.
const MIN_WORK: u64 = 1 << 22;
/// Past this, the oldest files are deleted.
const MAX_BYTES: u64 = 200_000_000;
const EXTENSION: &str = "learned";

static FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Lets `strong` keep what it learns in a folder, from now on. Until then it keeps it only in memory.
pub fn keep_learning_in(folder: PathBuf) {
    let _ = FOLDER.set(folder);
}

fn path(game: &RuleGame, amount: Amount) -> Option<PathBuf> {
    let hash =
        Sha256::digest(format!("{} {} {amount:?} {:?}", env!("CARGO_PKG_VERSION"), env!("SOURCE_HASH"), game.variant));
    let name: String = hash.iter().take(16).map(|byte| format!("{byte:02x}")).collect();
    Some(FOLDER.get().filter(|_| amount.work >= MIN_WORK)?.join(name).with_extension(EXTENSION))
}

/// A file has its style, whether it counts moves, the weights, and then a hash of all that.
pub(super) fn read(game: &RuleGame, survey: &Arc<Survey>, amount: Amount) -> Option<Player> {
    let bytes = std::fs::read(path(game, amount)?).ok()?;
    let (body, hash) = bytes.split_last_chunk::<32>()?;
    let [style, has_mobility, weights @ ..] = body else { return None };
    let mut evaluation = Evaluation::untrained(game, survey, *has_mobility == 1);
    let stored = weights.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
    let is_whole = Sha256::digest(body)[..] == *hash && weights.len() == size_of_val(&*evaluation.weights);
    evaluation.weights.as_flattened_mut().iter_mut().zip(stored).for_each(|(weight, stored)| *weight = stored);
    Some(Player { evaluation: Arc::new(evaluation), style: *Style::ALL.get(usize::from(*style)).filter(|_| is_whole)? })
}

pub(super) fn write(game: &RuleGame, amount: Amount, Player { evaluation, style }: &Player) {
    let Some((path, folder)) = path(game, amount).zip(FOLDER.get()) else { return };
    let mut bytes = vec![*style as u8, evaluation.patterns.mobility.is_some().into()];
    bytes.extend(evaluation.weights.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()));
    bytes.extend(Sha256::digest(&bytes));
    let _ = files::create_private_folder(folder).and_then(|()| files::write(&path, bytes));

    let ours = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|file| file.path().extension() == Some(EXTENSION.as_ref()));
    let mut ours: Vec<_> = ours.filter_map(|file| Some((file.metadata().ok()?, file.path()))).collect();
    ours.sort_by_key(|(about, _)| std::cmp::Reverse(about.modified().ok()));
    let mut kept = 0;
    for (about, path) in ours {
        kept += about.len();
        if kept > MAX_BYTES {
            let _ = std::fs::remove_file(path);
        }
    }
}
