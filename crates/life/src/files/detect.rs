//! Detects a file's format from its content.

#![doc(hidden)]

use quadrille_core::{Result, refuse};

use super::source::Span;

/// How many lines of free text are searched for a header.
const MAX_TITLE_LINES: usize = 100;
/// How much of each line is examined.
const MAX_SNIFF_BYTES: usize = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Rle,
    Macrocell,
    Plain,
    Life105,
    Life106,
    MCell,
    Apgcode,
}

pub(super) fn is_rle_header(line: Span) -> bool {
    line.after("x").or(line.after("y")).is_some_and(|rest| rest.after("=").is_some())
}

/// Finds an RLE header that has other text in front of it, such as a forum's `[code]` tag.
fn embedded_header(line: Span) -> Option<Span> {
    let bytes = line.take(MAX_SNIFF_BYTES).bytes();
    let is_size = |rest: &Span| {
        rest.skip(1).trimmed().after("=").is_some_and(|size| size.bytes().first().is_some_and(u8::is_ascii_digit))
    };
    let starts = (1..bytes.len()).filter(|&at| bytes[at].eq_ignore_ascii_case(&b'x'));
    starts.map(|at| line.skip(at)).find(is_size)
}

/// A row of cells drawn with `#` and dots does not count as a comment, so that it is refused instead of dropped.
pub(super) fn is_comment(line: Span) -> bool {
    let bytes = line.bytes();
    let is_row = || bytes.contains(&b'.') && bytes.iter().all(|byte| b"#.".contains(byte));
    matches!(bytes.first(), Some(b'#' | b'!')) && !is_row()
}

/// Returns the coordinates on a `#P` line, which positions a block of Life 1.05.
pub(super) fn block_position(line: Span) -> Option<Span> {
    line.after("#P").filter(|position| !position.bytes().first().is_some_and(u8::is_ascii_alphabetic))
}

pub fn is_apgcode(text: &[u8]) -> bool {
    let text = text.to_ascii_lowercase();
    let [b'x', b's' | b'p' | b'q', rest @ ..] = &text[..] else { return false };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && rest.get(digits) == Some(&b'_') && !rest.contains(&b'.')
}

/// Returns the format and the line at which it starts. Everything before that line is comments.
pub(super) fn detect(file: Span) -> Result<(Kind, Span)> {
    let (mut guess, mut titles, mut is_under_title) = (None, 0, false);
    for line in file.lines() {
        let follows_title = std::mem::take(&mut is_under_title);
        if let Some(kind) = header(line) {
            return Ok((kind, line));
        }
        if line.is_empty() || is_comment(line) {
            continue;
        }
        if let Some(header) = embedded_header(line) {
            return Ok((Kind::Rle, header));
        }
        let underlines =
            follows_title && line.bytes().iter().all(|&byte| byte == b'*') && !line.beyond().bytes().contains(&b'*');
        let kind = body(line).filter(|_| !underlines);
        (guess, titles, is_under_title) = (guess.or(kind.map(|kind| (kind, line))), titles + 1, kind.is_none());
        // A line that only looks like cells may be a title, so keep looking for a header unless it is clearly RLE.
        if titles > MAX_TITLE_LINES || (kind == Some(Kind::Rle) && line.bytes().contains(&b'$')) {
            break;
        }
    }
    match (guess, file.lines().find(|line| !line.is_empty() && !is_comment(*line))) {
        (Some((Kind::Plain, row)), _) if file.lines().any(|line| block_position(line).is_some()) => {
            let first = row.before().lines().find(|line| block_position(*line).is_some());
            Ok((Kind::Life105, first.unwrap_or(row).take(0)))
        }
        (Some(guess), _) => Ok(guess),
        (None, Some(line)) => {
            Err(line.error("this is not RLE, macrocell, plain text, Life 1.05 or 1.06, or an apgcode"))
        }
        (None, None) => refuse!("there is no pattern in it"),
    }
}

fn header(line: Span) -> Option<Kind> {
    match line.after("#Life").map(Span::bytes) {
        Some([b'1', b'.', b'0', b'6', ..]) => Some(Kind::Life106),
        Some([b'1', b'.', b'0', b'5', ..]) => Some(Kind::Life105),
        _ if line.after("[M2]").is_some() => Some(Kind::Macrocell),
        _ if line.after("#MCell").is_some() => Some(Kind::MCell),
        _ => is_rle_header(line).then_some(Kind::Rle),
    }
}

/// Guesses the format from a line of cells. A damaged line still counts, so that it is refused and not taken for a
/// title.
fn body(line: Span) -> Option<Kind> {
    let bytes = line.take(MAX_SNIFF_BYTES).bytes();
    let mostly = |letters: &[u8]| 2 * bytes.iter().filter(|byte| letters.contains(byte)).count() > bytes.len();
    let only = |is_fit: fn(&u8) -> bool| bytes.iter().all(is_fit);
    let text = line.take(MAX_SNIFF_BYTES).text();
    let ends_runs = bytes.contains(&b'$') || bytes.contains(&b'!');
    let runs = &bytes[..bytes.iter().position(|&byte| byte == b'!').unwrap_or(bytes.len())];
    let is_run = |byte: &u8| matches!(byte, b'0'..=b'9' | b'b' | b'o'..=b'y' | b'A'..=b'X' | b'.' | b'$' | b' ');
    let is_simple_run = |byte: &u8| matches!(byte, b'0'..=b'9' | b'b' | b'o');
    if is_apgcode(bytes) {
        Some(Kind::Apgcode)
    } else if could_be_coordinates(&text) {
        Some(Kind::Life106)
    } else if (ends_runs && (runs.iter().all(is_run) || mostly(b"0123456789bo$!")))
        || (only(is_simple_run) && !only(u8::is_ascii_digit) && !only(|&byte| byte == b'o'))
    {
        Some(Kind::Rle)
    } else if bytes[0] == b'.' || could_be_row(&text) {
        Some(Kind::Plain)
    } else {
        // This may be multi-state RLE whose first row continues on the next line.
        let is_counted = bytes.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_uppercase());
        (is_counted && bytes.iter().all(is_run) && !bytes.contains(&b' ')).then_some(Kind::Rle)
    }
}

/// Whether the line is two or three numbers, with any of the usual separators and signs.
fn could_be_coordinates(line: &str) -> bool {
    let words = line.split([' ', '\t', ',', ';', '(', ')']).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.trim_start_matches(['-', '+', '−', '–']).parse::<u64>().is_ok();
    (2..=3).contains(&words.clone().count()) && words.clone().all(is_number)
}

/// Whether the line is mostly cells, or only cells and separators. Letters of other alphabets that look like cells
/// count as cells.
fn could_be_row(line: &str) -> bool {
    const LIVE: &str = "Oo*X";
    const LIKE_LIVE: &str = "x@#ОоΟοХх■█●•";
    let is_live = |mark| LIVE.contains(mark) || LIKE_LIVE.contains(mark);
    let is_between = |mark: char| mark.is_whitespace() || mark.is_ascii_digit() || ".,_-|·□○░".contains(mark);
    2 * line.chars().filter(|&mark| mark == '.' || LIVE.contains(mark)).count() > line.chars().count()
        || (line.contains(is_live) && line.chars().all(|mark| is_live(mark) || is_between(mark)))
        || line.chars().all(|mark| "01.".contains(mark))
}
