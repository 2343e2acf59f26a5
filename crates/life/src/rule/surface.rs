//! The surface that a pattern runs on: the open plane, or what Golly calls a bounded grid.

#![doc(hidden)]

use std::fmt;

use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

use super::Join;
use crate::Rect;
use crate::rect::MAX_COORDINATE;

const MAX_SIDE: u32 = 2_000_000_000;
/// The length of a side that is written as 0. No pattern can travel to its end.
const ENDLESS: u64 = MAX_COORDINATE as u64;

/// The open plane, or a rectangle whose top left cell is at (−width / 2, −height / 2).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    Open,
    /// With an endless side, it is a tube.
    Torus(Rect),
    /// Nothing lives beyond its walls. With an endless side, it is a strip.
    Walled(Rect),
    /// Its edges are joined in some other way than a torus's.
    Joined(Rect, Join),
}

/// One of the two sides in a surface's text, such as `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: u64,
    is_twisted: bool,
    shift: i64,
}

impl Side {
    fn read(text: &str) -> Result<Self> {
        let (plain, is_twisted) = (text.replacen('*', "", 1), text.contains('*'));
        let (length, shift) = plain.split_at(plain.find(['+', '-']).unwrap_or(plain.len()));
        let (Ok(length @ 0..=MAX_SIDE), Ok(shift)) =
            (length.parse(), if shift.is_empty() { Ok(0i32) } else { shift.parse() })
        else {
            refuse!("a surface's side is a number up to {MAX_SIDE}, with any * or shift after it, not {}", quoted(text))
        };
        let length = if length == 0 { ENDLESS } else { length.into() };
        Ok(Self { length, is_twisted, shift: i64::from(shift) % length as i64 })
    }
}

impl Surface {
    /// Reads what follows a rule's colon.
    pub(super) fn read(text: &str) -> Result<Self> {
        let Some(letter) =
            text.chars().next().map(|letter| letter.to_ascii_uppercase()).filter(|&letter| "TPKCS".contains(letter))
        else {
            refuse!("{} is not a surface such as T64,48, P64,48, K64*,48, C64,48 or S64", quoted(text))
        };
        let sides = text[1..].trim_end_matches(',');
        let sides = match sides.split_once(',') {
            Some((width, height)) => [Side::read(width)?, Side::read(height)?],
            None => Side::read(sides).map(|side| [side, Side { is_twisted: false, shift: 0, ..side }])?,
        };
        let rect = Rect::centred(sides[0].length, sides[1].length);
        let (endless, twists, shifts) =
            (sides.map(|side| side.length == ENDLESS), sides.map(|side| side.is_twisted), sides.map(|side| side.shift));
        Ok(match (letter, twists, shifts) {
            ('T' | 'P', [false, false], [0, 0]) if endless == [true; 2] => Self::Open,
            ('T', [false, false], [0, 0]) => Self::Torus(rect),
            ('P', [false, false], [0, 0]) => Self::Walled(rect),
            _ if endless.contains(&true) => refuse!("only a plain torus or plane can have an endless side"),
            ('T', [false, false], [0, _] | [_, 0]) => Self::Joined(rect, Join::Shifted(shifts)),
            ('T', [false, false], _) => refuse!("a torus has a shift on only one pair of edges"),
            ('K', [true, false], [shift, 0]) | ('K', [false, true], [0, shift]) => {
                let axis = usize::from(twists[1]);
                if shift != 0 && sides[axis].length % 2 == 1 {
                    refuse!("a Klein bottle's shifted side has an even length");
                }
                Self::Joined(rect, Join::Klein { axis, is_shifted: shift != 0 })
            }
            ('K', ..) => refuse!("a Klein bottle has a * after one side, and any shift after that, as in K30*+1,20"),
            ('C', [false, false], [0, 0]) => Self::Joined(rect, Join::Cross),
            ('S', [false, false], [0, 0]) if rect.width == rect.height => Self::Joined(rect, Join::Sphere),
            ('S', [false, false], [0, 0]) => refuse!("a sphere's sides are equal"),
            _ => refuse!("only a Klein bottle has a *, and only that or a torus has a shift"),
        })
    }

    pub fn rect(self) -> Option<Rect> {
        match self {
            Self::Open => None,
            Self::Torus(rect) | Self::Walled(rect) | Self::Joined(rect, _) => Some(rect),
        }
    }

    /// Whether it is a torus or a tube, on which every place is like every other.
    pub fn wraps(self) -> bool {
        matches!(self, Self::Torus(_))
    }

    /// Whether it goes on for ever across, and down.
    pub(crate) fn endless(self) -> [bool; 2] {
        self.rect().map_or([true; 2], |rect| [rect.width == ENDLESS, rect.height == ENDLESS])
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(rect) = self.rect() else { return Ok(()) };
        let mut marks = [String::new(), String::new()];
        let letter = match *self {
            Self::Joined(_, Join::Sphere) => return write!(f, ":S{}", rect.width),
            Self::Joined(_, Join::Cross) => 'C',
            Self::Joined(_, Join::Klein { axis, is_shifted }) => {
                marks[axis] = (if is_shifted { "*+1" } else { "*" }).to_owned();
                'K'
            }
            Self::Joined(_, Join::Shifted(shifts)) => {
                marks = shifts.map(|shift| if shift == 0 { String::new() } else { format!("{shift:+}") });
                'T'
            }
            Self::Torus(_) => 'T',
            Self::Walled(_) | Self::Open => 'P',
        };
        write!(f, ":{letter}{}{},{}{}", rect.width % ENDLESS, marks[0], rect.height % ENDLESS, marks[1])
    }
}
