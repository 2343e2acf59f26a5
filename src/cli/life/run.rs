//! `quadrille life run`

use std::path::PathBuf;

use num_bigint::BigUint;
use quadrille_core::{Result, refuse};
use quadrille_life::picture::{GIF_SIDES, GifWriter, Viewport};
use quadrille_life::{Count, POPULATION_COLUMNS, Pattern, Rect, Settings, Universe};
use serde_json::json;

use super::outputs::{self, Kind, Output};
use super::start::Start;
use super::watch::Watch;
use crate::cli::output::Report;

/// The limits on a GIF's frames and a CSV's rows: first without `--step`, and then with it.
const MAX_FRAMES: [u32; 2] = [300, 10_000];
const MAX_ROWS: [u32; 2] = [100_000, 100_000_000];

/// Run a pattern, and say how many cells it ends with
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille life run xq4_153 --generations 2^100 --out far.mc
  quadrille life run --soup 128x128 --rule B36/S23:T128,128 --generations 200 --out film.gif --out cells.csv")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    start: Start,
    /// How many generations to run, from the pattern as loaded: 1000, 10^6, 2^30
    #[arg(long, value_name = "N", default_value = "0")]
    generations: Count,
    /// Save the result as .rle, .mc, .cells (each with .gz or not) or .png, or the run as .gif or .csv; may be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// The generations between a GIF's frames or a CSV's rows [default: 1, or more in a long run]
    #[arg(long, value_name = "N")]
    step: Option<Count>,
    /// The pixels along a cell's side in a picture [default: to fit]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    scale: Option<u32>,
}

/// Returns the generations between a GIF's frames or a CSV's rows, or the whole run if there is neither.
fn step(args: &Args, outputs: &[Output]) -> Result<BigUint> {
    let (planned, wants) = (&args.generations.0, |kind| outputs.iter().any(|output| output.kind == kind));
    let ([default_limit, limit], what) = match (wants(Kind::Gif), wants(Kind::Csv)) {
        (true, _) => (MAX_FRAMES, "frames"),
        (_, true) => (MAX_ROWS, "rows"),
        _ => return Ok(planned.clone()),
    };
    match &args.step {
        Some(Count(step)) if step * limit < *planned || *step == BigUint::ZERO => {
            refuse!("--step {step} would make more than the limit of {limit} {what}")
        }
        Some(Count(step)) => Ok(step.clone()),
        // A power of two suits HashLife.
        None => Ok(BigUint::from(1u8) << ((planned.max(&1u8.into()) - 1u8) / default_limit).bits()),
    }
}

