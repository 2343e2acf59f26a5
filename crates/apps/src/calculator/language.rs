//! The language of error messages and of the spreadsheet.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::header::ACCEPT_LANGUAGE;
use axum::http::request::Parts;

#[derive(Debug, Clone, Copy)]
pub(super) enum Language {
    English,
    Russian,
}

impl Language {
    pub(super) fn pick<T>(self, english: T, russian: T) -> T {
        match self {
            Self::English => english,
            Self::Russian => russian,
        }
    }
}

impl<S: Sync> FromRequestParts<S> for Language {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let is_russian = parts.headers.get(ACCEPT_LANGUAGE).is_some_and(|wanted| wanted.as_bytes().starts_with(b"ru"));
        Ok(if is_russian { Self::Russian } else { Self::English })
    }
}

/// Like `refuse!`, but with a message for each language.
macro_rules! refuse_in {
    ($language:expr, $english:literal, $russian:literal) => {
        return Err(quadrille_core::Error::input($language.pick(format!($english), format!($russian))).into())
    };
}
pub(super) use refuse_in;
