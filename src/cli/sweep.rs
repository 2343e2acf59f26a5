//! `quadrille sweep`, `quadrille tune` and `quadrille merge`

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use quadrille_core::registry::Registry;
use quadrille_core::text::counted;
use quadrille_core::{Error, Result, refuse};
use quadrille_lab::REPORT;
use quadrille_lab::study::{self, MAX_BYTES, Run, Shard, Slurm, Study, Summary};
use serde_json::json;

use super::output::{Report, merge as merge_json};
use super::progress::{Meter, stop_on_interrupt};
use super::study_flags::StudyFlags;
use super::{files, rule_file};

const DEFAULT_SHARDS: u16 = 8;
const MAX_SKIPPED_SHOWN: usize = 20;

/// Study one rule set or many: whether each is fair, how deep it is, and which differ most
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quadrille sweep sparklies --set size=5 --vary ticks=8,9 --games 100\n  \
    quadrille sweep study.toml --out results\n\nwhere study.toml is\n  \
    game = \"sparklies\"\n  games = 100\n  [vary]\n  size = [5, 7]\n  ticks = [9, 20]")]
pub(super) struct Args {
    /// A game, a rule file, or a study as TOML (- for standard input)
    #[arg(value_name = "GAME|STUDY.toml")]
    study: PathBuf,
    /// Keep the games, report.html, summary.csv and summary.json here; a study that was stopped resumes from them
    /// [default: a folder under results, named for the study]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only check the study, and list its combinations and any programs that it would start
    #[arg(long)]
    check: bool,
    /// Let a study's file start the programs that it names
    #[arg(long)]
    allow_engines: bool,
    /// How many games to play at once [default: one for each core; on Slurm, 1 for each shard]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play only one of N parts, counting from 0, for `quadrille merge` to put together
    #[arg(long, value_name = "I/N", conflicts_with = "on", requires = "out")]
    shard: Option<Shard>,
    /// Play it on a cluster, as a job array, and merge the shards
    #[arg(long, value_enum, value_name = "CLUSTER")]
    on: Option<Cluster>,
    /// How many jobs to share it among [default: 8]
    #[arg(long, value_name = "N", requires = "on", value_parser = clap::value_parser!(u16).range(1..=Shard::MAX_COUNT as i64))]
    shards: Option<u16>,
    /// More arguments for sbatch, as in "--partition=long --time=8:00:00"
    #[arg(long, value_name = "ARGUMENTS", requires = "on", allow_hyphen_values = true)]
    sbatch: Option<String>,
    /// For a job on a cluster: a copy of the study's rule file, to use in its place
    #[arg(long, hide = true)]
    rules: Option<PathBuf>,
    #[command(flatten)]
    study_flags: StudyFlags,
}

