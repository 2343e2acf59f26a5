//! MBF, the file format in which Minesweeper players share boards.
//!
//! A byte each for width and height, two for the number of mines (high byte first), and then a
//! column and a row for each mine. Forums carry the same bytes as pairs of hexadecimal digits.

use quadrille_core::game::{Export, Record};
use quadrille_core::grid::{Board, Surface};
use quadrille_core::text::{QUOTES, counted, decode};
use quadrille_core::{Result, refuse};

use super::field::Field;
use super::setup::{Minefield, NAME};

const HEADER_BYTES: usize = 4;

/// Reads a board as a game on it, or returns `None` if the bytes are nothing like one.
pub(super) fn read(bytes: &[u8]) -> Option<Result<Record>> {
    let bytes = from_hex(bytes).or_else(|| looks_binary(bytes).then(|| bytes.to_vec()))?;
    Some(read_bytes(&bytes).map_err(|error| error.at("MBF board")))
}

/// The format has no way to say that a board wraps or is of hexagons.
pub(super) fn write(rules: &Minefield, field: &Field) -> Option<Export> {
    if field.mines.is_empty() || rules.surface != Surface::Flat {
        return None;
    }
    let mut bytes = vec![rules.board.width() as u8, rules.board.height() as u8];
    bytes.extend((rules.mines as u16).to_be_bytes());
    bytes.extend(field.mine_cells().map(|cell| rules.board.coordinates(cell)).flat_map(|(x, y)| [x as u8, y as u8]));
    let text = bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ");
    Some(Export::new("MBF board", text).filed_as("mbf", bytes))
}

/// The format has no signature, so this looks for a header that matches the file's length or is unlikely in text.
/// UTF-16 text starts with 0xFE or 0xFF.
fn looks_binary(bytes: &[u8]) -> bool {
    let &[width, height, high, low, ..] = bytes else { return false };
    let mines = usize::from(u16::from_be_bytes([high, low]));
    let is_whole = bytes.len() == HEADER_BYTES + 2 * mines;
    mines <= usize::from(width) * usize::from(height) && width < 0xFE && (is_whole || high < b'\t')
}

/// Reads lines of hexadecimal pairs, skipping any title above them.
fn from_hex(bytes: &[u8]) -> Option<Vec<u8>> {
    let text = decode(bytes).replace(QUOTES, "");
    let digits = |line: &str| line.chars().filter(|mark| !mark.is_whitespace()).map(|mark| mark.to_digit(16)).collect();
    let lines = text.lines().map(digits).skip_while(|line: &Option<Vec<u32>>| line.as_ref().is_none_or(Vec::is_empty));
    let digits = lines.collect::<Option<Vec<_>>>()?.concat();
    let pairs = digits.as_chunks().0.iter().map(|[high, low]| (high * 16 + low) as u8);
    (digits.len() > 2 * HEADER_BYTES).then(|| pairs.collect())
}

fn read_bytes(bytes: &[u8]) -> Result<Record> {
    let &[width, height, high, low, ref coordinates @ ..] = bytes else { refuse!("it stops inside its header") };
    let mines = usize::from(u16::from_be_bytes([high, low]));
    if coordinates.len() != 2 * mines {
        let (promised, needed) = (counted(mines, "mine"), HEADER_BYTES + 2 * mines);
        refuse!("its header gives {promised}, which takes {needed} bytes, but it has {}", bytes.len());
    }
    let board = Board::new(width.into(), height.into());
    let mut names = Vec::new();
    for (number, &[x, y]) in (1..).zip(coordinates.as_chunks().0) {
        let Some(cell) = board.cell_at(x.into(), y.into()) else {
            refuse!("mine {number} is at column {x}, row {y} (from 0), which is off a {width}×{height} board");
        };
        names.push(board.name(cell));
    }
    let sizes = [("width", width.to_string()), ("height", height.to_string()), ("mines", mines.to_string())];
    let record = Record::new(NAME).with(sizes.into_iter().chain([("start", "blind".to_owned())]));
    Ok(Record { moves: format!("@{}", names.join(",")), ..record })
}
