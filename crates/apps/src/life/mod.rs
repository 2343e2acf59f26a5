//! The server's side of the Life app: the studio, one-dimensional Life and Genetics.

mod catalogue;
mod genetics;
mod line;
mod patterns;
mod pixels;
mod soup;
mod studio;

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Extension, Router};
use quadrille_server::App;

#[cfg(feature = "testing")]
pub use studio::fuzzing;

pub(super) fn app() -> App {
    let routes = Router::new()
        .route("/api/life/kit", get(catalogue::get))
        .route("/api/life/socket", get(studio::connect).layer(Extension(Arc::new(studio::MemoryPermits::new()))))
        .route("/api/life/line", post(line::run))
        .route("/api/life/genetics", post(genetics::run))
        .route("/api/life/genetics/read", post(genetics::read_table));
    App { name: "life", migrations: &[], routes }
}

#[test]
fn the_page_knows_these_types() {
    use catalogue::Catalogue;
    use genetics::{GeneticsRequest, GeneticsRun};
    use line::{LineRequest, LineRun};
    use studio::messages::{Command, ServerMessage};
    let all = quadrille_core::testing::Declarations::default().with::<Catalogue>();
    let all = all.with::<Command>().with::<ServerMessage>();
    let all = all.with::<LineRequest>().with::<LineRun>().with::<GeneticsRequest>().with::<GeneticsRun>();
    all.check("web/apps/life/messages.generated.d.ts");
}
