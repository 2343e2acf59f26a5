//! The Hexor's office: a dated log of the Hexeract, its report, and routes across it.

mod books;
mod desk;
pub mod log;
pub mod report;
pub mod route;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use quadrille_server::App;

pub(super) fn app() -> App {
    let routes = Router::new()
        .route("/api/hexeract/logs", post(desk::open).layer(DefaultBodyLimit::max(books::MOST_BYTES)))
        .route("/api/hexeract/logs/{id}", get(desk::show).delete(desk::discard))
        .route("/api/hexeract/logs/{id}/lines", get(desk::download).post(desk::append))
        .route("/api/hexeract/logs/{id}/names", post(desk::hold_name).delete(desk::free_name))
        .route("/api/hexeract/logs/{id}/report", get(desk::report))
        .route("/api/hexeract/logs/{id}/route", get(desk::route));
    App { name: "hexor", migrations: &[include_str!("1.sql")], routes }
}

#[test]
fn the_page_knows_these_types() {
    let all = quadrille_core::testing::Declarations::default()
        .with::<desk::Opened>()
        .with::<desk::LogView>()
        .with::<route::Routes>();
    all.check("web/apps/hexeract-log/messages.generated.d.ts");
}
