//! A study's file, expanded into combinations and checked.

use std::collections::BTreeSet;
use std::sync::Arc;

use quadrille_core::registry::{About, Registry};
use quadrille_core::text::{counted, decode, listed};
use quadrille_core::{Error, Name, Result, refuse};

use super::combination::{Combination, Part, Series};
use super::file::{self, Case, Choice, GameFinder, MAX_BYTES, StudyConfig};
use super::flags::Flags;
use super::shard::Shard;
use super::tuning::Tuning;
use crate::folder::Manifest;
use crate::play::{MAX_GAMES, check_range};
use crate::ugi::EngineSpec;

const MAX_COMBINATIONS: usize = 10_000;
const MAX_INVALID_SHOWN: usize = 20;

pub struct Study {
    pub title: String,
    pub(crate) about: About,
    pub(crate) text: String,
    pub(super) rules: Option<Arc<str>>,
    pub(super) seed: u64,
    pub(super) precision: Option<f64>,
    pub(super) random_moves: usize,
    pub(super) fixed_seats: bool,
    pub(super) flags: Flags,
    /// The options that differ between combinations.
    pub(super) varied: Vec<Name>,
    pub(crate) combinations: Vec<Combination>,
    /// In the order of their combinations.
    pub(super) series: Vec<Series>,
    pub(super) tuning: Option<Tuning>,
    /// Where the text names the game, and where it says whether to tune.
    game_line: usize,
    tune_line: Option<usize>,
    /// The combinations that the game refuses, and why.
    pub skipped: Vec<String>,
}

impl Study {
    /// Reads a study's file and checks every combination, playing nothing.
    ///
    /// Its game must be a registered one. This opens no file, so the text may come from anybody.
    pub fn read(bytes: &[u8], registry: &Registry) -> Result<Self> {
        Self::read_finding(bytes, registry, &|_| None)
    }

    /// The study whose games a folder holds, under the rules that they were played by.
    pub fn stored(manifest: &Manifest, registry: &Registry) -> Result<Self> {
        let find_game = |_: &str| manifest.rules.as_deref().map(|rules| registry.kind_with_rules(rules));
        Self::read_finding(manifest.study.as_bytes(), registry, &find_game)
    }

    /// Like [`Study::read`], for a study whose game may be a rule file.
    pub fn read_finding(bytes: &[u8], registry: &Registry, find_game: GameFinder) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            refuse!("this is over the limit of {} MiB for a study", MAX_BYTES >> 20);
        }
        let text = decode(bytes);
        let (kind, config) = file::read(&text, registry, find_game)?;
        let (about, mut combinations, mut skipped) = (kind.about(), Vec::new(), Vec::new());
        for (case, choices) in cross_product(&config)? {
            let label = label(case, &choices);
            match Combination::new(&label, &config, case, &choices, &*kind, registry) {
                Ok(combination) => combinations.push(combination),
                Err(error) => skipped.push(format!("{label}: {error}")),
            }
        }
        if combinations.is_empty() || !(skipped.is_empty() || config.skip_invalid) {
            return Err(invalid(&skipped, combinations.len()));
        }
        let mut labels = BTreeSet::new();
        if let Some(duplicate) = combinations.iter().find(|combination| !labels.insert(&combination.label)) {
            refuse!("two combinations are both called {}; give their cases different names", duplicate.label);
        }
        let named = config.cases.iter().flat_map(|case| &case.set).chain(config.vary.iter().map(|choices| &choices[0]));
        let mut seen = BTreeSet::new();
        let labels: Vec<_> = combinations.iter().map(|combination| combination.label.as_str()).collect();
        let tuning = config.tune.then(|| Tuning::new(&labels, config.common.games));
        let title = if config.tune { "The fairest rules for" } else { "A study of" };
        let study = Self {
            title: config.title.clone().unwrap_or_else(|| format!("{title} {}", about.title)),
            varied: named.map(|(name, _)| name).filter(|&name| seen.insert(name)).cloned().collect(),
            series: combinations
                .iter()
                .enumerate()
                .flat_map(|(index, one)| one.series(index, &config, tuning.as_ref()))
                .collect(),
            tuning,
            game_line: config.game_line,
            tune_line: config.tune_line,
            flags: Flags::of(&config),
            seed: config.seed,
            precision: config.precision,
            random_moves: config.random_moves,
            fixed_seats: config.fixed_seats,
            about,
            rules: kind.rules(),
            text,
            combinations,
            skipped,
        };
        check_range("the study's games in all", study.games(), 1..=MAX_GAMES).map(|()| study)
    }

    /// The same study as a tuning. Its text gains a line that says so.
    pub fn tuned(self, registry: &Registry) -> Result<Self> {
        if let Some(line) = self.tune_line {
            let refusal = || Error::input(format!("line {line}: this says not to tune"));
            return self.tuning.is_some().then_some(self).ok_or_else(refusal);
        }
        let mut lines: Vec<_> = self.text.split_inclusive('\n').collect();
        lines.insert(self.game_line - 1, "tune = true\n");
        let find_game = |_: &str| self.rules.as_deref().map(|rules| registry.kind_with_rules(rules));
        Self::read_finding(lines.concat().as_bytes(), registry, &find_game)
    }

    pub(super) fn series_of(&self, combination: usize) -> std::ops::Range<usize> {
        let [first, end] = [combination, combination + 1]
            .map(|index| self.series.partition_point(|series| series.combination < index));
        first..end
    }

    /// The most games of each part.
    fn planned(&self) -> Vec<(Part, u64)> {
        match &self.tuning {
            Some(tuning) => tuning.rounds.iter().map(|round| (round.part, round.planned())).collect(),
            None => self.series.iter().map(|series| (series.part, series.games)).collect(),
        }
    }

    /// A name for the study's folder, which changes whenever the old folder could not be resumed.
    pub fn folder_name(&self) -> Result<String> {
        Ok(format!("{}-{}", self.about.name, self.manifest(Shard::WHOLE)?.fingerprint()))
    }

    /// The maximum number of games.
    pub fn games(&self) -> u64 {
        self.planned().iter().map(|&(_, games)| games).sum()
    }

    pub fn labels(&self) -> Vec<&str> {
        self.combinations.iter().map(|combination| combination.label.as_str()).collect()
    }

    /// Says how many of the games serve each purpose.
    pub fn breakdown(&self) -> String {
        breakdown(self.planned().into_iter())
    }

    /// The commands of the outside engines that it would start.
    pub fn programs(&self) -> BTreeSet<String> {
        let bots: BTreeSet<_> = self.combinations.iter().flat_map(|combination| &combination.bots).collect();
        // Replace control characters, which could make one command look like another.
        let shown = |spec: EngineSpec| shell_words::join(spec.command).replace(char::is_control, "\u{FFFD}");
        bots.into_iter().filter_map(|bot| EngineSpec::read(bot)?.ok()).map(shown).collect()
    }

    /// The plan's hash leaves out comments, layout, titles and names, so these can change without preventing a resume.
    pub(super) fn manifest(&self, shard: Shard) -> Result<Manifest> {
        let describe = |series: &Series| {
            let move_cap = self.combinations[series.combination].move_cap;
            format!(
                "{} {:?} {} {} {} {move_cap}\n",
                series.combination, series.part, series.seed, series.games, series.rotation_size
            )
        };
        let series: String = self.series.iter().map(describe).collect();
        let rounds: String = self.tuning.iter().map(|tuning| format!("{:?}", tuning.heats)).collect();
        let plan = format!("{} {:?} {}\n{series}{rounds}", self.about.name, self.precision, self.random_moves);
        Manifest::new(&plan, (shard.index, shard.count), &self.text, self.rules.as_deref())
    }
}

