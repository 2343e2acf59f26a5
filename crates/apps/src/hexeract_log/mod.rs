//! A dated log of a game of the Hexeract, with its weekly report and a route planner.

mod entries;
pub mod log;
pub mod planner;
pub mod report;
mod routes;
mod store;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use quadrille_server::App;

pub(super) fn app() -> App {
    let routes = Router::new()
        .route("/api/hexeract/logs", post(routes::create).layer(DefaultBodyLimit::max(store::MAX_LOG_BYTES)))
        .route("/api/hexeract/logs/{id}", get(routes::show).delete(routes::delete))
        .route("/api/hexeract/logs/{id}/lines", get(routes::download).post(routes::append))
        .route("/api/hexeract/logs/{id}/entries", get(entries::list).post(entries::strike))
        .route("/api/hexeract/logs/{id}/names", post(routes::claim_name).delete(routes::release_name))
        .route("/api/hexeract/logs/{id}/report", get(routes::report))
        .route("/api/hexeract/logs/{id}/route", get(routes::route));
    // The name is a key in users' databases, where it tracks this app's migrations, so it must not change.
    App { name: "hexor", migrations: &[include_str!("1.sql")], routes }
}

#[test]
fn the_page_knows_these_types() {
    let all = quadrille_core::testing::Declarations::default()
        .with::<routes::LogId>()
        .with::<routes::LogView>()
        .with::<entries::EntryList>()
        .with::<planner::Routes>();
    all.check("web/apps/hexeract-log/messages.generated.d.ts");
}
