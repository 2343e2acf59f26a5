//! Reading RLE: runs of cells, row by row.

use quadrille_core::search::vectorised;
use quadrille_core::{Error, Result};

use super::detect::is_rle_header;
use super::metadata::Metadata;
use super::short_runs::Runs;
use super::source::Span;
use crate::cells::CellsBuilder;
use crate::rect::MAX_COORDINATE;
use crate::{Cells, Rule};

/// Limits a run of live cells, so that a few bytes of input cannot demand gigabytes of memory.
pub(super) const MAX_LIVE_RUN: u64 = 1 << 24;
/// States are written A to X, and then with p to y in front.
pub(super) const LETTERS: u8 = 24;

pub(super) fn read(first_line: Span, metadata: &mut Metadata) -> Result<Cells> {
    let (mut size, mut body) = (None, first_line.onwards());
    if is_rle_header(first_line) {
        (size, body) = (Some(header(first_line, metadata)?), first_line.beyond());
    }
    for line in body.lines().take_while(|line| line.is_empty() || line.after("#").is_some()) {
        body = line.beyond();
        metadata.read_all(line)?;
    }
    let corner = size.filter(|&size| size != (0, 0)).map(|(width, height)| metadata.corner(width, height));
    let (x, y) = corner.unwrap_or((0, 0));
    let rule = metadata.widest_rule();
    let mut decoder = Decoder { builder: CellsBuilder::new(metadata.memory), left: x, x, y };
    let end = decoder.decode(body, &rule, metadata)?;
    // The `!` is optional, so a file without one is whole if it reaches its last row.
    let rows = decoder.y.abs_diff(y) + u64::from(decoder.x != x);
    if let Some((_, height)) = size.filter(|&(_, height)| end.is_empty() && rows < height) {
        let cause = format!("the file is cut short: it has no \"!\", and stops after {rows} of its {height} rows");
        return Err(end.error(cause));
    }
    for line in end.skip(1).lines().filter(|line| !line.is_empty()) {
        // Text after the pattern is kept as comments, and never read as a rule or a position.
        metadata.comment("", line.after("#C").filter(|_| line.after("#CXRLE").is_none()).unwrap_or(line))?;
    }
    let cells = decoder.builder.finish()?;
    if corner.is_some() { Ok(cells) } else { metadata.move_into_position(cells) }
}

/// Reads `x = 3, y = 3, rule = B3/S23`, and returns the size.
fn header(line: Span, metadata: &mut Metadata) -> Result<(u64, u64)> {
    let rule_at = line.bytes().windows(4).position(|word| word.eq_ignore_ascii_case(b"rule"));
    if let Some(rule) = rule_at.map(|at| line.skip(at + 4).trimmed()).map(|rest| rest.after("=").unwrap_or(rest))
        && let Some(last) = rule.bytes().iter().rposition(|byte| !b",; ".contains(byte))
    {
        metadata.set_rule(rule.take(last + 1))?;
    }
    let (mut size, mut words) = ([0; 2], line.take(rule_at.unwrap_or(usize::MAX / 2)).words(b",;="));
    while let Some(key) = words.next() {
        let (axis, value) = match (key.bytes(), words.next()) {
            (b"x" | b"X", Some(value)) => (0, value),
            (b"y" | b"Y", Some(value)) => (1, value),
            _ => return Err(key.error("a header is like x = 3, y = 3, rule = B3/S23, on a line of its own")),
        };
        // The size is used only to centre the pattern and to notice a truncated file, so an absurd one is clamped.
        size[axis] = value.number::<i128>("a size")?.clamp(0, MAX_COORDINATE.into()) as u64;
    }
    Ok((size[0], size[1]))
}

struct Decoder {
    builder: CellsBuilder,
    left: i64,
    x: i64,
    y: i64,
}

