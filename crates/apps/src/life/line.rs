//! Runs a one-dimensional rule, and returns the whole run as one picture with time running down.

use axum::{Extension, Json};
use quadrille_core::Result;
use quadrille_core::game::Rng;
use quadrille_life::{Line, LineRule};
use quadrille_server::{ApiResult, Body, Caller, packet};
use serde::{Deserialize, Serialize};

use super::pixels::{check_size, pack_pixels};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LineRequest {
    /// A rule's number, or a Wolfram rule such as `W30`.
    rule: String,
    columns: usize,
    rows: usize,
    /// Whether the columns form a ring, as they must under an odd rule. Otherwise they are the middle of an endless
    /// line.
    is_ring: bool,
    /// If there is a seed, the line starts as a ring of random cells.
    seed: Option<u32>,
}

/// The heading of the response. The cells follow, one bit each.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LineRun {
    number: u32,
    wolfram: Option<u8>,
    is_ring: bool,
    populations: Vec<u64>,
}

pub(super) async fn run(Extension(visitor): Caller, request: Body<LineRequest>) -> ApiResult<Vec<u8>> {
    let Json(request) = request?;
    Ok(visitor.metered(move || run_line(&request)).await?.0?)
}

fn run_line(&LineRequest { ref rule, columns, rows, is_ring, seed }: &LineRequest) -> Result<Vec<u8>> {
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
    Ok(packet(&LineRun { number: rule.0, wolfram: rule.as_wolfram(), is_ring, populations }, &pack_pixels(&cells, 1)))
}
