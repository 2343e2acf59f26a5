//! `quadrille life census`

mod folder;
mod report;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration};
use quadrille_core::{Result, refuse};
use quadrille_lab::study::Shard;
use quadrille_life::{Census, Count, Finds, Memory, Soups, Symmetry, common_name, object_name};
use serde_json::json;

use super::rules::{self, Folders};
use crate::cli::output::{Report, columns};
use crate::cli::progress::{Meter, stop_on_interrupt};

const LINES_SHOWN: usize = 20;
/// The counts are saved after each batch of soups, so a crash loses little. Batches grow until one takes this long.
const BATCH_SECONDS: f64 = 60.0;
const FIRST_BATCH: u64 = 100;

/// Run random soups until they settle, and count the objects that they leave
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille life census --soups 100000 --out ash
  quadrille life census --soups 10^6 --rule HighLife --symmetry D8_1 --shard 0/2 --out part-0
  quadrille life census --merge part-0 part-1 --out whole")]
pub(in crate::cli) struct Args {
    /// How many soups: 1000, 10^6
    #[arg(long, value_name = "N", default_value = "10000")]
    soups: Count,
    /// Any rule of two states: B36/S23, tlife, ...
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    #[command(flatten)]
    folders: Folders,
    /// As Catagolue names them: C1 for none, C2_1, D2_+1, D4_x4, D8_1, ...
    #[arg(long, default_value = "C1")]
    symmetry: Symmetry,
    /// The cells along a soup's side, which a symmetry may double
    #[arg(long, value_name = "N", default_value_t = 16)]
    side: u16,
    /// The random seed for the soups
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Run only part I of N, counting from 0
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
    /// Add up these folders' counts, and run nothing
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = ["soups", "rule", "symmetry", "side", "seed", "shard"])]
    merge: Vec<PathBuf>,
    /// Save the counts, a report with pictures and the soups of rare finds here. The same command resumes it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let (meter, memory) = (Meter::new(), Memory::default());
    let finder = args.folders.finder(None, memory)?;
    let earlier = args.out.as_deref().map(|out| folder::open(out, &finder)).transpose()?.flatten();
    let (soups, census, is_finished) = if let [first, others @ ..] = &args.merge[..] {
        if earlier.is_some() && !args.merge.iter().any(|folder| Some(folder) == args.out.as_ref()) {
            refuse!("--out already has a census; to add to it, name it after --merge too");
        }
        let (soups, census) = folder::read(first, &finder)?;
        let add = |all: Census, path: &PathBuf| {
            let (other, more) = folder::read(path, &finder)?;
            folder::check_same(&soups, &other).and_then(|()| all.merged(more)).map_err(|error| error.at(path.display()))
        };
        let census = others.iter().try_fold(census, add)?;
        (soups, census, true)
    } else {
        let mut soups = Soups::new(rules::read(&args.rule, &finder, memory)?);
        (soups.symmetry, soups.side, soups.seed) = (args.symmetry, args.side, args.seed);
        let (before, census) = earlier.unwrap_or_else(|| (soups.clone(), Census::default()));
        folder::check_same(&soups, &before).map_err(|error| error.at("--out"))?;
        let (census, is_finished) = complete(args, &soups, census, &meter)?;
        (soups, census, is_finished)
    };
    let seconds = meter.seconds();
    let mut text = describe(&soups, &census, is_finished);
    if let Some(out) = &args.out {
        text += &format!("The report is {}", folder::write(out, &soups, &census)?.display());
    }
    let each = |value: &dyn Fn(&str, &Finds) -> Option<serde_json::Value>| {
        census
            .objects
            .iter()
            .filter_map(|(code, finds)| Some((code.clone(), value(code, finds)?)))
            .collect::<serde_json::Map<_, _>>()
    };
    let json = json!({
        "soups": census.soup_count(), "rule": soups.rule.to_string(), "symmetry": soups.symmetry, "seed": soups.seed,
        "objects": each(&|_, finds| Some(finds.count.into())),
        "names": each(&|code, _| common_name(code, &soups.rule).map(Into::into)),
        "samples": each(&|_, finds| Some(finds.soups.clone().into())),
        "seconds": seconds, "finished": is_finished,
    });
    Ok(Report { text, json })
}

