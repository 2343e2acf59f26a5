//! The web app's files, from inside the binary.

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

use super::refusal::{Answer, Refusal};

#[derive(Embed)]
#[folder = "web"]
struct Web;

/// A file, or else the app's one page, which reads the address itself.
pub(super) async fn serve(uri: Uri, headers: HeaderMap) -> Answer<Response> {
    let path = uri.path().trim_start_matches('/');
    let is_page = !path.contains('.') && !path.starts_with("api/");
    let file = Web::get(if is_page { "index.html" } else { path });
    let file = file.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is nothing at that address"))?;

    let hash = file.metadata.sha256_hash().iter().take(8).fold(0, |hash, &byte| hash << 8 | u64::from(byte));
    let tag = format!("\"{hash:x}\"");
    if headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return Ok(StatusCode::NOT_MODIFIED.into_response());
    }
    let headers = [(header::CONTENT_TYPE, file.metadata.mimetype().to_owned()), (header::ETAG, tag)];
    Ok((headers, file.data).into_response())
}

/// The names of the files in a folder such as `apps/life/`, without their extensions.
pub(crate) fn stems_under(folder: &str) -> impl Iterator<Item = String> {
    Web::iter().filter_map(move |path| Some(path.strip_prefix(folder)?.rsplit_once('.')?.0.to_owned()))
}
