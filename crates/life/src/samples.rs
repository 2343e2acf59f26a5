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
    let family = rng.below(11);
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
        9 => format!("{base}Super"),
        _ => format!("B{}/S{}/Layers", counts(rng, 1, 17, ","), counts(rng, 0, 17, ",")),
    }
}

/// A random surface, whose sides are near the sizes of words, vectors and tiles.
pub(super) fn surface_text(rng: &mut Rng) -> String {
    let sides = [1, 2, 3, 4, 5, 7, 16, 23, 24, 25, 27, 28, 33, 48, 50, 63, 64, 65];
    let (short, long) = (pick(rng, &sides), pick(rng, &[70, 127, 128, 129, 255, 256, 257, 511, 512, 513, 700]));
    let (width, height) = match rng.below(4) {
        0 => (long, short.min(28)),
        1 => (short.min(28), long),
        _ => (short, pick(rng, &sides)),
    };
    let (shift, even) = (rng.below(9) as i64 - 4, width + width % 2);
    match rng.below(18) {
        0..4 => String::new(),
        4..8 => format!(":T{width},{height}"),
        8..11 => format!(":P{width},{height}"),
        11 => format!(":{}{short},0", pick(rng, &["T", "P"])),
        12 => format!(":{}0,{short}", pick(rng, &["T", "P"])),
        13 => [format!(":T{width}{shift:+},{height}"), format!(":T{width},{height}{shift:+}")][rng.below(2)].clone(),
        14 => [format!(":K{width}*,{height}"), format!(":K{width},{height}*")][rng.below(2)].clone(),
        15 => [format!(":K{even}*+1,{height}"), format!(":K{height},{even}*+1")][rng.below(2)].clone(),
        16 => format!(":C{width},{height}"),
        _ => format!(":S{short}"),
    }
}

pub(super) fn rule(rng: &mut Rng) -> Rule {
    format!("{}{}", rule_text(rng), surface_text(rng)).parse().unwrap()
}

/// A random Larger than Life rule, with counts near those of a soup.
pub(super) fn larger_rule(rng: &mut Rng) -> Rule {
    loop {
        let (range, states) = (pick(rng, &[1usize, 2, 2, 3, 4, 5, 8]), pick(rng, &[2, 2, 2, 3, 5]));
        let (area, grid) = ((2 * range + 1).pow(2), pick(rng, &["", "", "H", "L"]));
        let digits = |rng: &mut Rng, count| (0..count).map(|_| format!("{:x}", rng.below(16))).collect::<String>();
        let shape = match rng.below(20) {
            at @ 0..15 => "MNC2BD+X*#HA3LG"[at..=at].to_owned(),
            15 | 16 => format!("@{}{grid}", digits(rng, area / 4)),
            17 => format!("W{},{}{grid}", digits(rng, area), digits(rng, states)),
            twice => format!("W{}{grid}", digits(rng, area * (twice - 17))),
        };
        let probe: Rule = format!("R{range},C{states},S,B,N{shape}").parse().unwrap();
        let super::rule::Family::Larger(larger) = probe.family else { unreachable!() };
        let most = larger.offsets().map(|(dx, dy)| larger.weight(dx, dy).max(0)).sum::<i32>() as usize;
        let (spans, is_b0) = (pick(rng, &[1, 1, 2, 40]), rng.below(5) == 0);
        let list = |rng: &mut Rng, least: usize| {
            let span = |_| {
                let first = least + rng.below(most / 2 + 1);
                format!("{first}-{}", first + rng.below(most / 3 / spans.min(most + 1).pow(2) + 1))
            };
            (0..spans).map(span).collect::<Vec<_>>().join(",")
        };
        let (survival, birth) = (list(rng, 0), list(rng, 1));
        let (zero, full) =
            if is_b0 { ("0,", pick(rng, &["", "*"]).replace('*', &format!(",{most}"))) } else { ("", String::new()) };
        let middle = if spans == 1 && !is_b0 { pick(rng, &["", ",M0", ",M1"]) } else { "" };
        let surface = pick(rng, &["", "", ":T20,17", ":P31,9", ":T200,16", ":P16,210"]);
        if let Ok(rule) =
            format!("R{range},C{states}{middle},S{survival}{full},B{zero}{birth},N{shape}{surface}").parse()
        {
            return rule;
        }
    }
}

/// A random `.rule` file's table, in which empty space stays empty.
pub(super) fn table_text(rng: &mut Rng) -> String {
    let (neighbourhood, inputs, symmetries) = pick(
        rng,
        &[
            ("vonNeumann", 5, "none permute rotate4 rotate4reflect reflect_horizontal"),
            ("Moore", 9, "none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"),
            ("hexagonal", 7, "none permute rotate2 rotate3 rotate6 rotate6reflect"),
            ("oneDimensional", 3, "none permute reflect"),
        ],
    );
    let (states, symmetry) = (pick(rng, &[2, 3, 3, 4, 6, 200]), pick(rng, &symmetries.split(' ').collect::<Vec<_>>()));
    let mut text =
        format!("@RULE Sample\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n");
    let state = |rng: &mut Rng| pick(rng, &[0, 0, 1, 1, 2 % states, states - 1]).to_string();
    text += &format!(
        "var a={{{}}}\nvar b={{0,1}}\nvar c={{1,{}}}\n",
        (0..states).map(|state| state.to_string()).collect::<Vec<_>>().join(","),
        states - 1
    );
    (0..9).for_each(|at| text += &format!("var a{at}={{a}}\n"));
    text += &format!("{}\n", vec!["0"; inputs + 1].join(","));
    for _ in 0..3 + rng.below(8) {
        let entry = |at| match rng.below(10) {
            0..5 => format!("a{at}"),
            5 => pick(rng, &["b", "c"]).to_owned(),
            _ => state(rng),
        };
        let entries: Vec<_> = (0..inputs).map(entry).collect();
        let copied = entries.iter().find(|entry| entry.len() == 1).filter(|_| rng.below(3) == 0).cloned();
        text += &format!("{},{}\n", entries.join(","), copied.unwrap_or_else(|| state(rng)));
    }
    text
}

pub(super) fn table_rule(text: &str) -> Rule {
    Rule::of(super::rule::Family::Table(
        super::files::read_rule_file(text.as_bytes(), super::Memory::megabytes(256)).unwrap().into(),
    ))
}

/// A soup over the whole surface, or else a few clumps.
pub(super) fn pattern(rng: &mut Rng, rule: &Rule) -> States {
    let clump = |rng: &mut Rng| {
        Rect::centred(1 + rng.below(30) as u64, 1 + rng.below(30) as u64)
            .moved(rng.below(70) as i64 - 35, rng.below(70) as i64 - 35)
    };
    let rects: Vec<Rect> = match rule.surface.rect() {
        Some(surface) if rng.below(3) > 0 && rule.surface.endless() == [false; 2] => vec![surface],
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
