//! Films of fights, sent in chunks. Nothing is stored: each request replays the fight from its seed, which takes a
//! millisecond or two.

use axum::{Extension, Json};
use quadrille_core::{Result, refuse};
use quadrille_games::virus::{Design, Dish, Field, MAX_COLONIES, Outcome, Virus};
use quadrille_server::{ApiResult, Body, Caller, packet};
use serde::{Deserialize, Serialize};

const CHUNK_BYTES: usize = 256 << 10;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FilmRequest {
    /// The viruses, by seat. A single virus grows alone, as a test.
    viruses: Vec<Design>,
    dish: Dish,
    seed: u32,
    /// Which chunk of the film, from 0.
    reel: u16,
}

/// The header of one chunk of a film. The frames follow it, with two cells per byte, the first in the low four bits.
/// A cell is 0 if it is empty. Otherwise it is three times its owner's seat, plus 1 if it is too young to breed, 2 if
/// it can breed, or 3 if it is too old.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FilmChunk {
    /// The number of frames in a full chunk.
    length: usize,
    outcome: Outcome,
    /// Each seat's area in every generation of the fight. Only the first chunk has them.
    areas: Vec<Vec<u16>>,
}

pub(super) async fn film(Extension(visitor): Caller, request: Body<FilmRequest>) -> ApiResult<Vec<u8>> {
    let Json(request) = request?;
    visitor.work(move || Ok(render(&request)?)).await
}

fn render(&FilmRequest { ref viruses, dish, seed, reel: chunk }: &FilmRequest) -> Result<Vec<u8>> {
    dish.check()?;
    if !(1..=MAX_COLONIES).contains(&viruses.len()) {
        refuse!("a field holds 1 to {MAX_COLONIES} viruses, not {}", viruses.len());
    }
    let viruses = viruses.iter().map(Design::virus).collect::<Result<Vec<_>>>()?;
    let (size, mut frames, mut areas) = (usize::from(dish.size), Vec::new(), vec![Vec::new(); viruses.len()]);
    let length = CHUNK_BYTES / (size * size).div_ceil(2);
    let outcome = dish.fight(&viruses, seed, |field| {
        if usize::from(field.generation()) / length == usize::from(chunk) {
            let cell = |at: usize| if at < size * size { cell_code(field, &viruses, at % size, at / size) } else { 0 };
            frames.extend((0..size * size).step_by(2).map(|at| cell(at) | cell(at + 1) << 4));
        }
        areas.iter_mut().zip(field.areas()).filter(|_| chunk == 0).for_each(|(areas, &area)| areas.push(area));
    });
    Ok(packet(&FilmChunk { length, outcome, areas }, &frames))
}

fn cell_code(field: &Field, viruses: &[Virus], x: usize, y: usize) -> u8 {
    field.cell(x, y).map_or(0, |(seat, age)| {
        let [first, last] = viruses[seat].breeding;
        3 * seat as u8 + 1 + u8::from(age >= first) + u8::from(age > last)
    })
}
