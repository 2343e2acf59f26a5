//! Writing the formats that go row by row: RLE and plain text.

use std::io::{self, Write};

use quadrille_core::{Result, refuse};

use super::metadata::{comment_lines, write_comments};
use super::rle::LETTERS;
use crate::cells::{TILE, occupied, state_in};
use crate::{Cells, Memory, Pattern, Rect};

/// Golly reads no RLE that goes further from the origin.
const MAX_DISTANCE: u64 = 1_000_000_000;
const MAX_TILES: u64 = 1 << 22;
const MAX_PLAIN_AREA: u128 = 1 << 28;
/// The size of a tile's entry in the list of tiles, and in the copy that sorting makes.
const SORT_BYTES_PER_TILE: u64 = 96;
const MAX_LINE_CHARS: usize = 70;

/// Returns the rectangle that the file will cover, or fails if the pattern is too large to write row by row.
fn extent(pattern: &Pattern, format: &str, memory: Memory) -> Result<Rect> {
    let reach = Rect::centred(2 * MAX_DISTANCE, 2 * MAX_DISTANCE);
    match pattern.cells.bounds() {
        Ok(None) => Ok(Rect::centred(0, 0)),
        Ok(Some(bounds)) if reach.margin_around(bounds) >= 0 && pattern.cells.tile_counts().0 <= MAX_TILES => {
            memory.check_fits(pattern.cells.tile_counts().0 * SORT_BYTES_PER_TILE, "writing it").map(|()| bounds)
        }
        _ => refuse!(
            "the pattern is too large, or too far from the origin, for {format}, whose limits are {MAX_TILES} squares of 64 by 64 and {MAX_DISTANCE} from the origin; save it as a macrocell file (.mc)"
        ),
    }
}

/// Calls `visit` with the column, row, length and state of each run of non-empty cells, in reading order.
fn runs(cells: &Cells, mut visit: impl FnMut(i64, i64, u64, u8) -> io::Result<()>) -> io::Result<()> {
    for band in cells.tiles().chunk_by(|one, other| one.0.y == other.0.y) {
        for (row, (square, planes)) in (0..TILE as usize).flat_map(|row| band.iter().map(move |tile| (row, tile))) {
            let mut left = occupied(planes, row);
            while left != 0 {
                let column = left.trailing_zeros();
                let state = state_in(planes, column, row);
                let unlike =
                    |(plane, rows): (usize, &[u64; 64])| if state >> plane & 1 == 1 { !rows[row] } else { rows[row] };
                let length =
                    (!planes.iter().enumerate().map(unlike).fold(0, |any, bits| any | bits) >> column).trailing_ones();
                visit(square.x + i64::from(column), square.y + row as i64, length.into(), state)?;
                left &= u64::MAX.checked_shl(column + length).unwrap_or(0);
            }
        }
    }
    Ok(())
}

/// Merges adjacent runs of the same state, and breaks lines between runs.
struct RunWriter<'a, W> {
    out: &'a mut W,
    /// The run that may still grow: its letters (the first is 0 if there is only one) and its length.
    pending: ([u8; 2], u64),
    line: Vec<u8>,
}

impl<W: Write> RunWriter<'_, W> {
    fn push(&mut self, letters: [u8; 2], length: u64) -> io::Result<()> {
        if letters == self.pending.0 || length == 0 {
            self.pending.1 += length;
            return Ok(());
        }
        let ((letters, length), start) = (std::mem::replace(&mut self.pending, (letters, length)), self.line.len());
        match length {
            0 => return Ok(()),
            1 => {}
            2..10 => self.line.push(b'0' + length as u8),
            _ => write!(self.line, "{length}")?,
        }
        self.line.extend(letters.into_iter().filter(|&letter| letter != 0));
        if self.line.len() > MAX_LINE_CHARS {
            self.out.write_all(&self.line[..start])?;
            self.out.write_all(b"\n")?;
            self.line.drain(..start);
        }
        Ok(())
    }
}

pub(super) fn write_rle(pattern: &Pattern, out: &mut impl Write, memory: Memory) -> Result<io::Result<()>> {
    let Rect { x: left, y: top, width, height } = extent(pattern, "RLE", memory)?;
    let has_two_states = pattern.rule.last_state() == 1;
    let letters = |state: u8| match state.checked_sub(1) {
        None => [0, if has_two_states { b'b' } else { b'.' }],
        Some(0) if has_two_states => [0, b'o'],
        Some(index) => [if index < LETTERS { 0 } else { b'o' + index / LETTERS }, b'A' + index % LETTERS],
    };
    let mut write = || {
        let generation = Some(&pattern.generation).filter(|count| count.to_u64() != Some(0));
        writeln!(
            out,
            "#CXRLE Pos={left},{top}{}",
            generation.map(|count| format!(" Gen={count}")).unwrap_or_default()
        )?;
        write_comments(pattern, out)?;
        writeln!(out, "x = {width}, y = {height}, rule = {}", pattern.rule.for_files())?;
        let (mut writer, mut cursor) = (RunWriter { out, pending: ([0; 2], 0), line: Vec::new() }, (left, top));
        runs(&pattern.cells, |x, y, length, state| {
            writer.push([0, b'$'], (y - cursor.1) as u64)?;
            writer.push(letters(0), (x - if y == cursor.1 { cursor.0 } else { left }) as u64)?;
            cursor = (x + length as i64, y);
            writer.push(letters(state), length)
        })?;
        writer.push([0, b'!'], 1)?;
        writer.push([0, b'\n'], 1)?;
        writer.line.push(b'\n');
        writer.out.write_all(&writer.line)
    };
    Ok(write())
}

pub(super) fn write_plain(pattern: &Pattern, out: &mut impl Write, memory: Memory) -> Result<io::Result<()>> {
    let rect = extent(pattern, "plain text", memory)?;
    if pattern.cells.last_state() > 1 {
        refuse!("plain text has only two states; save it as RLE (.rle)");
    }
    if rect.area() > MAX_PLAIN_AREA {
        refuse!(
            "{}x{} is over plain text's limit of {MAX_PLAIN_AREA} cells; save it as RLE (.rle)",
            rect.width,
            rect.height
        );
    }
    memory.check_fits(rect.width, "a row of it")?;
    let mut write = || {
        let (rule, generation) = (pattern.rule.for_files(), &pattern.generation);
        writeln!(out, "!Rule: {rule}\n!Position: {},{}\n!Generation: {generation}", rect.x, rect.y)?;
        comment_lines(pattern).try_for_each(|line| writeln!(out, "!{line}"))?;
        let (mut line, mut row) = (vec![b'.'; rect.width.max(1) as usize], rect.y);
        let mut end_rows = |line: &mut [u8], until: i64| {
            for _ in std::mem::replace(&mut row, until)..until {
                out.write_all(line)?;
                out.write_all(b"\n")?;
                line.fill(b'.');
            }
            Ok(())
        };
        runs(&pattern.cells, |x, y, length, _| {
            end_rows(&mut line, y).map(|()| line[(x - rect.x) as usize..][..length as usize].fill(b'O'))
        })?;
        end_rows(&mut line, rect.bottom().max(rect.y + 1))
    };
    Ok(write())
}
