//! MAP rules: the whole table, in base 64.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use quadrille_core::{Result, refuse};

use super::table::{CENTRE, Neighbourhood, SQUARES, Table};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
const LENGTHS: [(usize, Neighbourhood); 3] =
    [(86, Neighbourhood::All), (22, Neighbourhood::Hexagonal), (6, Neighbourhood::Adjacent)];

/// A square's place in the map, which leaves out the cells that are not neighbours.
fn place(square: u16, neighbourhood: Neighbourhood) -> usize {
    let read = (0..9).rev().filter(|bit| (neighbourhood.mask() | CENTRE) >> bit & 1 == 1);
    read.fold(0, |place, bit| place << 1 | usize::from(square >> bit & 1))
}

/// Reads what follows `MAP`, and returns any number of states with it. A slash is a digit of base 64 too.
pub(super) fn read(text: &str) -> Result<(Table, Neighbourhood, Option<&str>)> {
    let fitted = |digits: &str| {
        let digits = digits.trim_end_matches('=');
        let (_, neighbourhood) = LENGTHS.into_iter().find(|(length, _)| *length == digits.len())?;
        Some((BASE64.decode(digits).ok()?, neighbourhood))
    };
    let with_states = || text.rsplit_once('/').and_then(|(digits, states)| Some((fitted(digits)?, Some(states))));
    let Some(((bytes, neighbourhood), states)) = fitted(text).map(|map| (map, None)).or_else(with_states) else {
        refuse!("a MAP rule has 86, 22 or 6 digits of base 64");
    };
    let bit = |place: usize| bytes[place / 8] << (place % 8) & 0x80 != 0;
    Ok((Table::new(|square| bit(place(square, neighbourhood))), neighbourhood, states))
}

pub(super) fn write(table: &Table, neighbourhood: Neighbourhood) -> String {
    let mut bytes = vec![0; (2 << neighbourhood.size()) / 8];
    for place in (0..SQUARES).filter(|&square| table.lives(square)).map(|square| place(square, neighbourhood)) {
        bytes[place / 8] |= 0x80 >> (place % 8);
    }
    format!("MAP{}", BASE64.encode(bytes))
}
