//! The Life studio. Each open tab has a socket and a universe here, and is sent only the window that it looks through.

mod chart;
mod course;
mod desk;
mod editing;
mod export;
#[cfg(feature = "testing")]
pub mod fuzzing;
mod link;
mod messages;
mod rows;
mod shelf;
mod socket;

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use quadrille_life::genetics::{Heredity, PRESETS};
use quadrille_life::{NAMED, Rule};
use quadrille_server::{ApiResult, App};

use messages::Kit;

pub(super) fn app() -> App {
    let routes = Router::new()
        .route("/api/life/kit", get(kit))
        .route("/api/life/socket", get(socket::connect).layer(Extension(Arc::new(socket::Places::new()))))
        .route("/api/life/line", post(rows::line))
        .route("/api/life/genetics", post(rows::genetics))
        .route("/api/life/genetics/read", post(rows::read_table));
    App { name: "studio", migrations: &[], routes }
}

async fn kit() -> ApiResult<Json<Kit>> {
    let mut rules = NAMED
        .iter()
        .map(|&(name, text)| Ok((name, text.parse::<Rule>()?.to_string())))
        .collect::<ApiResult<Vec<_>>>()?;
    rules.dedup_by(|one, other| one.1 == other.1);
    let preset = |&(name, about, table): &(_, _, &str)| Ok((name, about, Heredity::read(table.as_bytes())?));
    Ok(Json(Kit { shelf: shelf::SHELF, rules, tables: PRESETS.iter().map(preset).collect::<ApiResult<_>>()? }))
}
