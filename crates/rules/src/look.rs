//! The colours and shapes that a rule file may give to its players, pieces, marks and regions.

use serde::Serialize;

/// Each with red, green and blue for a piece, and a paler tint for a cell.
const COLOURS: [Colour; 15] = [
    Colour { name: "black", piece: "#26262b", tint: "#8b8b90" },
    Colour { name: "white", piece: "#fbfaf5", tint: "#ffffff" },
    Colour { name: "red", piece: "#d1392e", tint: "#f0a79f" },
    Colour { name: "blue", piece: "#2563c9", tint: "#a5c3f0" },
    Colour { name: "green", piece: "#2c8c48", tint: "#a6d9b1" },
    Colour { name: "yellow", piece: "#f0c020", tint: "#f7e69e" },
    Colour { name: "orange", piece: "#e67817", tint: "#f6c896" },
    Colour { name: "purple", piece: "#7b45b5", tint: "#cdb4e8" },
    Colour { name: "pink", piece: "#e868a2", tint: "#f7c3da" },
    Colour { name: "cyan", piece: "#1fb0c4", tint: "#a9e4ec" },
    Colour { name: "brown", piece: "#7d5231", tint: "#cfae87" },
    Colour { name: "grey", piece: "#80807d", tint: "#cbc9c3" },
    Colour { name: "gray", piece: "#80807d", tint: "#cbc9c3" },
    Colour { name: "gold", piece: "#c99a1c", tint: "#ebd596" },
    Colour { name: "silver", piece: "#b9bcc2", tint: "#e1e3e6" },
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Colour {
    pub(crate) name: &'static str,
    pub(crate) piece: &'static str,
    pub(crate) tint: &'static str,
}

impl Colour {
    pub(crate) const GREY: Self = COLOURS[11];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        COLOURS.into_iter()
    }

    pub(crate) fn called(name: &str) -> Option<Self> {
        Self::all().find(|colour| colour.name == name)
    }

    pub(crate) fn rgb(self) -> [u8; 3] {
        [1, 3, 5].map(|at| u8::from_str_radix(&self.piece[at..at + 2], 16).unwrap_or_default())
    }

    /// A colour that can be read against a piece of this one.
    pub(crate) fn contrast(self) -> &'static str {
        let [red, green, blue] = self.rgb().map(u32::from);
        if 3 * red + 6 * green + blue > 1400 { "#26262b" } else { "#fbfaf5" }
    }
}

/// Each with its outline as an SVG path, in a cell that is 100 wide with its centre at 0.
const SHAPES: [Shape; 17] = [
    shape("disc", "M-38 0a38 38 0 1 0 76 0a38 38 0 1 0-76 0Z"),
    shape("ring", "M-36 0a36 36 0 1 0 72 0a36 36 0 1 0-72 0ZM-21 0a21 21 0 1 1 42 0a21 21 0 1 1-42 0Z"),
    shape("dot", "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0Z"),
    shape("square", "M-32-32H32V32H-32Z"),
    shape("diamond", "M0-40 36 0 0 40-36 0Z"),
    shape("triangle", "M0-36 36 28H-36Z"),
    shape("star", "M0-39 10-13 38-12 16 6 24 33 0 17-24 33-16 6-38-12-10-13Z"),
    shape("cross", "M0-11 21-32 32-21 11 0 32 21 21 32 0 11-21 32-32 21-11 0-32-21-21-32Z"),
    shape("arrow", "M0-36 26-4H9V34H-9V-4H-26Z"),
    shape("crown", "M-38 0a38 38 0 1 0 76 0a38 38 0 1 0-76 0ZM-18 15-23-14-9-3 0-20 9-3 23-14 18 15Z"),
    shape("pawn", "M-24 36V28Q-9 18-7-1H-15V-8H-8A14 14 0 1 1 8-8H15V-1H7Q9 18 24 28V36Z"),
    shape("rook", "M-27 36V27L-17 21-14-10-23-17V-34H-13V-26H-5V-34H5V-26H13V-34H23V-17L14-10 17 21 27 27V36Z"),
    shape("knight", "M-22 36Q-22 16-3 2L-19 9-31 1-14-25-11-37-2-29Q29-23 27 36Z"),
    shape("bishop", "M-26 36V29L-10 21-8 11Q-27-6-4-28A6 6 0 1 1 4-28L8-24-2-9 3-6 12-19Q22-1 8 11L10 21 26 29V36Z"),
    shape("queen", "M-26 36V28L-21 22-35-20-18-2-17-31-6-6 0-38 6-6 17-31 18-2 35-20 21 22 26 28V36Z"),
    shape("king", "M-26 36V28L-19 21Q-44-15-4-13V-22H-12V-30H-4V-39H4V-30H12V-22H4V-13Q44-15 19 21L26 28V36Z"),
    shape("nothing", ""),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Shape {
    pub(crate) name: &'static str,
    #[serde(skip)]
    pub(crate) outline: &'static str,
}

const fn shape(name: &'static str, outline: &'static str) -> Shape {
    Shape { name, outline }
}

impl Shape {
    pub(crate) const DOT: Self = SHAPES[2];

    /// The plainest come first.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        SHAPES.into_iter()
    }

    pub(crate) fn called(name: &str) -> Option<Self> {
        Self::all().find(|shape| shape.name == name)
    }

    pub(crate) fn is_seen(self) -> bool {
        !self.outline.is_empty()
    }
}
