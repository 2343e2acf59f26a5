//! `quadrille life line`

use std::path::PathBuf;

use quadrille_core::{Result, refuse};
use quadrille_life::CellsBuilder;
use quadrille_life::{Cells, Count, Line, LineRule, Memory, POPULATION_COLUMNS, Pattern};
use serde_json::json;

use super::look::Look;
use super::outputs::{self, Kind};
use super::watch::Watch;
use crate::cli::output::Report;

const MAX_GENERATIONS: u64 = 1_000_000;
const MAX_CELLS: u64 = 1 << 42;
/// A run of up to this many generations, and twice as many columns, is drawn in the terminal.
const MAX_SHOWN: u64 = 80;

/// Run a one-dimensional rule from one cell, with time running down
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille life line --rule 65814 --generations 15
  quadrille life line --rule W30 --generations 500 --out thirty.png")]
pub(in crate::cli) struct Args {
    /// A rule on five cells, from 0 to 4294967295, or one of Wolfram's, such as W30
    #[arg(long, value_name = "NUMBER")]
    rule: LineRule,
    /// How many generations to run
    #[arg(long, value_name = "N")]
    generations: Count,
    /// Join the line into a ring of so many cells [default: endless]
    #[arg(long, value_name = "W")]
    width: Option<usize>,
    /// Save the picture as .png, .rle, .mc or .cells, or the populations as .csv; may be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// The pixels along a cell's side in a PNG [default: to fit]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    scale: Option<u32>,
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let mut line = Line::new(args.rule, args.width)?;
    let Some(generations @ ..=MAX_GENERATIONS) = args.generations.to_u64() else {
        refuse!("a line runs for at most {MAX_GENERATIONS} generations");
    };
    let width = args.width.map_or(2 * generations + 1, |width| width as u64);
    if width * generations > MAX_CELLS {
        refuse!("a line's width times its generations is at most 2^{}", MAX_CELLS.ilog2());
    }
    let mut watch = Watch::new(args.generations.clone())?;
    let outputs = outputs::open(&args.out, None, POPULATION_COLUMNS)?;
    if outputs.iter().any(|output| output.kind == Kind::Gif) {
        refuse!("a line's time runs down a still picture; save it as .png");
    }
    let is_shown = generations <= MAX_SHOWN && width <= 2 * MAX_SHOWN + 1;
    let is_drawn = is_shown || outputs.iter().any(|output| output.kind != Kind::Csv);
    let (mut builder, mut populations) = (CellsBuilder::new(Memory::default()), Vec::new());
    for generation in 0..=generations {
        populations.push(line.population());
        if is_drawn {
            line.draw(&mut builder, generation as i64).map_err(|_| too_large(generation))?;
        }
        if generation == generations || watch.at(|| generation.into()).is_break() {
            break;
        }
        line.step();
    }
    let (picture, done) = (picture(builder.finish()?, args)?, populations.len() as u64 - 1);
    outputs::publish(outputs, |output| match output.kind {
        Kind::Csv => (0..).zip(&populations).try_for_each(|(at, &count)| output.add_row(&at.into(), &count)),
        _ => output.save(&picture, &Look::at_scale(args.scale), Memory::default()),
    })?;
    let drawing = if is_shown { drawing(&picture.cells, done)? } else { String::new() };
    let cells = quadrille_core::text::counted(line.population() as usize, "cell");
    Ok(Report {
        text: format!("{drawing}Generation {done} of rule {}: {cells}", args.rule),
        json: json!({ "rule": args.rule.0, "populations": populations, "finished": done == generations }),
    })
}

fn too_large(generation: u64) -> quadrille_core::Error {
    quadrille_core::Error::input(format!(
        "the picture outgrew the memory at generation {generation}; run fewer, or save only a .csv"
    ))
}

/// Golly can continue the picture of an even Wolfram rule. Any other is saved under a rule that never changes a cell.
fn picture(cells: Cells, args: &Args) -> Result<Pattern> {
    let carries_on = args.width.is_none() && args.rule.as_wolfram().is_some();
    let rule = if carries_on { args.rule.to_string().parse()? } else { "B/S012345678".parse()? };
    let comments = vec![format!("The one-dimensional rule {}, with time running down", args.rule)];
    Ok(Pattern::new(cells, rule).with_comments(comments))
}

fn drawing(cells: &Cells, generations: u64) -> Result<String> {
    let Some(bounds) = cells.bounds()? else { return Ok(String::new()) };
    let row = |y| {
        let row: String = (bounds.x..bounds.right()).map(|x| if cells.state(x, y) == 0 { ' ' } else { '█' }).collect();
        format!("{}\n", row.trim_end())
    };
    Ok((0..=generations as i64).map(row).collect())
}
