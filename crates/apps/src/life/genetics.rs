//! Runs a Genetics table, and returns the whole run as one picture with time running down.

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::{Extension, Json};
use quadrille_core::Result;
use quadrille_life::genetics::{Heredity, Ring};
use quadrille_server::{ApiError, ApiResult, Body, Caller, packet};
use serde::{Deserialize, Serialize};

use super::pixels::{check_size, pack_pixels};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GeneticsRequest {
    table: Heredity,
    columns: usize,
    rows: usize,
    seed: u32,
}

/// The heading of the response. The cells follow, two bits each.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GeneticsRun {
    /// The table as a file.
    text: String,
    populations: Vec<[usize; 3]>,
}

pub(super) async fn run(Extension(visitor): Caller, request: Body<GeneticsRequest>) -> ApiResult<Vec<u8>> {
    let Json(request) = request?;
    Ok(visitor.metered(move || run_genetics(&request)).await?.0?)
}

fn run_genetics(&GeneticsRequest { table, columns, rows, seed }: &GeneticsRequest) -> Result<Vec<u8>> {
    check_size(columns, rows)?;
    let (mut ring, mut cells, mut populations) = (Ring::new(table, columns, seed.into())?, Vec::new(), Vec::new());
    for _ in 0..rows {
        cells.extend(&ring.cells);
        populations.push(ring.populations());
        ring.step();
    }
    Ok(packet(&GeneticsRun { text: table.to_string(), populations }, &pack_pixels(&cells, 2)))
}

pub(super) async fn read_table(file: std::result::Result<Bytes, BytesRejection>) -> ApiResult<Json<Heredity>> {
    Ok(Json(Heredity::read(&file.map_err(|_| ApiError::too_large())?)?))
}
