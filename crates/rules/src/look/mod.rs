//! The colours and shapes that a rule file may give to its board, players, pieces, marks and regions.

mod colours;
mod shapes;

use serde::Serialize;

pub(crate) use colours::Colour;
pub(crate) use shapes::{Layer, Paint, Shape};

/// How a board is drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Style {
    #[default]
    Tiles,
    /// The cells are where lines cross.
    Points,
    /// An upright frame, into which pieces are dropped.
    Standing,
}
