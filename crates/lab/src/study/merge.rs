//! Putting a study's shards together.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use quadrille_core::registry::Registry;
use quadrille_core::text::listed;
use quadrille_core::{Error, Result, refuse};

use super::journal::Reader;
use super::plan::Study;
use super::results::Results;
use super::run::{Run, all_forfeited};
use super::shard::Shard;
use super::summary::Summary;
use crate::folder::Manifest;

const MAX_MISSING_SHOWN: usize = 10;

/// Writes into `out` exactly the files that a single run of the whole study would have written.
///
/// A tuning's final and a study's proofs are made here, so `stop` and `watch` are as for [`Run::play`].
pub fn merge(
    folders: &[PathBuf],
    out: &Path,
    registry: &Registry,
    stop: &Arc<AtomicBool>,
    watch: impl FnMut(&Results<'_>) + Send,
) -> Result<Summary> {
    let (study, shards) = gather(folders, registry)?;
    if let Some(same) = shards
        .iter()
        .find(|folder| out.canonicalize().is_ok_and(|out| folder.canonicalize().is_ok_and(|folder| folder == out)))
    {
        refuse!("{} is one of the shards, so the result must go elsewhere", same.display());
    }
    // Do a dry run first, so that nothing is written unless every shard is complete.
    let mut dry_run = Results::new(&study, Shard::WHOLE);
    interleave(&shards, &mut dry_run, |_| Ok(()))?;
    dry_run.broken_engine(true).map_or(Ok(()), |cause| Err(all_forfeited(cause)))?;
    let mut run = Run::claim(&study, out, Shard::WHOLE)?;
    run.journal.truncate(0)?;
    interleave(&shards, &mut run.results, |line| run.journal.add(line))?;
    run.play(None, stop, watch)?;
    run.publish(registry)
}

/// The study, and its shards' folders in order.
fn gather<'a>(folders: &'a [PathBuf], registry: &Registry) -> Result<(Study, Vec<&'a Path>)> {
    let Some(first) = folders.first() else { refuse!("name the folders to merge") };
    let expected = Manifest::of(first)?;
    let count = expected.shard.1;
    let mut shards = vec![None::<&Path>; count.min(Shard::MAX_COUNT)];
    for folder in folders {
        let manifest = Manifest::of(folder)?;
        manifest.check_build(folder)?;
        let (name, (index, of)) = (folder.display(), manifest.shard);
        match shards.get_mut(index) {
            _ if manifest.study.is_empty() => refuse!("{name} holds a tournament, not a shard of a study"),
            _ if manifest.rules != expected.rules => {
                refuse!("{name} was played under other rules than {}, since the rule file changed", first.display())
            }
            _ if !manifest.has_plan_of(&expected) => {
                refuse!("{name} is a shard of another study than {}", first.display())
            }
            Some(Some(other)) if of == count => {
                refuse!("shard {index}/{count} is repeated: {} and {name} both hold it", other.display())
            }
            Some(entry) if of == count => *entry = Some(folder),
            _ => {
                refuse!("{name} is shard {index}/{of}, which does not match the {count} shards of {}", first.display())
            }
        }
    }
    let missing: Vec<_> =
        (0..shards.len()).filter(|&index| shards[index].is_none()).map(|index| format!("{index}/{count}")).collect();
    match missing.len() {
        0 => {}
        1 => refuse!("shard {} is missing", missing[0]),
        2..=MAX_MISSING_SHOWN => refuse!("shards {} are missing", listed(&missing)),
        many => refuse!("{many} shards are missing, from {} on", missing[0]),
    }
    let study = Study::stored(&expected, registry).map_err(|error| error.at(first.display()))?;
    Ok((study, shards.into_iter().flatten().collect()))
}

fn interleave(shards: &[&Path], results: &mut Results<'_>, mut keep: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let (study, closed) = (results.study, Arc::clone(&results.closed));
    // There is a file open for each shard.
    let _ = rlimit::increase_nofile_limit(2 * Shard::MAX_COUNT as u64);
    let mut readers = shards.iter().map(|folder| Reader::open(folder)).collect::<Result<Vec<_>>>()?;
    for game_id in study.schedule(Shard::WHOLE, &closed) {
        let Some(owner) = study.owner(game_id, shards.len()) else { break };
        let unfinished = || {
            let name = format!("shard {owner}/{} in {}", shards.len(), shards[owner].display());
            Error::input(format!("{name} is unfinished; run its sweep again, and it will resume"))
        };
        let (_, line) = readers[owner].next(study, || Some(game_id))?.ok_or_else(unfinished)?;
        keep(&readers[owner].text)?;
        results.add(game_id, line, readers[owner].text.len());
    }
    readers.iter_mut().try_for_each(|reader| reader.next(study, || None).map(drop))
}
