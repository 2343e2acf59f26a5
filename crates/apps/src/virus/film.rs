//! A fight as a film. None is stored: each reel is fought again from the seed, which takes a millisecond or two.

use axum::{Extension, Json};
use quadrille_core::{Result, refuse};
use quadrille_games::virus::{Design, Dish, Field, MOST_COLONIES, Outcome, Virus};
use quadrille_server::{ApiResult, Body, Caller, packet};
use serde::{Deserialize, Serialize};

const REEL_BYTES: usize = 256 << 10;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Wanted {
    /// By seat. One alone is a test.
    viruses: Vec<Design>,
    dish: Dish,
    seed: u32,
    /// Which reel, from 0.
    reel: u16,
}

/// Its frames follow, with two places in a byte, the first in the low half. A place is 0 if it is empty, and otherwise
/// three times its seat plus 1 if it is too young to breed, 2 if it breeds, and 3 if it is too old.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Reel {
    /// How many frames a full reel has.
    length: usize,
    outcome: Outcome,
    /// Each seat's area in every generation of the fight. Only the first reel has them.
    areas: Vec<Vec<u16>>,
}

pub(super) async fn film(Extension(visitor): Caller, wanted: Body<Wanted>) -> ApiResult<Vec<u8>> {
    let Json(wanted) = wanted?;
    visitor.work(move || Ok(shoot(&wanted)?)).await
}

fn shoot(&Wanted { ref viruses, dish, seed, reel }: &Wanted) -> Result<Vec<u8>> {
    dish.check()?;
    if !(1..=MOST_COLONIES).contains(&viruses.len()) {
        refuse!("a field holds 1 to {MOST_COLONIES} viruses, not {}", viruses.len());
    }
    let viruses = viruses.iter().map(Design::virus).collect::<Result<Vec<_>>>()?;
    let (size, mut frames, mut areas) = (usize::from(dish.size), Vec::new(), vec![Vec::new(); viruses.len()]);
    let length = REEL_BYTES / (size * size).div_ceil(2);
    let outcome = dish.fight(&viruses, seed, |field| {
        if usize::from(field.generation()) / length == usize::from(reel) {
            let place = |at: usize| if at < size * size { shade(field, &viruses, at % size, at / size) } else { 0 };
            frames.extend((0..size * size).step_by(2).map(|at| place(at) | place(at + 1) << 4));
        }
        areas.iter_mut().zip(field.areas()).filter(|_| reel == 0).for_each(|(areas, &area)| areas.push(area));
    });
    Ok(packet(&Reel { length, outcome, areas }, &frames))
}

fn shade(field: &Field, viruses: &[Virus], x: usize, y: usize) -> u8 {
    field.cell(x, y).map_or(0, |(seat, age)| {
        let [first, last] = viruses[seat].breeding;
        3 * seat as u8 + 1 + u8::from(age >= first) + u8::from(age > last)
    })
}
