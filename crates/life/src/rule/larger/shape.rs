//! The neighbourhoods of Larger than Life, as they are written after `N`.

use std::fmt;

use quadrille_core::text::quoted;
use quadrille_core::{Result, refuse};

const LETTERS: &str = "MNC2BD+X*#HA3LG";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Shape {
    Lettered(char),
    /// Whether each cell of the square counts, in reading order. `grid` is `H` or `L`, for hexagons or triangles.
    Custom {
        cells: Vec<bool>,
        grid: Option<char>,
    },
    Weighted {
        cells: Vec<i8>,
        states: Option<Vec<u8>>,
        grid: Option<char>,
    },
}

fn hexadecimal(text: &str) -> Result<Vec<u8>> {
    match text.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect() {
        Some(digits) => Ok(digits),
        None => refuse!("{} is not hexadecimal", quoted(text)),
    }
}

impl Shape {
    /// `text` is in capitals.
    pub(super) fn read(text: &str, range: i32, states: usize) -> Result<Self> {
        let (area, grid) = ((2 * range as usize + 1).pow(2), text.chars().last().filter(|&last| "HL".contains(last)));
        let digits = text.get(1..text.len() - usize::from(grid.is_some())).unwrap_or("");
        match text.chars().next() {
            Some(letter) if text.len() == 1 && LETTERS.contains(letter) => Ok(Self::Lettered(letter)),
            Some('@') => {
                let bits = |digit: u8| [8, 4, 2, 1].map(|bit| digit & bit != 0);
                let mut cells: Vec<_> = hexadecimal(digits)?.into_iter().flat_map(bits).collect();
                if cells.len() != area - 1 {
                    refuse!("at range {range}, N@ has {} hexadecimal digits, not {}", area / 4, digits.len());
                }
                cells.insert(area / 2, false);
                Ok(Self::Custom { cells, grid })
            }
            Some('W') => {
                let (cells, weights) =
                    digits.split_once(',').map_or((digits, None), |(cells, states)| (cells, Some(states)));
                let (cells, weights) = (hexadecimal(cells)?, weights.map(hexadecimal).transpose()?);
                let signed =
                    |number: u8, sign: u8| if number & sign == 0 { number as i8 } else { -((number ^ sign) as i8) };
                let cells = match cells.len() {
                    length if length == area => cells.into_iter().map(|digit| signed(digit, 8)).collect(),
                    length if length == 2 * area => {
                        cells.chunks(2).map(|pair| signed(pair[0] << 4 | pair[1], 128)).collect()
                    }
                    length => {
                        refuse!("at range {range}, NW has {area} or {} hexadecimal digits, not {length}", 2 * area)
                    }
                };
                if weights.as_ref().is_some_and(|weights| weights.len() != states) {
                    refuse!("the weights of states are one hexadecimal digit for each of the {states}");
                }
                Ok(Self::Weighted { cells, states: weights, grid })
            }
            _ => refuse!("after N comes one of {LETTERS}, or @ or W with its digits, not {}", quoted(text)),
        }
    }

    pub(super) fn max_range(&self) -> i32 {
        match self {
            Self::Lettered('G') => 50,
            Self::Lettered('L') => 250,
            _ => 500,
        }
    }

    pub(super) fn is_triangular(&self) -> bool {
        matches!(
            self,
            Self::Lettered('L') | Self::Custom { grid: Some('L'), .. } | Self::Weighted { grid: Some('L'), .. }
        )
    }

    pub(super) fn weight(&self, range: i32, dx: i32, dy: i32) -> i32 {
        let (across, down) = (dx.abs(), dy.abs());
        let index = ((dy + range) * (2 * range + 1) + dx + range) as usize;
        match *self {
            Self::Lettered('L') => (down <= range && across + down <= 2 * range + i32::from(dy < 0)).into(),
            _ if across.max(down) > range => 0,
            Self::Custom { ref cells, .. } => cells[index].into(),
            Self::Weighted { ref cells, .. } => cells[index].into(),
            Self::Lettered('G') => (range + 1 - across) * (range + 1 - down),
            Self::Lettered(letter) => i32::from(match letter {
                'N' => across + down <= range,
                'C' => dx * dx + dy * dy <= range * range + range,
                '2' => dx * dx + dy * dy <= range * range,
                'B' => (across + down) % 2 == 1,
                'D' => (across + down) % 2 == 0,
                '+' => dx == 0 || dy == 0,
                'X' => across == down,
                '*' => dx == 0 || dy == 0 || across == down,
                '#' => across == 1 || down == 1,
                'H' => (dx - dy).abs() <= range,
                'A' => dx == 0 || dy == 0 || dx == dy,
                '3' => (dx == 0 && dy < 0) || (dy == 0 && dx < 0) || (dx == dy && dx > 0),
                _ => true,
            }),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = match self {
            Self::Lettered(letter) => return write!(f, "{letter}"),
            Self::Custom { cells, grid } => {
                let others = [&cells[..cells.len() / 2], &cells[cells.len() / 2 + 1..]].concat();
                let digit = |four: &[bool]| four.iter().fold(0, |digit, &bit| digit << 1 | u8::from(bit));
                f.write_str("@")?;
                others.chunks(4).try_for_each(|four| write!(f, "{:x}", digit(four)))?;
                grid
            }
            Self::Weighted { cells, states, grid } => {
                let (width, sign) = if cells.iter().all(|weight| weight.abs() < 8) { (1, 8) } else { (2, 128) };
                let unsigned = |weight: i8| weight.unsigned_abs() | if weight < 0 { sign } else { 0 };
                f.write_str("W")?;
                cells.iter().try_for_each(|&weight| write!(f, "{:0width$x}", unsigned(weight)))?;
                f.write_str(if states.is_some() { "," } else { "" })?;
                states.iter().flatten().try_for_each(|weight| write!(f, "{weight:x}"))?;
                grid
            }
        };
        grid.iter().try_for_each(|letter| write!(f, "{letter}"))
    }
}
