//! Rectangles of cells.

/// No coordinate is further than this from 0, so that sums and differences cannot overflow.
pub(super) const MAX_COORDINATE: i64 = 1 << 61;

/// A rectangle of cells. `x` grows to the right and `y` downwards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// How many columns.
    pub width: u64,
    /// How many rows.
    pub height: u64,
}

impl Rect {
    #[doc(hidden)]
    pub fn centred(width: u64, height: u64) -> Self {
        Self { x: -((width / 2) as i64), y: -((height / 2) as i64), width, height }
    }

    /// The rectangle from a top left corner up to, but not including, a bottom right one. It may be empty.
    pub(crate) fn between((x, y): (i64, i64), (right, bottom): (i64, i64)) -> Self {
        Self { x, y, width: (right - x).max(0) as u64, height: (bottom - y).max(0) as u64 }
    }

    /// The first column beyond it.
    #[doc(hidden)]
    pub fn right(self) -> i64 {
        self.x + self.width as i64
    }

    /// The first row below it.
    pub(crate) fn bottom(self) -> i64 {
        self.y + self.height as i64
    }

    pub(crate) fn contains(self, x: i64, y: i64) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    #[doc(hidden)]
    pub fn area(self) -> u128 {
        u128::from(self.width) * u128::from(self.height)
    }

    #[doc(hidden)]
    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    #[doc(hidden)]
    pub fn grown(self, margin: i64) -> Self {
        Self::between((self.x - margin, self.y - margin), (self.right() + margin, self.bottom() + margin))
    }

    #[doc(hidden)]
    pub fn overlap(self, other: Self) -> Self {
        let near = (self.x.max(other.x), self.y.max(other.y));
        Self::between(near, (self.right().min(other.right()), self.bottom().min(other.bottom())))
    }

    /// The smallest rectangle around both.
    #[doc(hidden)]
    pub fn joined(self, other: Self) -> Self {
        let near = (self.x.min(other.x), self.y.min(other.y));
        Self::between(near, (self.right().max(other.right()), self.bottom().max(other.bottom())))
    }

    /// The narrowest margin around `inner`, which is negative if that sticks out.
    #[doc(hidden)]
    pub fn margin_around(self, inner: Self) -> i64 {
        (inner.x - self.x).min(inner.y - self.y).min(self.right() - inner.right()).min(self.bottom() - inner.bottom())
    }
}
