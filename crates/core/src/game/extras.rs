//! What a game may offer beyond its rules: other programs' formats, and hints.

use serde::Serialize;

use crate::Name;

/// A position in some other program's format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Export {
    /// What to call the format in a menu.
    pub title: Name,
    /// The position, as people paste it.
    pub text: String,
    /// How its files' names end, without the dot.
    pub extension: Name,
    /// What its files hold, if that is not the text.
    pub bytes: Option<Vec<u8>>,
}

impl Export {
    /// `text`, in the format called `title`.
    pub fn new(title: impl Into<Name>, text: String) -> Self {
        Self { title: title.into(), text, extension: "txt".into(), bytes: None }
    }

    /// Gives it a binary form for files.
    #[must_use]
    pub fn filed_as(self, extension: impl Into<Name>, bytes: Vec<u8>) -> Self {
        Self { extension: extension.into(), bytes: Some(bytes), ..self }
    }
}

/// A hint.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Advice {
    /// What to do and why, in a sentence or two.
    pub text: String,
    /// Whatever the game's page needs to show it on the board.
    #[cfg_attr(feature = "testing", ts(type = "unknown"))]
    pub detail: serde_json::Value,
}

impl Advice {
    /// A hint in words, with its detail for the page.
    pub fn new(text: String, detail: &impl Serialize) -> Self {
        Self { text, detail: serde_json::to_value(detail).unwrap_or_default() }
    }
}
