//! The routes of the lab, which runs studies from the web app.

mod lab;
pub(super) mod messages;

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use quadrille_lab::study::CSV;
use quadrille_lab::{REPORT, SUMMARY};

use super::error::{ApiError, ApiResult};
use super::extract::{Body, Caller, Shared};
use super::host::Host;
use super::work::blocking;
use super::{Server, token};
pub(super) use lab::Lab;
use messages::{NewStudy, StudyHeading, StudyOutline, StudyView};

/// A report has an inline script, so it is sandboxed in its own origin with no network access.
const REPORT_CONTENT_POLICY: &str = "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; \
    script-src 'unsafe-inline'; frame-ancestors 'none'";

pub(super) fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/studies", get(list).post(start))
        .route("/api/studies/check", post(check))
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
    let study = blocking(move || Ok(lab::read(&text, &server.registry)?)).await?;
    Ok(Json(StudyOutline { combinations: study.labels().len(), games: study.games() }))
}

async fn start(Host(server): Host, request: Body<NewStudy>) -> ApiResult<Json<StudyView>> {
    let Json(NewStudy { text }) = request?;
    blocking(move || Lab::play(&server, &token::draw(), lab::read(&text, &server.registry)?).map(Json)).await
}

async fn view(Host(server): Host, Path(id): Path<String>) -> ApiResult<Json<StudyView>> {
    blocking(move || server.lab.view(&id).map(Json)).await
}

async fn cancel(Host(server): Host, Path(id): Path<String>) -> ApiResult<Json<StudyView>> {
    blocking(move || {
        server.lab.cancel(Some(&id));
        server.lab.view(&id).map(Json)
    })
    .await
}

async fn resume(Host(server): Host, Path(id): Path<String>) -> ApiResult<Json<StudyView>> {
    blocking(move || Lab::play(&server, &id, lab::read(&server.lab.view(&id)?.text, &server.registry)?).map(Json)).await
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
