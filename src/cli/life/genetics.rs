//! `quadrille life genetics`

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use quadrille_core::files::{self, failure};
use quadrille_core::{Result, refuse};
use quadrille_life::CellsBuilder;
use quadrille_life::genetics::{GENDERS, Heredity, MAX_FILE_BYTES, Ring};
use quadrille_life::{Memory, Pattern};
use serde_json::json;

use super::look::Look;
use super::outputs::{self, Kind};
use super::watch::Watch;
use crate::cli::output::Report;

const MAX_CELLS: u64 = 1 << 32;
/// A run of up to this many generations and cells is drawn in the terminal.
const MAX_SHOWN: u32 = 160;
/// The rule for the saved picture. It has a state for each gender, and no cell ever changes under it.
const STATIC_RULE: &str = "B/S0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17/Layers";

/// Breed beings of three genders in a ring, by a table, with time running down
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille life genetics Fractal --save-table mine.txt
  quadrille life genetics mine.txt --width 800 --generations 600 --out history.png --out genders.csv")]
pub(in crate::cli) struct Args {
    /// A table's file, or a preset: Chase, Fractal, Seasons, Roots, Hybrids or Conquest
    #[arg(default_value = "Chase")]
    table: PathBuf,
    /// How many generations to run
    #[arg(long, value_name = "N", default_value_t = 31, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    generations: u32,
    /// The cells in the ring
    #[arg(long, value_name = "W", default_value_t = 79)]
    width: u32,
    /// The random seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Save the picture as .png, .rle or .mc, or the populations as .csv; may be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// The pixels along a cell's side in a PNG [default: to fit]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    scale: Option<u32>,
    /// Write the table as a file to edit
    #[arg(long, value_name = "FILE")]
    save_table: Option<PathBuf>,
}

fn read(path: &Path) -> Result<Heredity> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(_) => Heredity::read(&bytes).map_err(|error| error.at(path.display())),
        Err(error) if path.exists() || path.extension().is_some() => Err(failure("read", path, &error)),
        Err(_) => Heredity::read(path.as_os_str().as_encoded_bytes()),
    }
}

pub(super) fn run(args: &Args) -> Result<Report> {
    let (heredity, generations) = (read(&args.table)?, u64::from(args.generations));
    let mut ring = Ring::new(heredity, args.width as usize, args.seed)?;
    if u64::from(args.width) * generations > MAX_CELLS {
        refuse!("the width times the generations is at most 2^{}", MAX_CELLS.ilog2());
    }
    let outputs = outputs::open(&args.out, None, "generation,A,B,C")?;
    if outputs.iter().any(|output| output.kind == Kind::Gif) {
        refuse!("time runs down a still picture here; save it as .png");
    }
    args.save_table.iter().try_for_each(|path| files::write(path, heredity.to_string()))?;
    let is_drawn = outputs.iter().any(|output| output.kind != Kind::Csv);
    let (mut watch, memory) = (Watch::new(generations.into())?, Memory::default());
    let (mut builder, mut text, mut populations) = (CellsBuilder::new(memory), String::new(), Vec::new());
    for generation in 0..=generations {
        populations.push(ring.populations());
        if is_drawn {
            (0..).zip(&ring.cells).try_for_each(|(x, &gender)| builder.run(x, generation as i64, 1, gender))?;
        }
        if args.width.max(args.generations) <= MAX_SHOWN {
            let row: String = ring.cells.iter().map(|&cell| [' ', 'A', 'b', '.'][usize::from(cell)]).collect();
            text += &format!("{}\n", row.trim_end());
        }
        if generation == generations || watch.at(|| generation.into()).is_break() {
            break;
        }
        ring.step();
    }
    let comments = heredity.to_string().lines().map(str::to_owned).collect();
    let picture = Pattern::new(builder.finish()?, STATIC_RULE.parse()?).with_comments(comments);
    outputs::publish(outputs, |output| match output.kind {
        Kind::Csv => (0..)
            .zip(&populations)
            .try_for_each(|(at, [a, b, c])| output.add_row(&at.into(), &format_args!("{a},{b},{c}"))),
        _ => output.save(&picture, &Look::at_scale(args.scale), memory),
    })?;
    let done = populations.len() as u64 - 1;
    let counts: Vec<_> =
        ring.populations().iter().zip(GENDERS).map(|(count, gender)| format!("{count} {gender}")).collect();
    let key = if text.is_empty() { "" } else { " (drawn as A, b and a dot)" };
    Ok(Report {
        text: format!("{text}Generation {done}: {}{key}", quadrille_core::text::listed(&counts)),
        json: json!({ "table": heredity, "populations": populations, "finished": done == generations }),
    })
}
