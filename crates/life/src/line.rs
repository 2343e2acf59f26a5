//! One-dimensional Life.

use std::fmt;
use std::str::FromStr;

use quadrille_core::game::{Random, Rng};
use quadrille_core::grid::low_bits;
use quadrille_core::text::quoted;
use quadrille_core::{Error, Result, refuse};

use super::cells::CellsBuilder;
use super::kernel::{Instructions, Job, Lanes, MAX_VECTOR_WORDS, Rows};

const MAX_WIDTH: usize = 1 << 24;
/// A cell sees this many on each side.
const RADIUS: usize = 2;

/// One of the 2³² rules on five cells. A cell's next state is bit *n* of the rule's number, where *n* is the five cells
/// centred on it, read in binary with the leftmost highest.
///
/// As text it is that number, or one of Wolfram's 256 rules on three cells, such as `W30`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LineRule(pub u32);

impl LineRule {
    /// The rule that looks only at the middle three cells.
    pub fn wolfram(number: u8) -> Self {
        Self((0..32).fold(0, |rule, five| rule | u32::from(number >> (five >> 1 & 7) & 1) << five))
    }

    /// Its number among Wolfram's rules, if it is one.
    pub fn as_wolfram(self) -> Option<u8> {
        let number = (0..8).fold(0, |number, three| number | ((self.0 >> (three << 1) & 1) as u8) << three);
        (Self::wolfram(number) == self).then_some(number)
    }
}

impl FromStr for LineRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.trim().to_lowercase().replace([',', '_'], "");
        let rule = match (digits.strip_prefix('w'), digits.strip_prefix("0x")) {
            (Some(number), _) => number.parse().map(Self::wolfram),
            (_, Some(hexadecimal)) => u32::from_str_radix(hexadecimal, 16).map(Self),
            _ => digits.parse().map(Self),
        };
        rule.map_err(|_| {
            Error::input(format!("{} is not a rule: one is from 0 to {}, or from W0 to W255", quoted(text), u32::MAX))
        })
    }
}

impl fmt::Display for LineRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_wolfram() {
            Some(number) => write!(f, "W{number}"),
            None => self.0.fmt(f),
        }
    }
}

/// A row of cells under a [`LineRule`]. It starts as one live cell, at 0.
///
/// ```
/// use quadrille_life::{Line, LineRule};
///
/// let mut line = Line::new(LineRule(65814), None)?;
/// line.step();
/// assert_eq!(line.population(), 5);
/// # Ok::<(), quadrille_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Line {
    rule: LineRule,
    wraps: bool,
    /// The first cell's coordinate, and the number of cells. An endless line grows at both ends.
    left: i64,
    width: usize,
    /// The leftmost cell is the lowest bit.
    words: Vec<u64>,
    instructions: Instructions,
}

impl Line {
    /// An endless line, or a ring of `width` cells from −width / 2. An odd rule needs a ring.
    pub fn new(rule: LineRule, width: Option<usize>) -> Result<Self> {
        match width {
            None if rule.0 % 2 == 1 => {
                refuse!("rule {rule} is odd, so it would fill an endless line at once; give it a width")
            }
            Some(width) if !(1..=MAX_WIDTH).contains(&width) => {
                refuse!("a line's width is from 1 to {MAX_WIDTH}, not {width}")
            }
            _ => {}
        }
        let (wraps, width) = (width.is_some(), width.unwrap_or(1));
        let mut words = vec![0; width.div_ceil(64)];
        words[width / 2 / 64] = 1 << (width / 2 % 64);
        Ok(Self { rule, wraps, left: -((width / 2) as i64), width, words, instructions: Instructions::best() })
    }

    /// Makes each cell of a ring alive or dead at random.
    #[doc(hidden)]
    pub fn scatter(&mut self, rng: &mut Rng) {
        let widths = (0..self.width).step_by(64).map(|done| (self.width - done) as u64);
        self.words = widths.map(|width| rng.bits() & low_bits(width)).collect();
    }

    /// Whether the cell at `x` is alive.
    pub fn is_alive(&self, x: i64) -> bool {
        usize::try_from(x.saturating_sub(self.left))
            .is_ok_and(|at| at < self.width && self.words[at / 64] >> (at % 64) & 1 == 1)
    }

    /// How many cells are alive.
    pub fn population(&self) -> u64 {
        quadrille_core::search::vectorised(|| self.words.iter().map(|word| u64::from(word.count_ones())).sum())
    }

