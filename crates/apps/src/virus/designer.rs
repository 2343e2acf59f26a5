//! What the designer asks, so that the page need know no price and no format.

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::{Extension, Json};
use quadrille_games::virus::{BIRTH_PRICES, BUDGET, Design, Dish, SURVIVAL_PRICES};
use quadrille_server::{ApiError, ApiResult, Body, Caller};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Kit {
    budget: u32,
    /// By the number of neighbours.
    birth_prices: [u32; 9],
    survival_prices: [u32; 9],
    dish: Dish,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Appraisal {
    /// Each trait's.
    prices: Vec<(&'static str, u32)>,
    price: u32,
    /// Why it may not fight, if it may not.
    fault: Option<String>,
    forms: Option<Forms>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Forms {
    /// As a move.
    word: String,
    file: String,
    /// From its `#`.
    link: String,
}

pub(super) async fn kit() -> Json<Kit> {
    Json(Kit { budget: BUDGET, birth_prices: BIRTH_PRICES, survival_prices: SURVIVAL_PRICES, dish: Dish::USUAL })
}

pub(super) async fn check(design: Body<Design>) -> ApiResult<Json<Appraisal>> {
    let Json(design) = design?;
    let (draft, virus) = (design.unchecked()?, design.virus());
    Ok(Json(Appraisal {
        prices: draft.prices().to_vec(),
        price: draft.price(),
        fault: virus.as_ref().err().map(ToString::to_string),
        forms: virus.ok().map(|virus| Forms { word: virus.to_string(), file: virus.file(), link: virus.link() }),
    }))
}

/// One that is over the budget is read all the same, so that it can be mended.
pub(super) async fn read(Extension(visitor): Caller, file: Result<Bytes, BytesRejection>) -> ApiResult<Json<Design>> {
    let file = file.map_err(|_| ApiError::too_large())?;
    visitor.work(move || Ok(Json(Design::of(&Design::read(&file, "Unnamed")?.draft()?)))).await
}
