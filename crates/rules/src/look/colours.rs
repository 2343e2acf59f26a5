//! The colours, by name.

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Colour {
    pub(crate) name: &'static str,
    pub(crate) piece: &'static str,
    pub(crate) tint: &'static str,
}

impl Colour {
    pub(crate) const BLUE: Self = COLOURS[3];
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
