//! An object's picture, for SVG.

use std::fmt::Write;

use crate::{Memory, Pattern, Rect, is_apgcode};

/// A picture has room for at least so many cells across, so that small objects are drawn to one scale.
const MIN_SIDE: u64 = 9;

#[derive(serde::Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Drawing {
    pub view_box: String,
    pub path: String,
}

impl Drawing {
    /// There is none for a code that does not spell out its cells.
    pub fn of(code: &str) -> Option<Self> {
        let cells = Pattern::read(Some(code.as_bytes()).filter(|code| is_apgcode(code))?, None, Memory::megabytes(1))
            .ok()?
            .cells;
        let bounds @ Rect { width, height, .. } = cells.bounds().ok()??;
        let (side, mut path) = ((width.max(height) + 2).max(MIN_SIDE), String::new());
        cells.for_each_in(bounds, |x, y, _| _ = write!(path, "M{} {}h.9v.9h-.9z", x - bounds.x, y - bounds.y));
        let [left, top] = [width, height].map(|length| (length as f64 - side as f64) / 2.0);
        Some(Self { view_box: format!("{left} {top} {side} {side}"), path })
    }
}