    /// Runs a generation.
    pub fn step(&mut self) {
        let margin = if self.wraps { RADIUS } else { 2 * RADIUS };
        let mut padded = vec![0; self.words.len() + 2 * MAX_VECTOR_WORDS + 2];
        padded[0] = self.words[0] << margin;
        for (padded, pair) in padded[1..].iter_mut().zip(self.words.windows(2)) {
            *padded = pair[1] << margin | pair[0] >> (64 - margin);
        }
        padded[self.words.len()] = self.words[self.words.len() - 1] >> (64 - margin);
        if self.wraps {
            for at in (0..RADIUS).chain(self.width + RADIUS..self.width + 2 * RADIUS) {
                let x = self.left + (at as i64 - RADIUS as i64).rem_euclid(self.width as i64);
                padded[at / 64] |= u64::from(self.is_alive(x)) << (at % 64);
            }
        } else {
            (self.left, self.width) = (self.left - RADIUS as i64, self.width + 2 * RADIUS);
        }
        let length = self.width.div_ceil(64);
        self.words.resize(length.next_multiple_of(MAX_VECTOR_WORDS), 0);
        self.instructions.run(Step { rule: self.rule, padded: &padded, next: &mut self.words });
        self.words.truncate(length);
        self.words[length - 1] &= low_bits((self.width - 64 * (length - 1)) as u64);
    }

    /// Draws it as row `y` of a picture.
    #[doc(hidden)]
    pub fn draw(&self, builder: &mut CellsBuilder, y: i64) -> Result<()> {
        (self.left..).step_by(64).zip(&self.words).try_for_each(|(x, &word)| builder.draw(x, y, 0, word))
    }
}

/// One generation, in which cell `i` of `next` is computed from cells `i` to `i + 4` of `padded`.
struct Step<'a> {
    rule: LineRule,
    padded: &'a [u64],
    next: &'a mut [u64],
}

impl Job for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, R: Rows>(self) {
        let mut outcomes = [V::splat(0); 32];
        for (five, outcome) in outcomes.iter_mut().enumerate() {
            *outcome = V::splat(0u64.wrapping_sub(u64::from(self.rule.0 >> five & 1)));
        }
        for (index, next) in self.next.chunks_exact_mut(V::WORDS).enumerate() {
            let (words, mut choices) = (&self.padded[index * V::WORDS..][..=V::WORDS], outcomes);
            // A tree of multiplexers: each of the five cells, from the right, selects half of the remaining outcomes.
            for offset in (0..5).rev() {
                let mut cells = [0; MAX_VECTOR_WORDS];
                for at in 0..V::WORDS {
                    cells[at] = words[at] >> offset | words[at + 1] << 1 << (63 - offset);
                }
                for at in 0..1 << offset {
                    choices[at] = V::load(&cells).choose(choices[2 * at + 1], choices[2 * at]);
                }
            }
            choices[0].store(next);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_articles_fractal_has_its_populations() {
        let mut line = Line::new(LineRule(65814), None).unwrap();
        for population in [1, 5, 2, 10, 2, 10, 4, 20, 2, 10, 4, 20, 4, 20, 8, 40] {
            assert_eq!(line.population(), population);
            line.step();
        }
    }

    #[test]
    fn rule_30_leans_the_right_way() {
        let mut line = Line::new("w30".parse().unwrap(), None).unwrap();
        (0..3).for_each(|_| line.step());
        assert_eq!((-3..=3).map(|x| if line.is_alive(x) { 'O' } else { '.' }).collect::<String>(), "OO.OOOO");
    }

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(64))]

        #[test]
        fn every_kernel_matches_the_definition(number: u32, ring in proptest::option::of(prop_oneof![1..8usize, 60..70usize, 1..700usize])) {
            let (rule, width) = (if ring.is_some() { number } else { number & !1 }, ring.unwrap_or(700));
            prop_assert_eq!(LineRule(rule).to_string().parse(), Ok(LineRule(rule)));
            for instructions in Instructions::available() {
                let mut line = Line { instructions, ..Line::new(LineRule(rule), ring).unwrap() };
                let mut cells: Vec<bool> = (0..width).map(|at| at == width / 2).collect();
                for _ in 0..150 {
                    let five = |at: usize| (0..5).fold(0, |five, offset| five << 1 | u32::from(cells[(at + 2 * width + offset - 2) % width]));
                    cells = (0..width).map(|at| rule >> five(at) & 1 == 1).collect();
                    line.step();
                }
                prop_assert_eq!((0..width).map(|at| line.is_alive(at as i64 - (width / 2) as i64)).collect::<Vec<_>>(), cells.clone());
                prop_assert_eq!(line.population(), cells.iter().filter(|&&alive| alive).count() as u64);
            }
        }
    }
}
