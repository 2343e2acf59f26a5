//! The surface that a pattern runs on: the open plane, or what Golly calls a bounded grid.

#![doc(hidden)]

use std::fmt;

use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

use crate::Rect;

const MAX_SIDE: u32 = 2_000_000_000;

/// The open plane, or a rectangle whose top left cell is at (−width / 2, −height / 2).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    Open,
    Torus(Rect),
    /// Nothing lives beyond its walls.
    Walled(Rect),
}

impl Surface {
    /// Reads what follows a rule's colon.
    pub(super) fn read(text: &str) -> Result<Self> {
        let other = |name| refuse!("{name} is not supported; use a torus such as :T64,64, a plane :P64,64, or neither");
        let kind = match text.chars().next().map(|letter| letter.to_ascii_uppercase()) {
            Some('T') => Self::Torus,
            Some('P') => Self::Walled,
            Some('K') => return other("a Klein bottle"),
            Some('C') => return other("a cross-surface"),
            Some('S') => return other("a sphere"),
            _ => return other(&format!("the surface {}", quoted(text))),
        };
        if text.contains(['+', '-']) {
            return other("a surface with shifted edges");
        }
        let side = |text: &str| match text.parse() {
            Ok(side @ 0..=MAX_SIDE) => Ok(u64::from(side)),
            _ => refuse!("a surface's side is a number up to {MAX_SIDE}, not {}", quoted(text)),
        };
        let (width, height) = text[1..].split_once(',').unwrap_or((&text[1..], &text[1..]));
        match (side(width)?, side(height)?) {
            (0, 0) => Ok(Self::Open),
            (0, _) | (_, 0) => other("an endless tube or strip"),
            (width, height) => Ok(kind(Rect::centred(width, height))),
        }
    }

    pub fn rect(self) -> Option<Rect> {
        match self {
            Self::Open => None,
            Self::Torus(rect) | Self::Walled(rect) => Some(rect),
        }
    }

    pub fn wraps(self) -> bool {
        matches!(self, Self::Torus(_))
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = if self.wraps() { 'T' } else { 'P' };
        self.rect().map_or(Ok(()), |rect| write!(f, ":{letter}{},{}", rect.width, rect.height))
    }
}
