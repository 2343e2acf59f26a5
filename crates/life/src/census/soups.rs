//! A census's soups, and their symmetries, which have the names that Catagolue gives them.

use std::fmt;
use std::str::FromStr;

use quadrille_core::game::{Random, Rng};
use quadrille_core::text::unknown;
use quadrille_core::{Error, Result};

use crate::cells::CellsBuilder;
use crate::{Cells, Memory, Rect};

/// Takes a cell, and the last column and row, to its image.
type Image = fn([usize; 2], [usize; 2]) -> [usize; 2];
const HALF_TURN: Image = |[x, y], [right, bottom]| [right - x, bottom - y];
const QUARTER_TURN: Image = |[x, y], [right, _]| [right - y, x];
const FLIP: Image = |[x, y], [_, bottom]| [x, bottom - y];
const DIAGONAL: Image = |[x, y], _| [y, x];

/// How long a side is, for a plain soup of side n: n, 2n − 1 or 2n.
#[derive(Clone, Copy)]
enum Side {
    Plain,
    Odd,
    Even,
}
use Side::{Even, Odd, Plain};

const SYMMETRIES: [(&str, [Side; 2], &[Image]); 16] = [
    ("C1", [Plain, Plain], &[]),
    ("C2_1", [Odd, Odd], &[HALF_TURN]),
    ("C2_2", [Even, Odd], &[HALF_TURN]),
    ("C2_4", [Even, Even], &[HALF_TURN]),
    ("C4_1", [Odd, Odd], &[QUARTER_TURN]),
    ("C4_4", [Even, Even], &[QUARTER_TURN]),
    ("D2_+1", [Plain, Odd], &[FLIP]),
    ("D2_+2", [Plain, Even], &[FLIP]),
    ("D2_x", [Plain, Plain], &[DIAGONAL]),
    ("D4_+1", [Odd, Odd], &[FLIP, HALF_TURN]),
    ("D4_+2", [Even, Odd], &[FLIP, HALF_TURN]),
    ("D4_+4", [Even, Even], &[FLIP, HALF_TURN]),
    ("D4_x1", [Odd, Odd], &[DIAGONAL, HALF_TURN]),
    ("D4_x4", [Even, Even], &[DIAGONAL, HALF_TURN]),
    ("D8_1", [Odd, Odd], &[DIAGONAL, FLIP]),
    ("D8_4", [Even, Even], &[DIAGONAL, FLIP]),
];

/// A soup's symmetry, such as `C1` for none or `D8_1` for a square's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Symmetry(usize);

impl Symmetry {
    pub(super) fn soup(self, side: u16, seed: u64, number: u64, memory: Memory) -> Result<Cells> {
        let ((_, sides, images), side) = (SYMMETRIES[self.0], usize::from(side));
        let [width, height] = sides.map(|length| [side, 2 * side - 1, 2 * side][length as usize]);
        let (mut rng, rect) = (Rng::stream(seed, &[number]), Rect::centred(width as u64, height as u64));
        let random: Vec<_> = (0..(width * height).div_ceil(64)).map(|_| rng.bits()).collect();
        // A cell copies the first of its images.
        let first = |cell: [usize; 2]| {
            let (mut orbit, mut count, mut done) = ([cell; 8], 1, 0);
            while done < count {
                for image in images.iter().map(|image| image(orbit[done], [width - 1, height - 1])).collect::<Vec<_>>()
                {
                    if !orbit.contains(&image) {
                        (orbit[count], count) = (image, count + 1);
                    }
                }
                done += 1;
            }
            orbit.into_iter().map(|[x, y]| y * width + x).min().unwrap_or(0)
        };
        let mut builder = CellsBuilder::new(memory);
        for (y, left) in (0..height).flat_map(|y| (0..width).step_by(64).map(move |left| (y, left))) {
            let indices = (left..width.min(left + 64))
                .rev()
                .map(|x| if images.is_empty() { y * width + x } else { first([x, y]) });
            let bits = indices.fold(0, |bits, index| bits << 1 | random[index / 64] >> (index % 64) & 1);
            builder.draw(rect.x + left as i64, rect.y + y as i64, 0, bits)?;
        }
        builder.finish()
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names = SYMMETRIES.map(|symmetry| symmetry.0);
        names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(text.trim()))
            .map(Self)
            .ok_or_else(|| unknown("symmetry", text, names))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SYMMETRIES[self.0].0)
    }
}

impl From<Symmetry> for String {
    fn from(symmetry: Symmetry) -> Self {
        symmetry.to_string()
    }
}

impl TryFrom<String> for Symmetry {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

#[test]
fn a_soup_has_its_symmetry_and_is_half_full() {
    for (index, (name, _, images)) in SYMMETRIES.into_iter().enumerate() {
        let soups: Vec<_> =
            (0..40).map(|number| Symmetry(index).soup(16, 5, number, Memory::megabytes(9)).unwrap()).collect();
        let rect = soups.iter().filter_map(|soup| soup.bounds().unwrap()).reduce(Rect::joined).unwrap();
        let share = soups.iter().map(|soup| soup.population().to_u64().unwrap()).sum::<u64>() as f64
            / 40.0
            / rect.area() as f64;
        assert!((0.47..0.53).contains(&share), "{name}: {share}");
        for image in images {
            soups[0].for_each_in(rect, |x, y, _| {
                let [x, y] = image(
                    [x - rect.x, y - rect.y].map(|at| at as usize),
                    [rect.width, rect.height].map(|side| side as usize - 1),
                );
                assert_eq!(soups[0].state(rect.x + x as i64, rect.y + y as i64), 1, "{name}");
            });
        }
    }
}
