//! Virus beyond one game: the designer, saved viruses, films of fights, and championships.

mod archive;
mod cabinet;
mod contest;
mod designer;
mod film;
pub mod results;

use axum::Router;
use axum::routing::{get, post};
use quadrille_server::App;

pub use contest::{Contest, MOST_ENTRANTS};

pub(super) fn app() -> App {
    let routes = Router::new()
        .route("/api/virus/kit", get(designer::kit))
        .route("/api/virus/check", post(designer::check))
        .route("/api/virus/read", post(designer::read))
        .route("/api/virus/film", post(film::film))
        .route("/api/virus/saved", get(cabinet::list).post(cabinet::save).delete(cabinet::discard))
        .route("/api/virus/championships", get(archive::list).post(archive::hold))
        .route("/api/virus/championships/{id}", get(archive::show).delete(archive::discard));
    App { name: "championship", migrations: &[include_str!("1.sql")], routes }
}

#[test]
fn the_page_knows_these_types() {
    let all = quadrille_core::testing::Declarations::default()
        .with::<designer::Kit>()
        .with::<designer::Appraisal>()
        .with::<film::Wanted>()
        .with::<film::Reel>()
        .with::<cabinet::Specimen>()
        .with::<archive::Entries>()
        .with::<archive::Held>()
        .with::<results::Championship>();
    all.check("web/apps/virus/messages.generated.d.ts");
}
