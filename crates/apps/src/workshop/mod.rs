//! The workshop, in which a rule file is played while it is being written.
//!
//! Nothing is kept here between requests. Each brings the text and the moves so far, and a person's files are among
//! their values. So a restart loses nothing, and no file takes memory while its author is thinking.

mod attempt;

use std::time::Duration;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use quadrille_core::Error;
use quadrille_core::game::Game;
use quadrille_core::text::{decode, unknown};
use quadrille_games::rules::editing::{Word, glossary};
use quadrille_games::rules::{RuleFile, TEMPLATES, Trial};
use quadrille_server::{ApiResult, App, Body, Caller, MAX_RULES_MESSAGE_BYTES, RuleText, Shared};
use serde::Serialize;

use attempt::{Attempt, Outcome};

const FIRST_LOOK_TIME: Duration = Duration::from_secs(2);

pub(super) fn app() -> App {
    let routes = Router::new()
        .route("/api/workshop/glossary", get(async || Json::<Vec<Word>>(glossary())))
        .route("/api/workshop/templates/{name}", get(template))
        .route("/api/workshop/read", post(read))
        .route("/api/workshop/try", post(try_out))
        .route("/api/workshop/bot", post(bot))
        .route("/api/workshop/look", post(first_look))
        .layer(DefaultBodyLimit::max(MAX_RULES_MESSAGE_BYTES));
    App { name: "workshop", migrations: &[], routes }
}

async fn template(Path(name): Path<String>) -> ApiResult<Json<RuleText>> {
    let found = TEMPLATES.iter().find(|(known, _)| *known == name);
    let (_, text) = found.ok_or_else(|| unknown("template", &name, TEMPLATES.iter().map(|(name, _)| name)))?;
    Ok(Json(RuleText { text: (*text).to_owned() }))
}

/// A file's bytes as text, whatever mistakes it has.
async fn read(Extension(visitor): Caller, bytes: Result<Bytes, BytesRejection>) -> ApiResult<Json<RuleText>> {
    let bytes = bytes.map_err(|_| RuleFile::too_large())?;
    match visitor.work(move || Ok(decode(&bytes))).await? {
        text if text.len() > RuleFile::MAX_BYTES => Err(RuleFile::too_large().into()),
        text if text.contains('\0') => Err(Error::input("that is not a text file; save it as plain text").into()),
        text => Ok(Json(RuleText { text })),
    }
}

async fn try_out(Extension(visitor): Caller, request: Body<Attempt>) -> ApiResult<Json<Outcome>> {
    let Json(attempt) = request?;
    visitor.work_untrusted(move || Ok(Json(attempt.outcome()?))).await
}

/// The moves and dice of the next turn, as the usual bot plays it.
async fn bot(
    State(server): Shared,
    Extension(visitor): Caller,
    request: Body<Attempt>,
) -> ApiResult<Json<Vec<String>>> {
    let Json(attempt) = request?;
    let game = visitor.work_untrusted(move || Ok(attempt.replayed(RuleFile::read(&attempt.text)?)?.0)).await?;
    let (bot, start) = (game.kind().about().usual_bot.to_string(), game.resumed(game.position().clone()));
    let turn = server.play_turn(&visitor, bot, start).await?.turn;
    attempt::checked_size(0, turn.log())?;
    Ok(Json(turn.log().iter().map(|entry| entry.text.clone()).collect()))
}

/// What some random games showed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FirstLook {
    seats: Vec<String>,
    trial: Trial,
}

async fn first_look(Extension(visitor): Caller, request: Body<RuleText>) -> ApiResult<Json<FirstLook>> {
    let Json(RuleText { text }) = request?;
    let look = move || {
        let file = RuleFile::read(&text)?;
        let game = file.game(&file.settings([])?)?;
        let seats = game.seat_names().iter().map(|name| name.as_ref().to_owned()).collect();
        Ok(Json(FirstLook { seats, trial: game.trial_within(0, FIRST_LOOK_TIME) }))
    };
    visitor.work_untrusted(look).await
}

#[test]
fn the_page_knows_these_types() {
    let all = quadrille_core::testing::Declarations::default()
        .with::<Word>()
        .with::<Attempt>()
        .with::<Outcome>()
        .with::<FirstLook>();
    all.check("web/apps/workshop/messages.generated.d.ts");
}