/// Says how many games serve each purpose, given the number in each series.
pub(super) fn breakdown(games: impl Iterator<Item = (Part, u64)>) -> String {
    let mut sums = [0; 6];
    for (part, games) in games {
        sums[match part {
            Part::Heat => 0,
            Part::Main => 1,
            Part::Effort(_) => 2,
            Part::Skill(_) | Part::Depth => 3,
            Part::Opening => 4,
            Part::Check(_) => 5,
        }] += games;
    }
    let main = match sums.map(|games| games > 0) {
        [_, _, true, ..] => "at the top effort",
        [true, ..] | [.., true] => "in the final",
        _ => "for the main results",
    };
    let uses = ["in heats", main, "at lower efforts", "to measure skill", "for the map of cells", "to check the best"];
    let parts = sums.iter().zip(uses).filter(|(games, _)| **games > 0).map(|(games, why)| format!("{games} {why}"));
    listed(&parts.collect::<Vec<_>>())
}

/// Each case with each choice of the varied options. The last option varies fastest.
fn cross_product(config: &StudyConfig) -> Result<Vec<(Option<&Case>, Vec<Choice>)>> {
    let cases: Vec<_> = if config.cases.is_empty() { vec![None] } else { config.cases.iter().map(Some).collect() };
    let count = config.vary.iter().fold(cases.len(), |count, choices| count.saturating_mul(choices.len()));
    if count > MAX_COMBINATIONS {
        refuse!("{count} combinations are over the limit of {MAX_COMBINATIONS}");
    }
    let mut product: Vec<_> = cases.into_iter().map(|case| (case, Vec::new())).collect();
    for choices in &config.vary {
        let extend = |(case, chosen): (_, Vec<Choice>)| {
            choices.iter().map(move |choice| (case, [&chosen[..], std::slice::from_ref(choice)].concat()))
        };
        product = product.into_iter().flat_map(extend).collect();
    }
    Ok(product)
}

fn label(case: Option<&Case>, choices: &[Choice]) -> String {
    let name = case.and_then(|case| case.name.clone());
    let unnamed = case.filter(|_| name.is_none()).into_iter().flat_map(|case| &case.set);
    let word = |(name, value): &Choice| if value.is_empty() { format!("no {name}") } else { format!("{name}={value}") };
    let words: Vec<_> = name.iter().cloned().chain(unnamed.chain(choices).map(word)).collect();
    if words.is_empty() { "these rules".to_owned() } else { words.join(" ") }
}

fn invalid(errors: &[String], valid: usize) -> Error {
    let shown: String = errors.iter().take(MAX_INVALID_SHOWN).map(|error| format!("\n  {error}")).collect();
    let more = if errors.len() > MAX_INVALID_SHOWN {
        format!("\n  and {} more", errors.len() - MAX_INVALID_SHOWN)
    } else {
        String::new()
    };
    let advice =
        if valid > 0 { "; change them, or begin a study's file with skip_invalid = true to play the rest" } else { "" };
    Error::input(format!(
        "{} of {} cannot be played{advice}:{shown}{more}",
        errors.len(),
        counted(errors.len() + valid, "combination")
    ))
}