/// Runs the soups that `census` lacks, and says whether it got through them all.
fn complete(args: &Args, soups: &Soups, mut census: Census, meter: &Meter) -> Result<(Census, bool)> {
    let Some(total @ 1..=Soups::MAX_COUNT) = args.soups.to_u64() else { refuse!("--soups is from 1 to 10^12") };
    let (wanted, stop, done) =
        (args.shard.unwrap_or(Shard::WHOLE).part_of(total), stop_on_interrupt()?, AtomicU64::new(0));
    let starts = [0].into_iter().chain(census.soups.iter().map(|range| range.end));
    let gaps = starts.zip(census.soups.iter().map(|range| range.start).chain([u64::MAX]));
    let gaps: Vec<_> =
        gaps.map(|(start, end)| start.max(wanted.start)..end.min(wanted.end)).filter(|gap| !gap.is_empty()).collect();
    let planned = gaps.iter().map(|gap| gap.end - gap.start).sum();
    let show = |seconds: f64| {
        let done = done.load(Ordering::Relaxed);
        let left = Duration::try_from_secs_f64(seconds * (planned - done) as f64 / done as f64);
        let left = left.map(|left| format!(", about {} left", HumanDuration(left))).unwrap_or_default();
        meter.show_words(done, planned, format!("{done}/{planned} soups{left}"));
    };
    let (threads, mut batch) =
        (crate::cli::threads(args.threads), if args.out.is_some() { FIRST_BATCH } else { u64::MAX });
    for mut gap in gaps {
        while !gap.is_empty() && !stop.load(Ordering::Relaxed) {
            let (numbers, began) = (gap.start..gap.end.min(gap.start.saturating_add(batch)), Instant::now());
            gap.start = numbers.end;
            census = census.merged(meter.during(show, || soups.census(numbers, threads, &stop, &done))?)?;
            args.out.iter().try_for_each(|out| folder::write_counts(out, soups, &census))?;
            batch = (batch as f64 * (BATCH_SECONDS / began.elapsed().as_secs_f64()).clamp(1.0, 30.0)) as u64;
        }
    }
    Ok((census, done.into_inner() == planned))
}

/// The most common first.
fn ranked(census: &Census) -> Vec<(&String, &Finds)> {
    let mut ranked: Vec<_> = census.objects.iter().collect();
    ranked.sort_by_key(|(_, finds)| std::cmp::Reverse(finds.count));
    ranked
}

fn summary(soups: &Soups, census: &Census) -> String {
    let (count, objects) =
        (census.soup_count(), census.objects.values().map(|finds| finds.count).fold(0, u64::saturating_add));
    let [soup_s, object_s, kind_s] =
        [count, objects, census.objects.len() as u64].map(|count| if count == 1 { "" } else { "s" });
    format!(
        "{} {} soup{soup_s} of {} left {} object{object_s} of {} kind{kind_s}, or {:.2} for each soup.",
        HumanCount(count),
        soups.symmetry,
        soups.rule,
        HumanCount(objects),
        HumanCount(census.objects.len() as u64),
        objects as f64 / count.max(1) as f64
    )
}

fn describe(soups: &Soups, census: &Census, is_finished: bool) -> String {
    let row = |(code, finds): (&String, &Finds)| {
        [HumanCount(finds.count).to_string(), object_name(code, &soups.rule), code.clone()]
    };
    let rows: Vec<_> = ranked(census).into_iter().take(LINES_SHOWN).map(row).collect();
    let more = match census.objects.len() - rows.len() {
        0 => String::new(),
        more => format!("  and {more} more\n"),
    };
    format!("{}{}\n{}{more}", if is_finished { "" } else { "It was stopped. " }, summary(soups, census), columns(&rows))
}