/// Find the fairest of many rule sets that is decisive and rewards skill, spending few games on the rest
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  quadrille tune sparklies --set size=5 --vary ticks=8,9,14,15 --vary opening=apart,together"
)]
#[command(mut_arg("games", |games| games.help("The games in all, for each combination [default: 160, and at least 2000 in all]")))]
#[command(mut_arg("precision", |precision| precision.hide(true)))]
pub(super) struct TuneArgs {
    #[command(flatten)]
    pub(super) study: Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Cluster {
    Slurm,
}

/// Put the shards of a study together
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille merge part-0 part-1 --out results")]
pub(super) struct MergeArgs {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// Where to write the whole
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub(super) fn run(args: &Args, tunes: bool, registry: &Registry) -> Result<Report> {
    let (study, meter) = (study(args, tunes, registry)?, Meter::new());
    study.skipped.iter().take(MAX_SKIPPED_SHOWN).for_each(|reason| meter.tell(&format!("Skipping {reason}")));
    let labels = study.labels();
    let size =
        format!("{}, and up to {}", counted(labels.len(), "combination"), counted(study.games() as usize, "game"));
    if args.check {
        let programs = study.programs();
        let mut text = format!("{size}:\n  {}\nThe games are {}.", labels.join("\n  "), study.breakdown());
        if !programs.is_empty() {
            text += &format!("\nIt starts these programs:{}", indented(&programs));
        }
        let json =
            json!({ "combinations": labels, "games": study.games(), "skipped": study.skipped, "programs": programs });
        return Ok(Report { text, json });
    }
    let out = &args.out.clone().map_or_else(|| study.folder_name().map(|name| Path::new("results").join(name)), Ok)?;
    let threads = args.threads.map(usize::from);
    if let Some(Cluster::Slurm) = args.on {
        let arguments = shell_words::split(args.sbatch.as_deref().unwrap_or_default())
            .map_err(|why| Error::input(format!("--sbatch: {why}")))?;
        let (shards, threads) = (args.shards.unwrap_or(DEFAULT_SHARDS).into(), threads.unwrap_or(1));
        let stop = stop_on_interrupt()?;
        let slurm = Slurm {
            study: &study,
            shards,
            threads,
            arguments,
            stop: &stop,
            tell: &|line| meter.tell(line),
            watch: &|progress| meter.show(progress),
        };
        return Ok(match slurm.play(out)? {
            Some(shards) => report(&merged(&shards, out, &stop, registry)?, out, json!({ "seconds": meter.seconds() })),
            None => Report {
                text: "The job was cancelled. The same command resumes it.".to_owned(),
                json: json!({ "finished": false }),
            },
        });
    }

    let mut run = Run::open(&study, out, args.shard.unwrap_or(Shard::WHOLE))?;
    let stop = stop_on_interrupt()?;
    meter.tell(&match run.results.progress().done {
        0 => format!("{}: {size}: {}.", study.title, study.breakdown()),
        done => format!("{}: resuming after {}.", study.title, counted(done as usize, "game")),
    });
    run.play(threads, &stop, |results| meter.show(results.progress()))?;
    let summary = run.publish(registry)?;
    Ok(report(&summary, out, json!({ "seconds": meter.seconds(), "playing_seconds": run.results.playing_seconds() })))
}

pub(super) fn merge(args: &MergeArgs, registry: &Registry) -> Result<Report> {
    Ok(report(&merged(&args.shards, &args.out, &stop_on_interrupt()?, registry)?, &args.out, json!({})))
}

fn merged(shards: &[PathBuf], out: &Path, stop: &Arc<AtomicBool>, registry: &Registry) -> Result<Summary> {
    let meter = Meter::new();
    study::merge(shards, out, registry, stop, |results| meter.show(results.progress()))
}

fn study(args: &Args, tunes: bool, registry: &Registry) -> Result<Study> {
    let name = args.study.to_string_lossy();
    let is_file = name == "-" || args.study.is_file() || rule_file::is_path(&name);
    let is_rule_file = rule_file::has_extension(&name) && args.study.extension().is_none_or(|last| last != "toml");
    if is_rule_file || !is_file {
        let kind = rule_file::game(&name, registry)?;
        let file = args.study_flags.file(&if is_rule_file { name.to_string() } else { kind.about().name.into() })?;
        // The user never saw the generated file, so leave its line number out of the error.
        let file = if tunes { format!("tune = true\n{file}") } else { file };
        return Study::read_finding(file.as_bytes(), registry, &|_| Some(Ok(Arc::clone(&kind)))).map_err(|error| {
            let message = error.to_string();
            Error::input(
                message.strip_prefix("line ").and_then(|rest| rest.split_once(": ")).map_or(&*message, |parts| parts.1),
            )
        });
    }
    if args.study_flags.any_given() {
        refuse!(
            "--set, --vary, --bot, --games and similar flags go with a game's name; for {name}, say them in the file"
        );
    }
    let study = read(&args.study, args.rules.as_deref(), registry)?;
    let study = if tunes { study.tuned(registry).map_err(|error| error.at(&name))? } else { study };
    // A file may come from somebody else, so its engines need permission. A bot on the command line does not.
    match study.programs() {
        programs if programs.is_empty() || args.allow_engines || args.check => Ok(study),
        programs => {
            refuse!("{name} would start these programs; if you trust them, add --allow-engines:{}", indented(&programs))
        }
    }
}

fn indented(lines: &BTreeSet<String>) -> String {
    lines.iter().map(|line| format!("\n  {line}")).collect()
}

/// A rule file's path in a study starts from the study's own folder.
fn read(path: &Path, rules: Option<&Path>, registry: &Registry) -> Result<Study> {
    let mut bytes = Vec::new();
    let mut fill = |source: &mut dyn Read| source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let filled =
        if path == "-" { fill(&mut std::io::stdin()) } else { File::open(path).and_then(|mut file| fill(&mut file)) };
    if filled.map_err(|error| files::failure("read", path, &error))? == 0 {
        refuse!("{}: it is empty; `quadrille sweep --help` shows a study", path.display());
    }
    let find_game = |game: &str| {
        let named = rule_file::is_path(game).then(|| path.parent().unwrap_or(path).join(game));
        rules.or(named.as_deref()).map(|file| rule_file::read(file, registry))
    };
    Study::read_finding(&bytes, registry, &find_game).map_err(|error| error.at(path.display()))
}

fn report(summary: &Summary, out: &Path, more: serde_json::Value) -> Report {
    let mut text = match summary.shortfall() {
        Some(_) if !summary.finished => {
            format!("Stopped after {}. The same command resumes it.\n", counted(summary.games as usize, "game"))
        }
        Some(shortfall) => shortfall + "\n",
        None => {
            let picks = summary
                .picks
                .iter()
                .map(|pick| format!("  {} {}.\n", summary.combinations[pick.combination].label, pick.why));
            let heading = (!summary.picks.is_empty()).then(|| {
                "\nWorth playing by hand are the fairest, and those that differ most from it. Among them:\n".to_owned()
            });
            let mut findings = summary.findings.iter().map(|finding| format!("{finding}\n"));
            let next = summary.next.iter().map(|step| format!("{}:\n  {}\n", step.why, step.command));
            let answer = findings.next().into_iter().chain(next).chain(["\n".to_owned()]);
            answer.chain(findings).chain(heading).chain(picks).collect()
        }
    };
    let path = out.join(REPORT);
    text += &format!("\nThe report is {}", path.display());
    let mut json = json!(summary);
    merge_json(&mut json, more);
    merge_json(&mut json, json!({ "report": path.to_string_lossy() }));
    Report { text, json }
}
