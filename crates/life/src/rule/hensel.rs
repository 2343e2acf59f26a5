//! Hensel notation for isotropic non-totalistic rules, such as `B2-a/S12`. A letter names an arrangement of neighbours.

use quadrille_core::{Result, refuse};

use super::table::{CENTRE, SQUARES, TransitionTable};

const RING: u16 = 0o757;

/// An example square for each letter, for up to four live neighbours. With more, the letter describes the dead ones.
#[rustfmt::skip]
const SHAPES: [&[(char, u16)]; 5] = [
    &[(' ', 0)],
    &[('c', 0o001), ('e', 0o002)],
    &[('a', 0o003), ('c', 0o005), ('e', 0o012), ('i', 0o050), ('k', 0o014), ('n', 0o104)],
    &[
        ('a', 0o013), ('c', 0o105), ('e', 0o052), ('i', 0o007), ('j', 0o016),
        ('k', 0o142), ('n', 0o015), ('q', 0o106), ('r', 0o051), ('y', 0o141),
    ],
    &[
        ('a', 0o017), ('c', 0o505), ('e', 0o252), ('i', 0o055), ('j', 0o152), ('k', 0o143), ('n', 0o107),
        ('q', 0o146), ('r', 0o053), ('t', 0o151), ('w', 0o116), ('y', 0o145), ('z', 0o154),
    ],
];

fn shapes(count: usize) -> impl Iterator<Item = (char, u16)> {
    SHAPES[count.min(8 - count)].iter().map(move |&(letter, ring)| (letter, if count > 4 { RING ^ ring } else { ring }))
}

/// Returns a square's eight rotations and reflections.
fn orientations(square: u16) -> [u16; 8] {
    let flipped = |s: u16| (s & 0o007) << 6 | s & 0o070 | s >> 6;
    let transposed = |s: u16| (0..9).fold(0, |all, bit| all | (s >> bit & 1) << (bit % 3 * 3 + bit / 3));
    let mut last = square;
    std::array::from_fn(|turn| {
        last = if turn % 2 == 0 { flipped(last) } else { transposed(last) };
        last
    })
}

/// Reads the birth or survival half of a rule, such as `2-a34k`, and marks each ring of neighbours that it includes.
pub(super) fn read(half: &str) -> Result<[bool; SQUARES as usize]> {
    let mut rings = [false; SQUARES as usize];
    let mut rest = half;
    while let Some(digit) = rest.chars().next() {
        let Some(count) = digit.to_digit(9) else { refuse!("{digit:?} is not a count of neighbours, from 0 to 8") };
        let end = rest[1..].find(|next: char| next.is_ascii_digit()).map_or(rest.len(), |end| end + 1);
        let named = &rest[1..end];
        let (letters, excluded) = named.strip_prefix('-').map_or((named, named.is_empty()), |letters| (letters, true));
        let is_known = |letter| shapes(count as usize).any(|shape| shape.0 == letter);
        if let Some(letter) = letters.chars().find(|&letter| !is_known(letter)) {
            refuse!("{count} neighbours have no arrangement {letter:?}");
        }
        for (_, ring) in shapes(count as usize).filter(|(letter, _)| letters.contains(*letter) != excluded) {
            orientations(ring).into_iter().for_each(|ring| rings[usize::from(ring)] = true);
        }
        rest = &rest[end..];
    }
    Ok(rings)
}

/// Returns the birth and survival halves in their shortest form, or `None` if the rule is not isotropic.
pub(super) fn write(table: &TransitionTable) -> Option<[String; 2]> {
    let is_symmetric = |square| orientations(square).iter().all(|&turned| table.lives(turned) == table.lives(square));
    let term = |centre: u16, count: usize| {
        let letters = |lives| -> String {
            shapes(count).filter(|(_, ring)| table.lives(ring | centre) == lives).map(|shape| shape.0).collect()
        };
        match (letters(true), letters(false)) {
            (with, _) if with.is_empty() => String::new(),
            (_, without) if without.is_empty() => count.to_string(),
            (with, without) if without.len() + 1 < with.len() => format!("{count}-{without}"),
            (with, _) => format!("{count}{with}"),
        }
    };
    (0..SQUARES).all(is_symmetric).then(|| [0, CENTRE].map(|centre| (0..=8).map(|count| term(centre, count)).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ring_has_exactly_one_letter() {
        for ring in (0..SQUARES).filter(|square| square & CENTRE == 0) {
            let letters = shapes(ring.count_ones() as usize).filter(|shape| orientations(shape.1).contains(&ring));
            assert_eq!(letters.count(), 1, "{ring:o}");
        }
    }
}
