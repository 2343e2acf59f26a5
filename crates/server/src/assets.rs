//! The web app's files.

use std::borrow::Cow;
use std::path::{Component, Path};

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::{Embed, EmbeddedFile};

use super::error::{ApiError, ApiResult};
use super::extract::Shared;

/// The web app's folder. The binary's package holds `web/`, so it passes the folder to this crate.
pub struct Assets {
    get: fn(&str) -> Option<EmbeddedFile>,
    paths: fn() -> Vec<Cow<'static, str>>,
}

impl Assets {
    pub fn of<Folder: Embed>() -> Self {
        Self { get: Folder::get, paths: || Folder::iter().collect() }
    }

    /// The names of the files in a folder such as `apps/life/`, without their extensions, in order.
    pub fn stems_under(&self, folder: &str) -> Vec<String> {
        let stem = |path: &Cow<'_, str>| Some(path.strip_prefix(folder)?.rsplit_once('.')?.0.to_owned());
        let mut stems: Vec<_> = (self.paths)().iter().filter_map(stem).collect();
        stems.sort();
        stems
    }

    /// Refuses `..` and backslashes. A development build reads from disk, where `rust_embed` treats a backslash as a
    /// slash, and serves a path outside the folder if it ends at a symbolic link.
    fn file(&self, path: &str) -> Option<EmbeddedFile> {
        let is_plain = |part| matches!(part, Component::Normal(_));
        let stays_inside = !path.contains('\\') && Path::new(path).components().all(is_plain);
        stays_inside.then(|| (self.get)(path))?
    }
}

/// Serves a file. A path with no dot gets `index.html`, since the web app does its own routing.
pub(super) async fn serve(State(server): Shared, uri: Uri, headers: HeaderMap) -> ApiResult<Response> {
    let path = uri.path().trim_start_matches('/');
    let is_page = !path.contains('.') && !path.starts_with("api/");
    let file = server.assets.file(if is_page { "index.html" } else { path });
    let file = file.ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, "there is nothing at that address"))?;

    let hash = file.metadata.sha256_hash().iter().take(8).fold(0, |hash, &byte| hash << 8 | u64::from(byte));
    let tag = format!("\"{hash:x}\"");
    if headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return Ok(StatusCode::NOT_MODIFIED.into_response());
    }
    let headers = [(header::CONTENT_TYPE, file.metadata.mimetype().to_owned()), (header::ETAG, tag)];
    Ok((headers, file.data).into_response())
}
