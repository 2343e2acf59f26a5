//! What a game may offer beyond its rules: other programs' formats, hints and curves.

use serde::Serialize;

/// A position in some other program's format.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Export {
    /// What to call the format in a menu.
    pub title: &'static str,
    /// The position, as people paste it.
    pub text: String,
    /// How its files' names end, without the dot.
    pub extension: &'static str,
    /// What its files hold, if that is not the text.
    pub bytes: Option<Vec<u8>>,
}

impl Export {
    /// `text`, in the format called `title`.
    pub fn new(title: &'static str, text: String) -> Self {
        Self { title, text, extension: "txt", bytes: None }
    }

    /// Gives it a binary form for files.
    #[must_use]
    pub fn filed_as(self, extension: &'static str, bytes: Vec<u8>) -> Self {
        Self { extension, bytes: Some(bytes), ..self }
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

/// Some quantities that vary with a whole number.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Curve {
    /// What it shows.
    pub title: &'static str,
    /// What the number counts.
    pub across: &'static str,
    /// Each line's name, and its values at 0, 1, 2 and so on.
    pub lines: Vec<(&'static str, Vec<f64>)>,
}

impl Curve {
    /// A curve with these lines.
    pub fn new(title: &'static str, across: &'static str, lines: Vec<(&'static str, Vec<f64>)>) -> Self {
        Self { title, across, lines }
    }
}
