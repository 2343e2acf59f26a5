//! Calculator: mental arithmetic for children, with a picture behind a curtain.
//!
//! `docs/playing/calculator.md` has the rules.

mod diary;
mod exam;
mod export;
mod facts;
mod language;
mod picker;
mod routes;
mod settings;
mod store;
#[cfg(test)]
mod tests;

use axum::Router;
use axum::routing::{get, post};
use quadrille_server::App;

pub(super) fn app() -> App {
    let routes = Router::new()
        .route("/api/calculator/children", get(routes::list).post(routes::create))
        .route("/api/calculator/children/{id}", get(routes::show).put(routes::update).delete(routes::remove))
        .route("/api/calculator/children/{id}/exam", post(routes::begin))
        .route("/api/calculator/children/{id}/answers", post(routes::answer))
        .route("/api/calculator/children/{id}/diary", get(routes::diary).delete(routes::clear_diary))
        .route("/api/calculator/children/{id}/diary.csv", get(routes::csv));
    App { name: "calculator", migrations: &[include_str!("1.sql")], routes }
}

#[test]
fn the_page_knows_these_types() {
    let all = quadrille_core::testing::Declarations::default().with::<routes::Marked>().with::<diary::Diary>();
    all.check("web/apps/calculator/messages.generated.d.ts");
}
