//! One-dimensional Life and Genetics, each as a whole picture with time running down.

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::{Extension, Json};
use quadrille_core::game::Rng;
use quadrille_core::{Result, refuse};
use quadrille_life::genetics::{Heredity, Tribe};
use quadrille_life::{Line, LineRule};
use quadrille_server::{ApiError, ApiResult, Body, Caller, packet};
use serde::{Deserialize, Serialize};

use super::desk::packed;

const LONGEST_SIDE: usize = 2048;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LineWanted {
    /// A number, or one such as `W30`.
    rule: String,
    columns: usize,
    rows: usize,
    /// Whether the columns are a ring, as they must be under an odd rule. Otherwise they are the middle of an endless line.
    is_ring: bool,
    /// With one, it starts as a ring of random cells.
    seed: Option<u32>,
}

/// Its cells follow, a bit each.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LineRun {
    number: u32,
    wolfram: Option<u8>,
    is_ring: bool,
    populations: Vec<u64>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GeneticsWanted {
    table: Heredity,
    columns: usize,
    rows: usize,
    seed: u32,
}

/// Its cells follow, two bits each.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GeneticsRun {
    /// The table as a file.
    text: String,
    populations: Vec<[usize; 3]>,
}

fn check_size(columns: usize, rows: usize) -> Result<()> {
    if [columns, rows].iter().any(|side| !(1..=LONGEST_SIDE).contains(side)) {
        refuse!("a picture here has 1 to {LONGEST_SIDE} columns and rows; the command line draws larger ones");
    }
    Ok(())
}

pub(super) async fn line(Extension(visitor): Caller, wanted: Body<LineWanted>) -> ApiResult<Vec<u8>> {
    let Json(wanted) = wanted?;
    Ok(visitor.metered(move || run_line(&wanted)).await?.0?)
}

fn run_line(&LineWanted { ref rule, columns, rows, is_ring, seed }: &LineWanted) -> Result<Vec<u8>> {
    check_size(columns, rows)?;
    let rule: LineRule = rule.parse()?;
    let is_ring = is_ring || seed.is_some() || rule.0 % 2 == 1;
    let (mut line, mut cells, mut populations) = (Line::new(rule, is_ring.then_some(columns))?, Vec::new(), Vec::new());
    seed.into_iter().for_each(|seed| line.scatter(&mut Rng::new(seed.into())));
    for _ in 0..rows {
        cells.extend((-(columns as i64 / 2)..).take(columns).map(|x| u8::from(line.is_alive(x))));
        populations.push(line.population());
        line.step();
    }
    Ok(packet(&LineRun { number: rule.0, wolfram: rule.as_wolfram(), is_ring, populations }, &packed(&cells, 1)))
}

pub(super) async fn genetics(Extension(visitor): Caller, wanted: Body<GeneticsWanted>) -> ApiResult<Vec<u8>> {
    let Json(wanted) = wanted?;
    Ok(visitor.metered(move || run_genetics(&wanted)).await?.0?)
}

fn run_genetics(&GeneticsWanted { table, columns, rows, seed }: &GeneticsWanted) -> Result<Vec<u8>> {
    check_size(columns, rows)?;
    let (mut tribe, mut cells, mut populations) = (Tribe::new(table, columns, seed.into())?, Vec::new(), Vec::new());
    for _ in 0..rows {
        cells.extend(&tribe.cells);
        populations.push(tribe.populations());
        tribe.step();
    }
    Ok(packet(&GeneticsRun { text: table.to_string(), populations }, &packed(&cells, 2)))
}

pub(super) async fn read_table(file: std::result::Result<Bytes, BytesRejection>) -> ApiResult<Json<Heredity>> {
    Ok(Json(Heredity::read(&file.map_err(|_| ApiError::too_large())?)?))
}
