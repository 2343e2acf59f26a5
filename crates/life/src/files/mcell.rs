//! Reading MCell's files, in which Golly keeps its Generations patterns.

use quadrille_core::Result;

use super::metadata::Metadata;
use super::rle::{LETTERS, MAX_LIVE_RUN};
use super::source::Span;
use crate::Cells;
use crate::cells::CellsBuilder;

const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub(super) fn read(text: Span, metadata: &mut Metadata) -> Result<Cells> {
    let value = |key| text.lines().find_map(|line| line.after(key));
    // `#GOLLY` gives a rule in Golly's notation, whatever the game. As in Golly, the first rule in the file is used.
    let is_known = |game: Span| GAMES.iter().any(|name| game.after(name).is_some()) || value("#GOLLY").is_some();
    if let Some(game) = value("#GAME").filter(|&game| !is_known(game)) {
        return Err(game.error("of MCell's games, only Life, Generations and Larger than Life are supported"));
    }
    let rule = text.lines().find_map(|line| line.after("#GOLLY").or(line.after("#RULE")));
    rule.map_or(Ok(()), |rule| metadata.set_rule(rule))?;
    let board = value("#BOARD").filter(|board| board.bytes().iter().any(|byte| matches!(byte, b'1'..=b'9')));
    if let Some(board) = board {
        let wrap = value("#WRAP").map_or(Ok(0), |wrap| wrap.number::<u8>("0 or 1"))?;
        let surface =
            format!("{}{}", if wrap == 0 { 'P' } else { 'T' }, board.take(100).text().replace(['x', 'X'], ","));
        metadata.set_surface(&surface).map_err(|error| board.locate(error))?;
    }
    text.lines().filter_map(|line| line.after("#D")).try_for_each(|comment| metadata.comment("", comment))?;

    let (mut builder, last_state) = (CellsBuilder::new(metadata.memory), metadata.widest_rule().last_state());
    let (mut x, mut y, mut count, mut high) = (0i64, 0i64, 0u64, 0);
    for line in text.lines().filter_map(|line| line.after("#L")) {
        for (at, &byte) in line.bytes().iter().enumerate() {
            let (here, length) = (line.skip(at), count.max(1));
            match byte {
                b' ' | b'\t' => continue,
                b'0'..=b'9' => {
                    count = count * 10 + u64::from(byte - b'0');
                    if count > MAX_LIVE_RUN {
                        return Err(here.error(format!("a count's limit is {MAX_LIVE_RUN}")));
                    }
                    continue;
                }
                // States after X have a small letter in front.
                b'a'..=b'j' => {
                    high = (byte - b'a' + 1) * LETTERS;
                    continue;
                }
                b'$' => (x, y) = (0, y + length as i64),
                b'.' => x += length as i64,
                b'A'..=b'X' => {
                    // Under Life, a state is only a cell's age.
                    let state = if last_state == 1 { Some(1) } else { high.checked_add(byte - b'A' + 1) };
                    let state = state.filter(|&state| state <= last_state);
                    let state = state.ok_or_else(|| here.error(format!("the rule's last state is {last_state}")))?;
                    builder.run(x, y, length, state).map_err(|error| here.locate(error))?;
                    x += length as i64;
                }
                _ => return Err(here.error(format!("{} is not a count, a cell or \"$\"", here.first_char_quoted()))),
            }
            (count, high) = (0, 0);
        }
    }
    let cells = builder.finish()?;
    match (board.and(metadata.rule().surface.rect()), cells.bounds()?) {
        // MCell centres a pattern with the opposite rounding to RLE, which matters once the cells meet a wall.
        (Some(board), Some(bounds)) => {
            let margin = |outer: u64, inner: u64| (outer as i64 + 1 - inner as i64) / 2;
            let (dx, dy) = (margin(board.width, bounds.width), margin(board.height, bounds.height));
            let (dx, dy) = (dx.min(board.width as i64 - bounds.right()), dy.min(board.height as i64 - bounds.bottom()));
            cells.moved(board.x + dx, board.y + dy, metadata.memory)
        }
        _ => metadata.move_into_position(cells),
    }
}
