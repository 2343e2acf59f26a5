//! Macrocell files, which list a quadtree's distinct squares, one per line, with children before their parents.

use std::io::{self, Write};

use quadrille_core::Result;
use quadrille_core::grid::{low_bits, set_bits};
use rustc_hash::FxHashMap;

use super::metadata::{Metadata, write_comments};
use super::source::Span;
use crate::cells::{Bitmap, FoldNode, MAX_LEVEL, Quad, Subtree, TILE_LEVEL, state_in};
use crate::{Cells, Memory, Pattern, Rule};

/// With two states, a leaf is 8 by 8 cells, drawn with `.` and `*`. With more, a leaf is 2 by 2 and lists its states.
const DRAWN_LEVEL: u32 = 3;
/// The worst-case size of an entry in the writer's hash table, including outgrown tables that the allocator may keep.
const BYTES_PER_CACHED_LINE: u64 = 256;

/// One line of the tree. Lines count from 1, and 0 is an empty square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Square {
    /// A row in each byte.
    Drawn(u64),
    /// A level and four quarters, which are states at level 1 and line numbers above it.
    Split(u32, [u32; 4]),
}

impl Square {
    fn level(self) -> u32 {
        match self {
            Self::Drawn(_) => DRAWN_LEVEL,
            Self::Split(level, _) => level,
        }
    }
}

pub(super) fn read(header: Span, metadata: &mut Metadata) -> Result<Cells> {
    let (mut squares, mut subtrees) = (vec![Square::Drawn(0)], vec![None]);
    let (mut bytes, mut rule, mut last) = (0, metadata.widest_rule(), header);
    for line in header.beyond().lines().filter(|line| !line.is_empty()) {
        let square = match line.bytes()[0] {
            b'#' if line.after("#FRAME").is_some() => return Err(line.error("timelines are not supported")),
            b'#' => {
                metadata.read(line)?;
                rule = metadata.widest_rule();
                continue;
            }
            b'.' | b'*' | b'$' => drawn(line)?,
            _ => split(line, &squares, &rule)?,
        };
        let subtree = match square {
            Square::Split(level, quarters) if level > TILE_LEVEL => {
                Quad::split(quarters.map(|at| subtrees[at as usize].clone()))
            }
            _ if square.level() == TILE_LEVEL => tile(&squares, square),
            _ => None,
        };
        let planes = if square.level() == TILE_LEVEL { rule.planes() } else { 0 };
        bytes += size_of::<(Square, Subtree)>() + Quad::BYTES + planes * size_of::<Bitmap>();
        metadata.memory.check_fits(bytes, "the pattern").map_err(|error| line.locate(error))?;
        squares.push(square);
        subtrees.push(subtree);
        last = line;
    }
    let Some((&root, parts)) = squares[1..].split_last() else { return Ok(Cells::default()) };
    if parts.iter().any(|part| part.level() >= root.level()) {
        return Err(last.error("the last square is not the largest; is the file cut short?"));
    }
    if root.level() > TILE_LEVEL {
        return Ok(Cells::from_tree(subtrees.pop().flatten(), root.level()));
    }
    let half = 1 << (root.level() - 1);
    Cells::from_tree(Quad::split([None, None, None, tile(&squares, root)]), TILE_LEVEL + 1).moved(
        -half,
        -half,
        metadata.memory,
    )
}

fn drawn(line: Span) -> Result<Square> {
    let (mut rows, mut x, mut y) = (0, 0, 0);
    for (at, &byte) in line.bytes().iter().enumerate() {
        let here = line.skip(at);
        match byte {
            b'$' => (x, y) = (0, (y + 1).min(8)),
            b'.' | b'*' if x < 8 && y < 8 => (rows, x) = (rows | u64::from(byte == b'*') << (y * 8 + x), x + 1),
            b'.' | b'*' => return Err(here.error("this cell is outside its square of 8 by 8")),
            _ => return Err(here.error(format!("{} is not \".\", \"*\" or \"$\"", here.first_char_quoted()))),
        }
    }
    Ok(Square::Drawn(rows))
}

fn split(line: Span, squares: &[Square], rule: &Rule) -> Result<Square> {
    let [level, a, b, c, d] = line.words(b"").take(6).collect::<Vec<_>>()[..] else {
        return Err(line.error("a square is five numbers: its level and its four quarters"));
    };
    let level @ 1..=MAX_LEVEL = level.number("a level")? else {
        return Err(line.error(format!("a square's level is from 1 to {MAX_LEVEL}")));
    };
    let quarter = |word: Span| {
        let number: u32 = word.number("a square's number")?;
        Err(word.error(match squares.get(number as usize).map(|square| square.level()) {
            _ if number == 0 || (level == 1 && number <= rule.last_state().into()) => return Ok(number),
            _ if level == 1 => {
                format!("a cell is in state {number}, but the last state of {rule} is {}", rule.last_state())
            }
            Some(inner) if inner + 1 == level => return Ok(number),
            Some(inner) => format!("square {number} is of level {inner}, so it is no quarter of one of level {level}"),
            None => format!("square {number} has not been given yet"),
        }))
    };
    Ok(Square::Split(level, [quarter(a)?, quarter(b)?, quarter(c)?, quarter(d)?]))
}

