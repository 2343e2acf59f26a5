//! Random rules and patterns for the property tests.

use std::collections::BTreeMap;

use base64::Engine;
use quadrille_core::game::{Random, Rng};
use quadrille_core::grid::set_bits;

use super::cells::{TILE, occupied, state_in};
use super::{Cells, Rect, Rule};

/// The cells that are not in state 0.
pub(super) type States = BTreeMap<(i64, i64), u8>;

pub(super) fn states(cells: &Cells) -> States {
    let mut states = States::new();
    for (square, planes) in cells.tiles() {
        for row in 0..TILE as usize {
            let cell = |column| ((square.x + i64::from(column), square.y + row as i64), state_in(planes, column, row));
            states.extend(set_bits(occupied(planes, row)).map(cell));
        }
    }
    states
}

pub(super) fn cells(states: &States) -> Cells {
    Cells::from_states(states.iter().map(|(&(x, y), &state)| (x, y, state))).unwrap()
}

pub(super) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len())]
}

/// A random rule string of any family and neighbourhood, without a surface.
pub(super) fn rule_text(rng: &mut Rng) -> String {
    let family = rng.below(10);
    let first_birth = usize::from(family > 4 || rng.below(2) == 0);
    let counts = |rng: &mut Rng, from: usize, to: usize, between: &str| {
        (from..=to).filter(|_| rng.below(5) < 2).map(|count| count.to_string()).collect::<Vec<_>>().join(between)
    };
    let counted = |rng: &mut Rng, max_neighbours, suffix| {
        format!("B{}/S{}{suffix}", counts(rng, first_birth, max_neighbours, ""), counts(rng, 0, max_neighbours, ""))
    };
    let base = match rng.below(10) {
        0..3 => pick(rng, &["B3/S23", "B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B2-a/S12", "B3-kq4j/S2-n36c"])
            .to_owned(),
        3..6 => counted(rng, 8, ""),
        6 | 7 => {
            let (max_neighbours, suffix) = pick(rng, &[(4, "V"), (4, "X"), (6, "H")]);
            counted(rng, max_neighbours, suffix)
        }
        _ => {
            let mut bytes: Vec<u8> = (0..pick(rng, &[64, 64, 16, 4])).map(|_| rng.bits() as u8).collect();
            bytes[0] &= 0xFF >> first_birth;
            format!("MAP{}", base64::engine::general_purpose::STANDARD_NO_PAD.encode(bytes))
        }
    };
    match family {
        0..5 => base,
        5 | 6 => format!("{base}/{}", pick(rng, &[3, 3, 4, 5, 8, 9, 26, 256])),
        7 => format!("{base}/{}{}", pick(rng, &["Lifespan", "Ages"]), pick(rng, &[1, 2, 3, 4, 7, 8, 255])),
        8 => format!("{base}History"),
        _ => format!("B{}/S{}/Layers", counts(rng, 1, 17, ","), counts(rng, 0, 17, ",")),
    }
}

/// A random rule on a random surface, whose sides are near the sizes of words, vectors and tiles.
pub(super) fn rule(rng: &mut Rng) -> Rule {
    let sides = [1, 2, 3, 4, 5, 7, 16, 23, 24, 25, 27, 28, 33, 48, 50, 63, 64, 65];
    let (short, long) = (pick(rng, &sides), pick(rng, &[70, 127, 128, 129, 255, 256, 257, 511, 512, 513, 700]));
    let (width, height) = match rng.below(4) {
        0 => (long, short.min(28)),
        1 => (short.min(28), long),
        _ => (short, pick(rng, &sides)),
    };
    let surface = match pick(rng, &["", "T", "P"]) {
        "" => String::new(),
        letter => format!(":{letter}{width},{height}"),
    };
    format!("{}{surface}", rule_text(rng)).parse().unwrap()
}

/// A soup over the whole surface, or else a few clumps.
pub(super) fn pattern(rng: &mut Rng, rule: &Rule) -> States {
    let clump = |rng: &mut Rng| {
        Rect::centred(1 + rng.below(30) as u64, 1 + rng.below(30) as u64)
            .moved(rng.below(70) as i64 - 35, rng.below(70) as i64 - 35)
    };
    let rects: Vec<Rect> = match rule.surface.rect() {
        Some(surface) if rng.below(3) > 0 => vec![surface],
        surface => {
            (0..3).map(|_| clump(rng)).map(|rect| surface.map_or(rect, |surface| rect.overlap(surface))).collect()
        }
    };
    let cells = rects
        .into_iter()
        .flat_map(|rect| (rect.y..rect.bottom()).flat_map(move |y| (rect.x..rect.right()).map(move |x| (x, y))));
    let state = |rng: &mut Rng| match rng.below(20) {
        0..12 => None,
        12..18 => Some(1),
        _ => Some(1 + rng.below(rule.last_state().into()) as u8),
    };
    cells.filter_map(|cell| Some((cell, state(rng)?))).collect()
}