/// Runs `end` generations, and calls `visit` at the start, after every `step` and at the end. Returns how many it ran,
/// which is fewer after Ctrl-C.
fn run_in_steps(
    universe: &mut Universe,
    end: &BigUint,
    step: &BigUint,
    watch: &mut Watch,
    mut visit: impl FnMut(&Universe, &Count) -> Result<()>,
) -> Result<Count> {
    let first = universe.generation().0.clone();
    let done = |universe: &Universe| Count(&universe.generation().0 - &first);
    visit(universe, &Count::default())?;
    loop {
        let stride = Count((end - done(universe).0).min(step.clone()));
        let ran = universe.advance_watched(&stride, |universe| watch.at(|| done(universe)));
        ran.map_err(|error| error.at(format_args!("generation {}", done(universe).brief())))?;
        if stride != Count::default() {
            visit(universe, &done(universe))?;
        }
        if done(universe).0 == *end || watch.was_stopped() {
            return Ok(done(universe));
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let mut settings = args.start.settings();
    let pattern = args.start.pattern(settings.memory)?;
    let mut watch = Watch::new(args.generations.clone())?;
    let mut outputs = outputs::open(&args.out, POPULATION_COLUMNS)?;
    let step = step(args, &outputs)?;
    // A GIF needs the bounds of the whole run before its first frame, so it is written in a second run.
    let gif_start = outputs.iter().any(|output| output.kind == Kind::Gif).then(|| pattern.clone());
    if let Some(first) = &gif_start {
        // The memory is shared by the first cells, the last cells, an engine, and one frame's cells and pixels.
        settings.memory = settings.memory.minus(first.cells.bytes()).divided_by(4);
        settings.counts_copies = false;
    }
    let (mut universe, mut bounds) = (Universe::new(pattern, &settings)?, None);
    let done = run_in_steps(&mut universe, &args.generations.0, &step, &mut watch, |universe, generation| {
        if gif_start.is_some() {
            bounds = [bounds, universe.cells()?.bounds()?].into_iter().flatten().reduce(Rect::joined);
        }
        let mut tables = outputs.iter_mut().filter(|output| output.kind == Kind::Csv);
        tables.try_for_each(|table| table.add_row(generation, &universe.population()))
    })?;
    let mut report = report(&universe, &done, done == args.generations, watch.seconds(), &settings);
    if watch.was_stopped() {
        outputs.retain(|output| output.kind != Kind::Gif);
    }
    let is_saved = outputs.iter().any(|output| matches!(output.kind, Kind::Pattern(_) | Kind::Png));
    let last = is_saved.then(|| universe.into_pattern());
    let had_stopped = watch.was_stopped();
    let published = outputs::publish(outputs, |output| match (output.kind, &gif_start, &last) {
        (Kind::Gif, Some(first), _) => {
            write_gif(first, bounds, args, &settings, &step, &mut watch, output).map_err(|error| output.locate(error))
        }
        (Kind::Pattern(_) | Kind::Png, _, Some(last)) => {
            output.save(last.as_ref().map_err(Clone::clone)?, args.scale, settings.memory)
        }
        _ => Ok(()),
    });
    match published {
        Err(error) if !had_stopped && watch.was_stopped() => {
            report.text = error.to_string();
            report.json["finished"] = false.into();
        }
        other => other?,
    }
    Ok(report)
}

fn write_gif(
    first: &Pattern,
    bounds: Option<Rect>,
    args: &Args,
    settings: &Settings,
    step: &BigUint,
    watch: &mut Watch,
    output: &mut Output,
) -> Result<()> {
    let viewport = Viewport::new(bounds, &first.rule, args.scale, GIF_SIDES, settings.memory)?;
    let mut gif = GifWriter::new(&first.rule, viewport, &mut output.draft)?;
    let mut universe = Universe::new(first.clone(), settings)?;
    if run_in_steps(&mut universe, &args.generations.0, step, watch, |universe, _| gif.add(&universe.cells()?))?
        != args.generations
    {
        refuse!("it was stopped before its last frame");
    }
    gif.finish()
}

fn report(universe: &Universe, done: &Count, is_finished: bool, seconds: f64, settings: &Settings) -> Report {
    let (population, rule, engine) = (universe.population(), universe.rule(), universe.engine());
    let is_inverted = rule.has_live_background(universe.generation().is_odd());
    let cells = match (is_inverted, population.to_u64()) {
        (true, _) => "dead cells on a live background",
        (false, Some(1)) => "cell",
        (false, _) => "cells",
    };
    let how =
        if *done == Count::default() { String::new() } else { format!(" on the {engine} engine, in {seconds:.3} s") };
    let lead = if is_finished { "Generation" } else { "Stopped at generation" };
    Report {
        text: format!("{lead} {done}: {population} {cells}\n{rule}{how}"),
        json: json!({
            "generation": done.to_string(),
            "population": population.to_string(),
            "engine": engine.to_string(),
            "seconds": seconds,
            "rule": rule.to_string(),
            "overall_generation": universe.generation().to_string(),
            "live_background": is_inverted,
            "instructions": settings.instructions.name(),
            "finished": is_finished,
        }),
    }
}
