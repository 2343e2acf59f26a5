//! The HTTP handlers for the designer, so that the page needs no copy of the prices or the file formats.

use axum::body::Bytes;
use axum::extract::Query;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::{Extension, Json};
use quadrille_games::virus::{BIRTH_PRICES, BUDGET, Design, Dish, SURVIVAL_PRICES};
use quadrille_server::{ApiError, ApiResult, Body, Caller};
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DesignerConfig {
    budget: u32,
    /// Indexed by the number of neighbours.
    birth_prices: [u32; 9],
    survival_prices: [u32; 9],
    dish: Dish,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Appraisal {
    /// Each trait's name and price.
    prices: Vec<(&'static str, u32)>,
    price: u32,
    /// Why the design is invalid, or null if it is valid.
    fault: Option<String>,
    forms: Option<Encodings>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Encodings {
    /// The virus as one word, which is also its move.
    word: String,
    file: String,
    /// The URL fragment, including the `#`.
    link: String,
}

#[derive(Deserialize)]
pub(super) struct ReadParams {
    /// The name for a virus whose file gives none.
    #[serde(default)]
    name: String,
}

pub(super) async fn config() -> Json<DesignerConfig> {
    Json(DesignerConfig {
        budget: BUDGET,
        birth_prices: BIRTH_PRICES,
        survival_prices: SURVIVAL_PRICES,
        dish: Dish::USUAL,
    })
}

pub(super) async fn check(design: Body<Design>) -> ApiResult<Json<Appraisal>> {
    let Json(design) = design?;
    let (draft, virus) = (design.unchecked()?, design.virus());
    Ok(Json(Appraisal {
        prices: draft.prices().to_vec(),
        price: draft.price(),
        fault: virus.as_ref().err().map(ToString::to_string),
        forms: virus.ok().map(|virus| Encodings { word: virus.to_string(), file: virus.file(), link: virus.link() }),
    }))
}

/// Reads a virus file. A virus that is over the budget is accepted, so that the user can fix it in the designer.
pub(super) async fn read(
    Extension(visitor): Caller,
    params: Result<Query<ReadParams>, QueryRejection>,
    file: Result<Bytes, BytesRejection>,
) -> ApiResult<Json<Design>> {
    let (name, file) = (params?.0.name, file.map_err(|_| ApiError::too_large())?);
    visitor.work(move || Ok(Json(Design::of(&Design::read(&file, &name)?.draft()?)))).await
}
