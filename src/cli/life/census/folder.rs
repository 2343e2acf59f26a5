//! A census's folder: `census.json`, `report.html`, and in `soups/` the soups of rare finds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use quadrille_core::files::{self, failure};
use quadrille_core::format::Versioned;
use quadrille_core::text::decode;
use quadrille_core::{Error, Result, refuse};
use quadrille_life::{Census, Finds, Format, Memory, Pattern, RuleFinder, Soups, Symmetry, object_name};
use serde::{Deserialize, Serialize};

use super::{ranked, report};

const FORMAT: Versioned = Versioned { name: "census", noun: "census", version: 1 };
const COUNTS: &str = "census.json";
const MAX_BYTES: u64 = 1 << 30;
/// A find is rare if there is at most one, or one in so many soups. The rarest are kept, up to a limit.
const SOUPS_PER_RARE_FIND: u64 = 100;
const MAX_KEPT: usize = 2000;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// An empty pattern's file, which names the rule, and holds it if it is a table that could not be found again.
    rule: String,
    symmetry: Symmetry,
    side: u16,
    seed: u64,
    census: Census,
}

/// Makes the folder before a long run, and returns any census that it has already.
pub(super) fn open(folder: &Path, finder: &RuleFinder) -> Result<Option<(Soups, Census)>> {
    fs::create_dir_all(folder.join("soups")).map_err(|error| failure("create", folder, &error))?;
    folder.join(COUNTS).exists().then(|| read(folder, finder)).transpose()
}

pub(super) fn read(folder: &Path, finder: &RuleFinder) -> Result<(Soups, Census)> {
    let path = folder.join(COUNTS);
    if path.metadata().is_ok_and(|file| file.len() > MAX_BYTES) {
        refuse!("{} is over the limit of 1 GB", path.display());
    }
    let text = decode(&fs::read(&path).map_err(|error| failure("read", &path, &error))?);
    parse(&text, finder).map_err(|error| error.at(path.display()))
}

fn parse(text: &str, finder: &RuleFinder) -> Result<(Soups, Census)> {
    #[derive(Deserialize)]
    struct Heading {
        format: u64,
    }
    let damaged = |error| Error::input(format!("it is not a census: {error}"));
    FORMAT.check(&serde_json::from_str::<Heading>(text).map_err(damaged)?.format.to_string())?;
    let Stored { rule, symmetry, side, seed, census, .. } = serde_json::from_str(text).map_err(damaged)?;
    let mut soups = Soups::new(Pattern::read_with(rule.as_bytes(), None, finder, Memory::default())?.rule);
    (soups.symmetry, soups.side, soups.seed) = (symmetry, side, seed);
    Ok((soups, Census::default().merged(census)?))
}

pub(super) fn check_same(wanted: &Soups, found: &Soups) -> Result<()> {
    let Soups { rule, symmetry, side, seed, .. } = found;
    if wanted != found {
        refuse!("it has another census, with --rule {rule} --symmetry {symmetry} --side {side} --seed {seed}");
    }
    Ok(())
}

fn rle(pattern: &Pattern) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    pattern.write_within(Format::Rle, &mut text, Memory::megabytes(64)).map(|()| text)
}

pub(super) fn write_counts(folder: &Path, soups: &Soups, census: &Census) -> Result<()> {
    let rule = decode(&rle(&Pattern::new(Default::default(), soups.rule.clone()))?);
    let stored = Stored {
        format: FORMAT.version,
        rule,
        symmetry: soups.symmetry,
        side: soups.side,
        seed: soups.seed,
        census: census.clone(),
    };
    files::write(&folder.join(COUNTS), serde_json::json!(stored).to_string() + "\n")
}

/// Returns the report's path.
pub(super) fn write(folder: &Path, soups: &Soups, census: &Census) -> Result<PathBuf> {
    write_counts(folder, soups, census)?;
    let is_rare = |(_, finds): &(_, &Finds)| finds.count <= (census.soup_count() / SOUPS_PER_RARE_FIND).max(1);
    let mut kept = BTreeMap::<u64, Vec<String>>::new();
    for (code, finds) in ranked(census).into_iter().rev().take_while(is_rare).take(MAX_KEPT) {
        let comment = || format!("It leaves {code}: {}", object_name(code, &soups.rule));
        finds.soups.iter().for_each(|&number| kept.entry(number).or_default().push(comment()));
    }
    for (&number, comments) in &kept {
        let soup = soups.soup(number)?.with_comments(comments.clone());
        files::write(&folder.join(report::soup_file(number)), rle(&soup)?)?;
    }
    let path = folder.join("report.html");
    files::write(&path, report::html(soups, census, |number| kept.contains_key(&number))).map(|()| path)
}
