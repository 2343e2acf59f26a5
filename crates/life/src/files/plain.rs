//! Reading the formats that spell out each cell: plain text, and Life 1.05 and 1.06.

use quadrille_core::Result;

use super::detect::{block_position, is_comment};
use super::metadata::{Metadata, point};
use super::rle::MAX_LIVE_RUN;
use super::source::Span;
use crate::Cells;
use crate::cells::CellsBuilder;

fn draw_row(builder: &mut CellsBuilder, line: Span, x: i64, y: i64) -> Result<()> {
    for (start, cells) in (0..).step_by(64).zip(line.bytes().chunks(64)) {
        let mut word = 0;
        for (at, cell) in cells.iter().enumerate() {
            let here = line.skip(start + at);
            match cell {
                b'.' => {}
                b'O' | b'o' | b'*' | b'X' => word |= 1 << at,
                _ => {
                    return Err(here.error(format!(
                        "{} is not a cell: a dead one is \".\", and a live one \"O\" or \"*\"",
                        here.first_char_quoted()
                    )));
                }
            }
        }
        builder.draw(x + start as i64, y, 0, word).map_err(|error| line.locate(error))?;
    }
    Ok(())
}

/// Draws a row of David Bell's format, in which a count may come before a cell, as in `23.O15.3O`. Returns its width.
fn draw_counted_row(builder: &mut CellsBuilder, mut rest: Span, y: i64) -> Result<u64> {
    let mut x = 0;
    while !rest.is_empty() {
        let digits = rest.take(rest.bytes().iter().take_while(|byte| byte.is_ascii_digit()).count());
        let (count, cell) =
            (if digits.is_empty() { 1 } else { digits.number("a count")? }, rest.skip(digits.bytes().len()));
        if !digits.is_empty() && !(2..=MAX_LIVE_RUN).contains(&count) {
            return Err(digits.error(format!("a count is from 2 to {MAX_LIVE_RUN}, and a live cell is \"O\"")));
        }
        match cell.bytes().first() {
            Some(b'.') => {}
            Some(b'O' | b'o' | b'*') => builder.run(x as i64, y, count, 1).map_err(|error| cell.locate(error))?,
            _ => return Err(cell.error("a row with counts has only those, \".\" and \"O\", and ends with a cell")),
        }
        (x, rest) = (x + count, cell.skip(1));
    }
    Ok(x)
}

/// A blank line among the rows is an empty row. As in Golly, rows may have counts if the file begins with `!`.
pub(super) fn read_plain(body: Span, metadata: &mut Metadata) -> Result<Cells> {
    let (mut builder, mut y, mut size) = (CellsBuilder::new(metadata.memory), 0, (0, 0));
    let (indent, may_count) = (body.indent(), body.before().trimmed().after("!").is_some());
    for line in body.lines() {
        if is_comment(line) {
            metadata.read(line)?;
            continue;
        }
        if !line.is_empty() && line.indent() != indent {
            return Err(line.error("this row starts in another column than the first; write a dead cell as \".\""));
        }
        let width = match may_count && line.bytes().iter().any(u8::is_ascii_digit) {
            true => draw_counted_row(&mut builder, line, y)?,
            false => draw_row(&mut builder, line, 0, y).map(|()| line.bytes().len() as u64)?,
        };
        y += 1;
        size = if line.is_empty() { size } else { (size.0.max(width), y as u64) };
    }
    match (builder.finish()?, metadata.corner(size.0, size.1)) {
        (cells, (0, 0)) => Ok(cells),
        (cells, (x, y)) => cells.moved(x, y, metadata.memory),
    }
}

/// Reads blocks of rows, each positioned by a `#P` line.
pub(super) fn read_life_105(header: Span, metadata: &mut Metadata) -> Result<Cells> {
    let (mut builder, (mut x, mut y)) = (CellsBuilder::new(metadata.memory), (0, 0));
    for line in header.beyond().lines().filter(|line| !line.is_empty()) {
        match block_position(line) {
            Some(position) => (x, y) = if position.is_empty() { (0, 0) } else { point(position)? },
            // A bare N stands for "normal rules".
            None if line.bytes().trim_ascii() == b"#N" => metadata.imply_conway(),
            None if is_comment(line) => metadata.read(line)?,
            None => {
                draw_row(&mut builder, line, x, y)?;
                y += 1;
            }
        }
    }
    builder.finish()
}

/// Reads one live cell's coordinates from each line.
pub(super) fn read_life_106(body: Span, metadata: &mut Metadata) -> Result<Cells> {
    let mut builder = CellsBuilder::new(metadata.memory);
    for line in body.lines().filter(|line| !line.is_empty() && line.after("#Life").is_none()) {
        if is_comment(line) {
            metadata.read(line)?;
        } else {
            let (x, y) = point(line)?;
            builder.draw(x, y, 0, 1).map_err(|error| line.locate(error))?;
        }
    }
    builder.finish()
}