/// Returns a tile that has the square in its top left corner.
fn tile(squares: &[Square], square: Square) -> Subtree {
    fn paint(squares: &[Square], square: Square, x: usize, y: usize, planes: &mut Vec<Bitmap>) {
        let mut set = |plane: usize, y: usize, bits: u64| {
            planes.reserve_exact((plane + 1).saturating_sub(planes.len()));
            planes.resize(planes.len().max(plane + 1), [0; _]);
            planes[plane][y] |= bits << x;
        };
        match square {
            Square::Drawn(rows) => (0..8).for_each(|row| set(0, y + row, rows >> (8 * row) & 0xFF)),
            Square::Split(1, states) => {
                for (at, state) in states.into_iter().enumerate() {
                    set_bits(state.into()).for_each(|plane| set(plane as usize, y + at / 2, 1 << (at % 2)));
                }
            }
            Square::Split(level, quarters) => {
                for (at, quarter) in quarters.into_iter().enumerate().filter(|(_, quarter)| *quarter != 0) {
                    paint(
                        squares,
                        squares[quarter as usize],
                        x + ((at % 2) << (level - 1)),
                        y + ((at / 2) << (level - 1)),
                        planes,
                    );
                }
            }
        }
    }
    let mut planes = Vec::new();
    paint(squares, square, 0, 0, &mut planes);
    Quad::tile(planes)
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write, memory: Memory) -> io::Result<()> {
    writeln!(out, "[M2] (quadrille {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.rule.for_files())?;
    if pattern.generation.to_u64() != Some(0) {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    write_comments(pattern, out)?;
    let mut writer = Writer {
        out,
        written: 0,
        lines: FxHashMap::default(),
        max_cached_lines: (memory.bytes() / BYTES_PER_CACHED_LINE).try_into().unwrap_or(usize::MAX),
        has_two_states: pattern.rule.last_state() == 1,
    };
    let root = pattern.cells.try_fold(|part| match part {
        FoldNode::Tile(planes) => writer.part_of(planes, TILE_LEVEL, 0, 0),
        FoldNode::Split(level, quarters) => writer.line(Square::Split(level, quarters.map(|line| line.unwrap_or(0)))),
    });
    root.map(drop)
}

struct Writer<'a, W> {
    out: &'a mut W,
    written: u32,
    lines: FxHashMap<Square, u32>,
    /// `lines` is cleared when it grows beyond this. A square may then be written twice, which only makes the file
    /// longer.
    max_cached_lines: usize,
    has_two_states: bool,
}

impl<W: Write> Writer<'_, W> {
    fn part_of(&mut self, planes: &[Bitmap], level: u32, x: u32, y: usize) -> io::Result<u32> {
        let side = 1 << level;
        if planes.iter().flat_map(|plane| &plane[y..y + side]).all(|row| row >> x & low_bits(side as u64) == 0) {
            return Ok(0);
        }
        if level == DRAWN_LEVEL && self.has_two_states {
            return self
                .line(Square::Drawn(u64::from_le_bytes(std::array::from_fn(|row| (planes[0][y + row] >> x) as u8))));
        }
        let mut quarters = [0; 4];
        for (at, quarter) in quarters.iter_mut().enumerate() {
            let (x, y) = (x + (at % 2 * side / 2) as u32, y + at / 2 * side / 2);
            *quarter = if level == 1 { state_in(planes, x, y).into() } else { self.part_of(planes, level - 1, x, y)? };
        }
        self.line(Square::Split(level, quarters))
    }

    /// Returns the square's line number, and first writes the line if the square is new.
    fn line(&mut self, square: Square) -> io::Result<u32> {
        if self.lines.len() > self.max_cached_lines {
            self.lines.clear();
        }
        let next = self.written.checked_add(1).ok_or(io::ErrorKind::FileTooLarge)?;
        let line = *self.lines.entry(square).or_insert(next);
        self.written = self.written.max(line);
        match square {
            _ if line != next => {}
            Square::Split(level, [a, b, c, d]) => writeln!(self.out, "{level} {a} {b} {c} {d}")?,
            Square::Drawn(rows) => {
                let cells =
                    |row: u8| (0..8 - row.leading_zeros()).map(move |x| b".*"[usize::from(row >> x & 1)]).chain([b'$']);
                let used = 8 - rows.leading_zeros() as usize / 8;
                let text: Vec<u8> = rows.to_le_bytes().into_iter().take(used).flat_map(cells).chain([b'\n']).collect();
                self.out.write_all(&text)?;
            }
        }
        Ok(line)
    }
}
