//! MAP rules, which spell out the whole transition table in base 64.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use quadrille_core::{Result, refuse};

use super::table::{CENTRE, Neighbourhood, SQUARES, TransitionTable};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
const LENGTHS: [(usize, Neighbourhood); 3] =
    [(86, Neighbourhood::All), (22, Neighbourhood::Hexagonal), (6, Neighbourhood::Adjacent)];

/// The index of a square's bit in the map, which leaves out the cells that are not neighbours.
fn bit_index(square: u16, neighbourhood: Neighbourhood) -> usize {
    let read = (0..9).rev().filter(|bit| (neighbourhood.mask() | CENTRE) >> bit & 1 == 1);
    read.fold(0, |bit_index, bit| bit_index << 1 | usize::from(square >> bit & 1))
}

/// Reads what follows `MAP`, and also returns any suffix after a slash. Since a slash is a digit of base 64 too, the
/// text is first tried as a whole.
pub(super) fn read(text: &str) -> Result<(TransitionTable, Neighbourhood, Option<&str>)> {
    let fitted = |digits: &str| {
        let digits = digits.trim_end_matches('=');
        let (_, neighbourhood) = LENGTHS.into_iter().find(|(length, _)| *length == digits.len())?;
        Some((BASE64.decode(digits).ok()?, neighbourhood))
    };
    let with_states = || text.rsplit_once('/').and_then(|(digits, states)| Some((fitted(digits)?, Some(states))));
    let Some(((bytes, neighbourhood), states)) = fitted(text).map(|map| (map, None)).or_else(with_states) else {
        refuse!("a MAP rule has 86, 22 or 6 digits of base 64");
    };
    let bit = |bit_index: usize| bytes[bit_index / 8] << (bit_index % 8) & 0x80 != 0;
    Ok((TransitionTable::new(|square| bit(bit_index(square, neighbourhood))), neighbourhood, states))
}

pub(super) fn write(table: &TransitionTable, neighbourhood: Neighbourhood) -> String {
    let mut bytes = vec![0; (2 << neighbourhood.size()) / 8];
    for bit_index in (0..SQUARES).filter(|&square| table.lives(square)).map(|square| bit_index(square, neighbourhood)) {
        bytes[bit_index / 8] |= 0x80 >> (bit_index % 8);
    }
    format!("MAP{}", BASE64.encode(bytes))
}
