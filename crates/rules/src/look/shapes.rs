//! The shapes, as SVG paths in a cell that is 100 wide with its centre at 0. One that has a direction points up.

use serde::Serialize;

use Paint::{Body, Groove, Line, Shine};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Paint {
    /// Filled with the piece's colour, and outlined.
    Body,
    /// Stroked in a colour that stands out against the piece's.
    Line,
    /// The same, but faint.
    Groove,
    /// A pale reflection.
    Shine,
}

pub(crate) type Layer = (Paint, &'static str);

const DISC: Layer = (Body, "M-39 0a39 39 0 1 0 78 0a39 39 0 1 0-78 0Z");
const BASE: Layer = (Body, "M-27 39V34Q-27 28-21 28H21Q27 28 27 34V39Z");
const BAND: Layer = (Line, "M-17 28H17");

/// A piece whose name is no shape's gets the first of these that is free, so the plainest come first.
const SHAPES: [Shape; 19] = [
    shape(
        "stone",
        &[(Body, "M-41 0a41 41 0 1 0 82 0a41 41 0 1 0-82 0Z"), (Shine, "M-32-4A32 32 0 0 1 4-32A48 48 0 0 0-32-4Z")],
    ),
    shape("square", &[(Body, "M-26-35H26Q35-35 35-26V26Q35 35 26 35H-26Q-35 35-35 26V-26Q-35-35-26-35Z")]),
    shape("triangle", &[(Body, "M0-37 37 28H-37Z")]),
    shape("diamond", &[(Body, "M0-41 36 0 0 41-36 0Z")]),
    shape("star", &[(Body, "M0-39 10-13 38-12 16 6 24 33 0 17-24 33-16 6-38-12-10-13Z")]),
    shape("ring", &[(Body, "M-36 0a36 36 0 1 0 72 0a36 36 0 1 0-72 0ZM-21 0a21 21 0 1 1 42 0a21 21 0 1 1-42 0Z")]),
    shape("cross", &[(Body, "M0-11 21-32 32-21 11 0 32 21 21 32 0 11-21 32-32 21-11 0-32-21-21-32Z")]),
    shape("dot", &[(Body, "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0Z")]),
    shape("crown", &[DISC, (Line, "M-17 15-22-13-9-2 0-19 9-2 22-13 17 15Z")]),
    shape(
        "pawn",
        &[
            (Body, "M-17 29Q-7 18-7-2H7Q7 18 17 29Z"),
            (Body, "M-13-19a13 13 0 1 0 26 0a13 13 0 1 0-26 0Z"),
            (Body, "M-12 0Q-19-8-9-8H9Q19-8 12 0Z"),
            (Body, "M-23 39V34Q-23 28-17 28H17Q23 28 23 34V39Z"),
        ],
    ),
    shape(
        "rook",
        &[
            (Body, "M-18 29-14-13H14L18 29Z"),
            (Body, "M-23-35H-13V-27H-5V-35H5V-27H13V-35H23V-19L15-11H-15L-23-19Z"),
            BASE,
            (Line, "M-12-11H12"),
            BAND,
        ],
    ),
    shape(
        "knight",
        &[
            (
                Body,
                "M-19 29Q-20 14-4 2Q0-2-1-6Q-7 0-15 1L-20 7Q-25 11-30 6Q-35 3-32-3L-20-22Q-18-28-12-30L-11-40-2-32Q29-28 23 29Z",
            ),
            BASE,
            (Line, "M-14-17l2-3M4-24Q18-13 16 18"),
            BAND,
        ],
    ),
    shape(
        "bishop",
        &[
            (Body, "M-18 29Q-9 22-9 11H9Q9 22 18 29Z"),
            (Body, "M-11 9Q-30-9 0-30Q30-9 11 9Z"),
            (Body, "M-5-35a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z"),
            (Body, "M-13 15Q-20 7-11 7H11Q20 7 13 15Z"),
            BASE,
            (Line, "M0-17V-3M-6-11H6"),
            BAND,
        ],
    ),
    shape(
        "queen",
        &[
            (Body, "M-20 29-22 15-34-17-17 1-18-28-6-3 0-33 6-3 18-28 17 1 34-17 22 15 20 29Z"),
            (
                Body,
                "M-39-20a4 4 0 1 0 8 0a4 4 0 1 0-8 0M-22-31a4 4 0 1 0 8 0a4 4 0 1 0-8 0M-4-36a4 4 0 1 0 8 0a4 4 0 1 0-8 0M14-31a4 4 0 1 0 8 0a4 4 0 1 0-8 0M31-20a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
            ),
            BASE,
            (Line, "M-17 17Q0 12 17 17"),
            BAND,
        ],
    ),
    shape(
        "king",
        &[
            (Body, "M-4-41h8v6h7v8h-7v12h-8v-12h-7v-8h7Z"),
            (Body, "M0 8Q-17-15 0-21Q17-15 0 8Z"),
            (Body, "M-20 29-22 17Q-41-3-29-13Q-14-23 0 2Q14-23 29-13Q41-3 22 17L20 29Z"),
            BASE,
            (Line, "M0 3V13M-17 17Q0 12 17 17"),
            BAND,
        ],
    ),
    shape("disc", &[DISC, (Groove, "M-26 0a26 26 0 1 0 52 0a26 26 0 1 0-52 0Z")]),
    shape("arrow", &[(Body, "M0-42 19-13 5-17V13L16 24V42L0 30-16 42V24L-5 13V-17L-19-13Z")]),
    // One half, which is open towards the other.
    shape(
        "domino",
        &[
            (Body, "M-39-50.5V28Q-39 39-28 39H28Q39 39 39 28V-50.5"),
            (Groove, "M-27-50H27"),
            (Shine, "M-9-4a9 9 0 1 0 18 0a9 9 0 1 0-18 0Z"),
        ],
    ),
    shape("nothing", &[]),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) name: &'static str,
    pub(crate) layers: &'static [Layer],
}

const fn shape(name: &'static str, layers: &'static [Layer]) -> Shape {
    Shape { name, layers }
}

impl Shape {
    pub(crate) const STONE: Self = SHAPES[0];
    pub(crate) const SQUARE: Self = SHAPES[1];
    pub(crate) const DOT: Self = SHAPES[7];
    pub(crate) const DISC: Self = SHAPES[15];
    pub(crate) const ARROW: Self = SHAPES[16];
    pub(crate) const DOMINO: Self = SHAPES[17];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        SHAPES.into_iter()
    }

    pub(crate) fn called(name: &str) -> Option<Self> {
        Self::all().find(|shape| shape.name == name)
    }

    pub(crate) fn is_seen(self) -> bool {
        !self.layers.is_empty()
    }
}
