//! The Virus app: the designer, saved viruses, films of fights, and championships.

mod championships;
mod designer;
mod film;
mod labels;
mod owners;
pub mod results;
mod runner;
mod saved;

use axum::Router;
use axum::routing::{get, post};
use quadrille_server::App;

pub use labels::labels;
pub use runner::{MAX_ENTRANTS, Runner};

pub(super) fn app() -> App {
    let routes = Router::new()
        .route("/api/virus/kit", get(designer::config))
        .route("/api/virus/check", post(designer::check))
        .route("/api/virus/read", post(designer::read))
        .route("/api/virus/film", post(film::film))
        .route("/api/virus/keys", post(owners::merge))
        .route("/api/virus/saved", get(saved::list).post(saved::save).delete(saved::delete))
        .route("/api/virus/championships", get(championships::list).post(championships::create))
        .route("/api/virus/championships/{id}", get(championships::show).delete(championships::delete));
    // The name is a key in users' databases, where it tracks this app's migrations, so it must not change.
    App { name: "championship", migrations: &[include_str!("1.sql")], routes }
}

#[test]
fn the_page_knows_these_types() {
    let all = quadrille_core::testing::Declarations::default()
        .with::<designer::DesignerConfig>()
        .with::<designer::Appraisal>()
        .with::<film::FilmRequest>()
        .with::<film::FilmChunk>()
        .with::<saved::ListedVirus>()
        .with::<championships::ChampionshipRequest>()
        .with::<championships::ChampionshipSummary>()
        .with::<results::Championship>();
    all.check("web/apps/virus/messages.generated.d.ts");
}
