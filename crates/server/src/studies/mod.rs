//! The routes of the lab, which runs studies from the web app.

mod job;
mod lab;
pub(super) mod messages;
mod small;

use std::sync::Arc;

use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use quadrille_lab::study::CSV;
use quadrille_lab::{REPORT, SUMMARY};

use super::error::{ApiError, ApiResult};
use super::extract::{Body, Caller, Shared, caller_and_id};
use super::host::Host;
use super::messages::Variant;
use super::visitors::Visitor;
use super::work::blocking;
use super::{Server, token};
pub(super) use lab::Lab;
use messages::{NewStudy, StudyHeading, StudyOutline, StudyView};
use small::SmallStudies;

/// A report has an inline script, so it is sandboxed in its own origin with no network access.
const REPORT_CONTENT_POLICY: &str = "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; \
    script-src 'unsafe-inline'; frame-ancestors 'none'";

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/studies", get(list).post(start))
        .route("/api/studies/check", post(check))
        .route("/api/studies/small", post(start_small))
        .route("/api/studies/{id}", get(view).delete(delete))
        .route("/api/studies/{id}/cancel", post(cancel))
        .route("/api/studies/{id}/resume", post(resume))
        .route("/api/studies/{id}/{file}", get(file))
}

async fn list(Host(server): Host) -> ApiResult<Json<Vec<StudyHeading>>> {
    blocking(move || Ok(Json(server.lab.list()))).await
}

async fn check(Host(server): Host, request: Body<NewStudy>) -> ApiResult<Json<StudyOutline>> {
    let Json(NewStudy { text }) = request?;
    let study = blocking(move || Ok(lab::read(&text, &server)?)).await?;
    Ok(Json(StudyOutline { combinations: study.labels().len(), games: study.games() }))
}

async fn start(Host(server): Host, request: Body<NewStudy>) -> ApiResult<Json<StudyView>> {
    let Json(NewStudy { text }) = request?;
    blocking(move || Lab::play(&server, &token::draw(), lab::read(&text, &server)?).map(Json)).await
}

/// The bearer token may be any text. It only keeps one person's studies apart from another's.
async fn start_small(
    State(server): Shared,
    Extension(visitor): Caller,
    headers: HeaderMap,
    request: Body<Variant>,
) -> ApiResult<Json<StudyView>> {
    let (Json(Variant { game, options }), own) = (request?, Arc::clone(&visitor));
    let asker = token::bearer(&headers).map_or_else(token::draw, str::to_owned);
    visitor.work_untrusted(move || small::start(&server, &own, &asker, &server.start(&game, &options)?).map(Json)).await
}

/// A request about one study: a small one by anybody who knows its id, or any by the host.
struct StudyAccess {
    server: Arc<Server>,
    visitor: Arc<Visitor>,
    id: String,
}

impl FromRequestParts<Arc<Server>> for StudyAccess {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> ApiResult<Self> {
        let (visitor, id) = caller_and_id(parts).await?;
        if !SmallStudies::has(&id) {
            Host::from_request_parts(parts, server).await?;
        }
        Ok(Self { server: Arc::clone(server), visitor, id })
    }
}

async fn view(StudyAccess { server, visitor, id }: StudyAccess) -> ApiResult<Json<StudyView>> {
    visitor.work(move || server.lab.view(&id).map(Json)).await
}

async fn cancel(StudyAccess { server, visitor, id }: StudyAccess) -> ApiResult<Json<StudyView>> {
    server.lab.cancel(Some(&id));
    visitor.work(move || server.lab.view(&id).map(Json)).await
}

async fn resume(StudyAccess { server, visitor, id }: StudyAccess) -> ApiResult<Json<StudyView>> {
    if SmallStudies::has(&id) {
        return Arc::clone(&visitor).work_untrusted(move || small::resume(&server, &visitor, id).map(Json)).await;
    }
    blocking(move || Lab::play(&server, &id, lab::reread(&server.lab.folder(&id)?, &server.registry)?).map(Json)).await
}

async fn delete(Host(server): Host, Path(id): Path<String>) -> ApiResult<Json<Vec<StudyHeading>>> {
    blocking(move || server.lab.delete(&id).map(|()| Json(server.lab.list()))).await
}

/// A link cannot send a token, so anybody who knows the study's random id may read its files.
async fn file(
    State(server): Shared,
    Extension(visitor): Caller,
    Path((id, name)): Path<(String, String)>,
) -> ApiResult<Response> {
    let missing = || ApiError::new(StatusCode::NOT_FOUND, "the study has no such file");
    let kinds = [(REPORT, "text/html; charset=utf-8"), (CSV, "text/csv; charset=utf-8"), (SUMMARY, "application/json")];
    let (name, kind) = kinds.into_iter().find(|(known, _)| *known == name).ok_or_else(missing)?;
    let bytes = visitor.work(move || std::fs::read(server.lab.folder(&id)?.join(name)).map_err(|_| missing())).await?;
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_SECURITY_POLICY, REPORT_CONTENT_POLICY)], bytes)
        .into_response())
}
