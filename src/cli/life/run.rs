//! `quadrille life run`

use std::path::PathBuf;

use quadrille_core::{Result, refuse};
use quadrille_life::{Count, POPULATION_COLUMNS, Rect, Settings, Universe};
use serde_json::json;

use super::film;
use super::look::Look;
use super::outputs::{self, Kind};
use super::start::Start;
use super::steps::{self, MAX_FRAMES, MAX_ROWS};
use super::watch::Watch;
use crate::cli::output::Report;

/// Run a pattern, and say how many cells it ends with
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille life run xq4_153 --generations 2^100 --out far.mc
  quadrille life run --soup 128x128 --rule B36/S23:T128,128 --generations 200 --out film.gif --out cells.csv
  quadrille life run xq4_6frc --loop --fps 8 --out ship.gif")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    start: Start,
    /// How many generations to run, from the pattern as loaded: 1000, 10^6, 2^30
    #[arg(long, value_name = "N", default_value = "0")]
    generations: Count,
    /// Save the result as .rle, .mc, .cells (each with .gz or not) or .png, or the run as .gif or .csv; - is standard output; may be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// What --out - writes, as an extension [default: rle]
    #[arg(long, value_name = "EXTENSION")]
    format: Option<String>,
    /// The generations between a GIF's frames or a CSV's rows [default: 1, or more in a long run]
    #[arg(long, value_name = "N")]
    step: Option<Count>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    film: film::Options,
}

impl Args {
    pub(super) fn writes_to_standard_output(&self) -> bool {
        self.out.iter().any(|path| outputs::is_standard(path))
    }
}

pub(super) fn run(args: &Args) -> Result<Report> {
    if args.format.is_some() && !args.writes_to_standard_output() {
        refuse!("--format is for --out -; a file's format comes from its extension");
    }
    let mut settings = args.start.settings();
    let pattern = args.start.pattern(settings.memory)?;
    args.look.palette(&pattern.rule)?;
    let mut watch = Watch::new(args.generations.clone())?;
    let mut outputs = outputs::open(&args.out, Some(args.format.as_deref().unwrap_or("rle")), POPULATION_COLUMNS)?;
    let [is_filmed, is_charted] = [Kind::Gif, Kind::Csv].map(|kind| outputs.iter().any(|output| output.kind == kind));
    if args.film.are_given() && !is_filmed {
        refuse!("--follow and --loop are for a GIF; add --out NAME.gif");
    }
    // A GIF is made in runs of its own. A loop starts from where this run ends.
    let mut film = None;
    if is_filmed {
        // The memory is shared by the first cells, the last cells, an engine, and one frame's cells and pixels.
        settings.memory = settings.memory.minus(pattern.cells.bytes()).divided_by(4);
        settings.counts_copies = false;
        let plan = || args.film.plan(pattern.clone(), &args.generations, args.step.as_ref(), &settings, &mut watch);
        film = (!args.film.loops).then(plan).transpose()?;
    }
    let step = match (is_charted, &film) {
        (true, Some(_)) => steps::between(&args.generations.0, args.step.as_ref(), MAX_FRAMES, "frames")?,
        (true, None) => steps::between(&args.generations.0, args.step.as_ref(), MAX_ROWS, "rows")?,
        (false, _) => args.generations.0.clone(),
    };
    let mut universe = Universe::new(pattern, &settings)?;
    let done = steps::run(&mut universe, &args.generations.0, &step, &mut watch, |universe, generation| {
        let mut tables = outputs.iter_mut().filter(|output| output.kind == Kind::Csv);
        tables.try_for_each(|table| table.add_row(generation, &universe.population()))
    })?;
    let mut report = report(&universe, &done, done == args.generations, watch.seconds(), &settings);
    if watch.was_stopped() {
        outputs.retain(|output| output.kind != Kind::Gif);
    }
    report.json["bounding_box"] = json!(universe.bounds().map(|bounds| {
        let Rect { x, y, width, height } = bounds;
        json!({ "x": x, "y": y, "width": width, "height": height })
    }));
    let is_saved = args.film.loops || outputs.iter().any(|output| matches!(output.kind, Kind::Pattern(_) | Kind::Png));
    let last = is_saved.then(|| universe.into_pattern());
    let had_stopped = watch.was_stopped();
    let published = outputs::publish(outputs, |output| match (output.kind, &film, &last) {
        (Kind::Gif, Some(film), _) => {
            film.write(&args.film, &args.look, &settings, &mut watch, output).map_err(|error| output.locate(error))
        }
        (Kind::Gif, None, Some(last)) => {
            let film = args.film.plan(last.clone()?, &args.generations, args.step.as_ref(), &settings, &mut watch);
            film.inspect(|film| report.text += &film.loop_in_words())
                .and_then(|film| film.write(&args.film, &args.look, &settings, &mut watch, output))
                .map_err(|error| output.locate(error))
        }
        (Kind::Pattern(_) | Kind::Png, _, Some(last)) => {
            output.save(last.as_ref().map_err(Clone::clone)?, &args.look, settings.memory)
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