impl Decoder {
    /// Draws the runs, and returns the rest of the file from the `!`, which is empty if there is none.
    fn decode<'a>(&mut self, body: Span<'a>, rule: &Rule, metadata: &mut Metadata) -> Result<Span<'a>> {
        let (bytes, mut at, mut count) = (body.bytes(), 0, 0u64);
        let (last_state, mut is_in_capitals) = (rule.last_state(), None);
        loop {
            if count == 0 && last_state == 1 {
                let taken;
                (taken, count) = self.short_runs(&bytes[at..]).map_err(|error| body.skip(at).locate(error))?;
                at += taken;
            }
            let here = body.skip(at);
            let (state, length) = match bytes[at..] {
                [] | [b'!', ..] if count > 0 => {
                    return Err(here.error("a count has no cells after it; is the file cut short?"));
                }
                [] | [b'!', ..] => return Ok(here),
                [digit @ b'0'..=b'9', ..] => {
                    count = count.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
                    if count > MAX_COORDINATE as u64 {
                        return Err(here.error("a count's limit is 2^61"));
                    }
                    (None, 1)
                }
                [b' ' | b'\t' | b'\n' | b'\r', ..] => (None, 1),
                [0xC2, 0xA0, ..] => (None, 2),
                [b'#', ..]
                    if bytes[..at]
                        .iter()
                        .rfind(|byte| !b" \t".contains(byte))
                        .is_some_and(|byte| b"\n\r".contains(byte)) =>
                {
                    let line = here.lines().next().unwrap_or(here);
                    metadata.comment("", line.after("#C").unwrap_or(line.skip(1).trimmed()))?;
                    (None, line.bytes().len())
                }
                [b'$', ..] => {
                    (self.x, self.y) = (self.left, self.y.saturating_add_unsigned(std::mem::take(&mut count).max(1)));
                    (None, 1)
                }
                [b'b' | b'.', ..] => (Some(0), 1),
                [letter @ (b'B' | b'O'), ..]
                    if last_state == 1 && *is_in_capitals.get_or_insert_with(|| in_capitals(bytes)) =>
                {
                    (Some(u32::from(letter == b'O')), 1)
                }
                [letter @ b'A'..=b'X', ..] => (Some(u32::from(letter - b'A') + 1), 1),
                [b'p'..=b'y', ..] if let Some((state, length)) = high_state(&bytes[at..]) => (Some(state), length),
                [b'x', ..] if is_rle_header(here) => {
                    return Err(here.error("a second header comes before the first pattern's \"!\""));
                }
                // Old files mark some live cells with other letters.
                [b'o' | b'x' | b'y' | b'z', ..] => (Some(1), 1),
                _ => {
                    return Err(
                        here.error(format!("{} is not a count, a cell, \"$\" or \"!\"", here.first_char_quoted()))
                    );
                }
            };
            if let Some(state) = state {
                self.run(std::mem::take(&mut count).max(1), state, rule).map_err(|error| here.locate(error))?;
            }
            at += length;
        }
    }

    fn run(&mut self, length: u64, state: u32, rule: &Rule) -> Result<()> {
        if state > rule.last_state().into() {
            return Err(Error::input(format!(
                "a cell is in state {state}, but the last state of {rule} is {}",
                rule.last_state()
            )));
        }
        if state > 0 && length > MAX_LIVE_RUN {
            return Err(Error::input(format!("the limit is {MAX_LIVE_RUN} live cells in a run")));
        }
        self.builder.run(self.x, self.y, length, state as u8)?;
        self.x = self.x.saturating_add_unsigned(length);
        Ok(())
    }

    /// Draws some of the short runs at the start of `bytes`. Returns how many bytes it read, and any count that they
    /// end in.
    fn short_runs(&mut self, bytes: &[u8]) -> Result<(usize, u64)> {
        let runs = vectorised(
            #[inline(always)]
            || Runs::read(bytes),
        );
        for (before, word) in runs.words() {
            self.builder.draw(self.x.saturating_add_unsigned(before), self.y, 0, word)?;
        }
        self.x = self.x.saturating_add_unsigned(runs.cells);
        Ok((runs.bytes, runs.count))
    }
}

/// Whether this is two-state RLE that was converted to capitals, as opposed to multi-state RLE.
fn in_capitals(body: &[u8]) -> bool {
    let runs = body.split(|&byte| byte == b'!').next().unwrap_or(body);
    runs.contains(&b'O') && !runs.iter().any(|byte| b"Ao.".contains(byte))
}

/// Reads a two-letter state, which may have a line break in it. Returns the state and its length in bytes.
fn high_state(bytes: &[u8]) -> Option<(u32, usize)> {
    let at = 1 + bytes[1..].iter().position(|byte| !byte.is_ascii_whitespace())?;
    let low = bytes[at].checked_sub(b'A').filter(|&low| low < LETTERS)?;
    Some((u32::from(bytes[0] - b'o') * u32::from(LETTERS) + u32::from(low) + 1, at + 1))
}
