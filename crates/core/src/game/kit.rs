//! What it takes to play a game on paper.

#![doc(hidden)]

/// Lengths are in the units of [`Board::picture`](crate::grid::Board::picture), in which a cell is 100 wide.
#[derive(Debug, Clone)]
pub struct Kit {
    /// The empty board, as an SVG document, and its width and height.
    pub board: String,
    pub size: (u16, u16),
    /// The first position, unless that is the empty board.
    pub start: Option<String>,
    /// Whether `start` is only one of the ways in which chance may set it out.
    pub is_dealt: bool,
    pub pieces: Vec<KitPiece>,
    /// In paragraphs.
    pub rules: Vec<String>,
}

/// One kind of thing to cut out.
#[derive(Debug, Clone)]
pub struct KitPiece {
    pub label: String,
    pub count: usize,
    /// SVG elements, about its centre.
    pub drawing: String,
    pub size: (u16, u16),
}

impl KitPiece {
    /// The side of a square that fits on a cell of either shape.
    pub const SIDE: u16 = 86;
}
