//! The three colours, and what beats what.

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum Colour {
    #[serde(rename = "R")]
    Red,
    #[serde(rename = "G")]
    Green,
    #[serde(rename = "B")]
    Blue,
}

impl Colour {
    pub(super) const ALL: [Self; 3] = [Self::Red, Self::Green, Self::Blue];

    /// The colour that this one beats.
    #[inline]
    pub(super) fn prey(self) -> Self {
        match self {
            Self::Red => Self::Green,
            Self::Green => Self::Blue,
            Self::Blue => Self::Red,
        }
    }

    /// The order in which the colours of a quadrille are rotated, starting from this one. Red cells turn green and
    /// activate blue ones, which turn red and activate green ones.
    pub(super) fn cycle(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |colour| Some(colour.prey().prey()))
    }

    pub(super) fn letter(self) -> char {
        ['R', 'G', 'B'][self as usize]
    }

    pub(super) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|colour| colour.letter() == letter.to_ascii_uppercase())
    }
}
