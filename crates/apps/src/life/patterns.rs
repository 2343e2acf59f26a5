//! The built-in patterns: those of the Spectrofon article, the classics, and a few under other rules.

use quadrille_core::Result;
use quadrille_core::text::unknown;
use quadrille_life::{Cells, Memory, Pattern, Rule};
use serde::Serialize;

use super::soup;

/// The blocks along each side of the infected field.
const STONES: i64 = 16;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BuiltinPattern {
    group: &'static str,
    name: &'static str,
    about: &'static str,
    rule: &'static str,
    #[serde(skip)]
    source: Source,
}

enum Source {
    Rle(&'static str),
    /// A grid of blocks (the article's stones), with one extra cell between two of them.
    InfectedField,
    Soup(u16, f64),
}

const fn builtin(
    group: &'static str,
    name: &'static str,
    rule: &'static str,
    source: Source,
    about: &'static str,
) -> BuiltinPattern {
    BuiltinPattern { group, name, about, rule, source }
}

const ARTICLE: &str = "From Spectrofon 12";
const CLASSIC: &str = "Classics";
const OTHER: &str = "Other rules";

#[rustfmt::skip]
pub(super) const PATTERNS: &[BuiltinPattern] = {
    use Source::{InfectedField, Rle, Soup};
    &[
        builtin(ARTICLE, "Stone", "Life", Rle("2o$2o!"), "It never changes. Others call it the block."),
        builtin(ARTICLE, "Blinker", "Life", Rle("3o!"), "It comes back every two generations."),
        builtin(ARTICLE, "Toad", "Life", Rle("b3o$3o!"), "Simon Norton's oscillator of period 2."),
        builtin(ARTICLE, "Beacon", "Life", Rle("2o$2o$2b2o$2b2o!"), "Two stones that wink where they touch."),
        builtin(ARTICLE, "Glider", "Life", Rle("bo$2bo$3o!"), "Richard Guy's spaceship moves a cell every four generations."),
        builtin(ARTICLE, "Infected field", "Life", InfectedField, "One stray cell brings down a field of stones."),
        builtin(ARTICLE, "Fractal", "B1/S12", Rle("o!"), "One cell grows into four of Sierpiński's triangles."),
        builtin(ARTICLE, "Fredkin's replicator", "FredkinV", Rle("5o$o$4o$o$o$o!"), "Edward Fredkin's rule copies any shape: look at generations 8, 16 and 32."),
        builtin(ARTICLE, "Age colours", "B3/S23/Ages64", Soup(96, 0.35), "Cells change colour as they grow old."),
        builtin(ARTICLE, "Old age", "B3/S23/Lifespan12", Rle("8.A$9.A$7.3A2$2A$2A!"), "With a lifespan, only what keeps moving lives."),
        builtin(ARTICLE, "Two layers", "B5,6/S5,6,7/Layers", Soup(56, 0.25), "Each cell has eight neighbours in its layer, and nine in the other."),
        builtin(CLASSIC, "Lightweight spaceship", "Life", Rle("o2bo$4bo$o3bo$b4o!"), "John Conway's, at half the speed of light."),
        builtin(CLASSIC, "Pulsar", "Life", Rle("2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"), "John Conway's oscillator of period 3."),
        builtin(CLASSIC, "Pentadecathlon", "Life", Rle("2bo4bo$2ob4ob2o$2bo4bo!"), "John Conway's oscillator of period 15."),
        builtin(CLASSIC, "Kok's galaxy", "Life", Rle("6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"), "Jan Kok's oscillator of period 8."),
        builtin(CLASSIC, "R-pentomino", "Life", Rle("b2o$2o$bo!"), "Five cells that take 1,103 generations to settle."),
        builtin(CLASSIC, "Diehard", "Life", Rle("6bo$2o$bo3b3o!"), "It vanishes at generation 130."),
        builtin(CLASSIC, "Acorn", "Life", Rle("bo$3bo$2o2b3o!"), "Charles Corderman's seven cells grow for 5,206 generations."),
        builtin(CLASSIC, "Glider gun", "Life", Rle("24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"), "Bill Gosper's gun fires a glider every 30 generations."),
        builtin(CLASSIC, "Endless growth", "Life", Rle("3obo$o$3b2o$b2obo$obobo!"), "Paul Callahan's 5 by 5 square lays stones for ever. Try a high speed."),
        builtin(OTHER, "HighLife's replicator", "HighLife", Rle("2b3o$bo2bo$o3bo$o2bo$3o!"), "Nathan Thompson's pattern copies itself every 12 generations."),
        builtin(OTHER, "Day & Night", "B3678/S34678:T256,256", Soup(256, 0.5), "Nathan Thompson's rule treats the living and the dead alike."),
        builtin(OTHER, "Brian's Brain", "/2/3:T256,256", Soup(64, 0.3), "Under Brian Silverman's rule, nearly everything flies."),
        builtin(OTHER, "Maze", "B3/S12345", Soup(12, 0.5), "It spreads into corridors."),
        builtin(OTHER, "WireWorld", "WireWorld", Rle("15.2C$8.8C.12C$8.C6.2C$.BA3C2.C$C5.3C$.5C2.C$8.C6.2C$8.7C.13C$15.2C!"), "In Brian Silverman's rule, electrons run along wires. A clock feeds two diodes, and only one lets them by."),
        builtin(OTHER, "Langton's ant", "Langtons-Ant", Rle("B!"), "Christopher Langton's ant builds a road after 10,000 steps, so turn up the speed."),
        builtin(OTHER, "Bugs", "Bugs:T256,256", Soup(256, 0.5), "In Kellie Evans's rule, a cell counts its neighbours five cells out."),
    ]
};

pub(super) fn load(name: &str, memory: Memory) -> Result<Pattern> {
    let builtin = PATTERNS.iter().find(|builtin| builtin.name.eq_ignore_ascii_case(name));
    let builtin = builtin.ok_or_else(|| unknown("pattern", name, PATTERNS.iter().map(|builtin| builtin.name)))?;
    let rule: Rule = builtin.rule.parse()?;
    let cells = match builtin.source {
        Source::Rle(text) => Pattern::read(text.as_bytes(), Some(&rule), memory)?.cells,
        Source::Soup(size, density) => soup::square(size, density, &rule, memory)?.cells,
        Source::InfectedField => {
            let stones = || (0..3 * STONES).filter(|at| at % 3 < 2);
            let field = stones().flat_map(|x| stones().map(move |y| (x, y, 1)));
            Cells::from_states(field.chain([(3 * STONES / 2 - 1, 3 * STONES / 2, 1)]))?
        }
    };
    Ok(Pattern::new(cells, rule).with_comments(vec![format!("Name: {}", builtin.name), builtin.about.to_owned()]))
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use quadrille_life::{Fate, Settings, Universe, identify};

    use super::*;

    fn loaded(name: &str) -> Pattern {
        load(name, Memory::megabytes(16)).unwrap()
    }

    fn population(name: &str, generation: u64) -> u64 {
        let mut universe = Universe::new(loaded(name), &Settings::default()).unwrap();
        universe.advance(&generation.into()).unwrap();
        universe.population().to_u64().unwrap()
    }

    #[test]
    fn each_pattern_behaves_as_described() {
        assert!(PATTERNS.iter().all(|builtin| population(builtin.name, 0) > 0));
        let periods = [
            ("Stone", 1),
            ("Blinker", 2),
            ("Toad", 2),
            ("Beacon", 2),
            ("Pulsar", 3),
            ("Pentadecathlon", 15),
            ("Kok's galaxy", 8),
        ];
        let travellers = [("Glider", 4, (1, 1)), ("Lightweight spaceship", 4, (2, 0)), ("Old age", 4, (1, 1))];
        for (name, wanted, moved) in periods.map(|(name, period)| (name, period, (0, 0))).into_iter().chain(travellers)
        {
            let fate = identify(&loaded(name), 100, &Settings::default(), |_| ControlFlow::Continue(())).unwrap();
            assert!(
                matches!(fate, Fate::Repeats { period, shift, .. } if (period, shift) == (wanted, moved)),
                "{name}: {fate:?}"
            );
        }
        for (name, generation, cells) in [
            ("R-pentomino", 1103, 116),
            ("Acorn", 5206, 633),
            ("Diehard", 130, 0),
            ("Glider gun", 300, 36 + 10 * 5),
            ("Fredkin's replicator", 8, 4 * 13),
            ("HighLife's replicator", 12, 2 * 12),
        ] {
            assert_eq!(population(name, generation), cells, "{name}");
        }
        assert!(population("Diehard", 129) > 0 && population("Endless growth", 100_000) > 10_000);
        assert!(population("Infected field", 400) < population("Infected field", 0) / 2);
    }
}
