//! The original program's saves: `3:SIZE:2:4:1:BOARD:CHECK`.
//!
//! Each digit of the board is 3 × owner + colour. The check digit is the sum of all the digits
//! before it, modulo 10. Every known save has 3, 2, 4 and 1 in the other fields and is a classic
//! game with Black about to control. What other values mean is unknown, so they are refused.

use quadrille_core::game::Record;
use quadrille_core::grid::Surface;
use quadrille_core::text::{QUOTES, quoted};
use quadrille_core::{Error, Result, refuse};

use super::colour::Colour;
use super::engine::{Engine, State};
use super::order::Step;
use super::setup::NAME;
use super::shape::{MAX_SIZE, MIN_SIZE, Shape};

const FIELDS: usize = 7;
/// The header fields that have only one known value: each field's number, from 1, and that value.
const FIXED_FIELDS: [(usize, &str); 4] = [(1, "3"), (3, "2"), (4, "4"), (5, "1")];
/// The header's end, which no other text is likely to have.
const SIGNATURE: &str = ":2:4:1:";
/// Text with no signature, and fewer digits in a row than this, is not even a damaged save.
const MIN_BOARD_DIGITS: usize = 5;

/// Reads a save as a game that starts from it, or returns `None` if `text` is nothing like one.
pub(super) fn read(text: &str) -> Option<Result<Record>> {
    // Mail wraps and quotes a long line, so neither white space nor quotes mark a save's end.
    let text: String = text.chars().filter(|mark| !mark.is_whitespace() && !QUOTES.contains(mark)).collect();
    let fields = find_fields(&text)?;
    let read = match text.matches(SIGNATURE).count() {
        0 | 1 => read_fields(&fields),
        saves => Err(Error::input(format!("there are {saves} saves here; load one at a time"))),
    };
    Some(read.map_err(|error| error.at("Sparklies save")))
}

/// The save's fields, without any words around it.
fn find_fields(text: &str) -> Option<Vec<&str>> {
    let is_digit = |mark: char| mark.is_ascii_digit();
    let longest_run = |field: &str| field.split(|mark| !is_digit(mark)).map(str::len).max().unwrap_or(0);
    let all: Vec<&str> = text.split(':').collect();
    let board = match text.split_once(SIGNATURE) {
        Some((before, _)) => before.matches(':').count() + SIGNATURE.matches(':').count(),
        // The header is damaged, so take the field with the most digits in a row.
        None => {
            all.iter().map(|field| longest_run(field)).zip(0..).max().filter(|(run, _)| *run >= MIN_BOARD_DIGITS)?.1
        }
    };
    let mut fields = all[board.saturating_sub(FIELDS - 2)..all.len().min(board + 2)].to_vec();
    // The first field and the check digit are one character each, and the rest of them is other text.
    if board > 0 {
        fields[0] = &fields[0][fields[0].char_indices().last().map_or(0, |(at, _)| at)..];
    }
    if let Some(check) = all.get(board + 1) {
        *fields.last_mut()? = &check[..check.chars().next().map_or(0, char::len_utf8)];
    }
    let numbers = fields.iter().filter(|field| field.starts_with(is_digit)).count();
    (numbers > 2).then_some(fields)
}

fn read_fields(fields: &[&str]) -> Result<Record> {
    let &[_, size, _, _, _, cells, check] = fields else {
        refuse!("it has {} fields, but must have {FIELDS}, as in 3:9:2:4:1:BOARD:CHECK", fields.len());
    };
    for (number, known) in FIXED_FIELDS {
        if fields[number - 1] != known {
            refuse!(
                "header field {number} is {}, and only {known} has a known meaning there",
                quoted(fields[number - 1])
            );
        }
    }
    let Some(side) = size.parse().ok().filter(|side| (MIN_SIZE..=MAX_SIZE).contains(side)) else {
        refuse!("header field 2, the size, is {}, but must be from {MIN_SIZE} to {MAX_SIZE}", quoted(size));
    };
    let digits = Shape::new(Surface::Flat, side)
        .read_each(cells, "a digit from 0 to 8", |mark| mark.to_digit(9))
        .map_err(|error| error.at("the board (field 6)"))?;
    let sum = check_digit(&fields[..FIELDS - 1].concat());
    if check != sum.to_string() {
        refuse!(
            "the check digit (field 7) is {}, but the digits before it give {sum}; one was miscopied",
            quoted(check)
        );
    }
    let colours = digits.iter().map(|digit| Colour::ALL[*digit as usize % 3].letter()).collect();
    let owners = digits.iter().map(|digit| (digit / 3).to_string()).collect();
    Ok(Record::new(NAME).with([("size", side.to_string()), ("colours", colours), ("owners", owners)]))
}

/// The format cannot say the variant, who is to move or what is active, so it holds only some positions.
pub(super) fn write<const N: usize>(engine: &Engine<N>, state: &State<N>) -> Option<String> {
    let board = &engine.shape.board;
    let is_classic =
        engine.shape.surface == Surface::Flat && engine.players == 2 && (state.is_plain || state.field.free.is_empty());
    if !is_classic || !matches!((state.step, state.mover), (Step::Control, 0) | (Step::Over, _)) {
        return None;
    }
    let field = &state.field;
    let digit =
        |cell| Some((3 * field.owner(cell).map_or(0, |seat| seat + 1) + field.colour(cell)? as usize).to_string());
    let body = format!("3:{}:2:4:1:{}", board.width(), board.cells().map(digit).collect::<Option<String>>()?);
    Some(format!("{body}:{}", check_digit(&body)))
}

fn check_digit(text: &str) -> u32 {
    text.chars().filter_map(|mark| mark.to_digit(10)).sum::<u32>() % 10
}
