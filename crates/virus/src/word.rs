//! A virus as one word, for Records, links and bots: `Mould/B34/S23/A2/R6/G1/L12/F1-9/X04e40`.

use std::fmt;
use std::str::FromStr;

use quadrille_core::text::{quoted, unknown};
use quadrille_core::{Error, Result, refuse};

use super::ready::ready_made;
use super::traits::{SHAPE_SIDE, Virus, members, name};

/// Each row of the shape is a digit in this base.
const ROW: u32 = 1 << SHAPE_SIDE;

impl fmt::Display for Virus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for letter in self.name.chars() {
            match letter {
                ' ' => f.write_str("_")?,
                _ if letter.is_alphanumeric() || letter == '-' => write!(f, "{letter}")?,
                _ => letter.to_string().bytes().try_for_each(|byte| write!(f, "%{byte:02X}"))?,
            }
        }
        let [birth, survival] =
            [self.birth, self.survival].map(|set| members(set).map(|count| count.to_string()).collect::<String>());
        let row = |y: usize| char::from_digit(self.shape >> (y * SHAPE_SIDE) & (ROW - 1), ROW);
        let shape: String = (0..SHAPE_SIDE).filter_map(row).collect();
        let Self { aggressiveness, reproduction, ageing, lifespan, breeding: [first, last], .. } = self;
        write!(
            f,
            "/B{birth}/S{survival}/A{aggressiveness}/R{reproduction}/G{ageing}/L{lifespan}/F{first}-{last}/X{shape}"
        )
    }
}

/// Parses a word, or the name of a ready-made virus.
impl FromStr for Virus {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((written, traits)) = text.split_once('/') else {
            let named = ready_made().iter().find(|virus| virus.name.eq_ignore_ascii_case(text));
            return named
                .copied()
                .ok_or_else(|| unknown("virus", text, ready_made().iter().map(|virus| virus.name.as_str())));
        };
        let Some(virus) = read_traits(&traits.to_ascii_lowercase()) else {
            refuse!("{} are not eight traits such as B34/S23/A2/R6/G1/L12/F1-9/X04e40", quoted(traits));
        };
        let query = format!("={}", written.replace('_', " "));
        let decoded: String = form_urlencoded::parse(query.as_bytes()).map(|(_, value)| value).collect();
        let virus = Self { name: name(&decoded)?, ..virus };
        virus.check().map(|()| virus)
    }
}

fn read_traits(text: &str) -> Option<Virus> {
    let mut parts = text.split('/');
    let mut next = |letter: char| parts.next()?.strip_prefix(letter);
    let counts = |digits: &str| digits.chars().try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(10)?));
    let virus = Virus {
        name: Default::default(),
        birth: counts(next('b')?)?,
        survival: counts(next('s')?)?,
        aggressiveness: next('a')?.parse().ok()?,
        reproduction: next('r')?.parse().ok()?,
        ageing: next('g')?.parse().ok()?,
        lifespan: next('l')?.parse().ok()?,
        breeding: next('f')?
            .split_once('-')
            .and_then(|(first, last)| Some([first.parse().ok()?, last.parse().ok()?]))?,
        shape: (next('x').filter(|rows| rows.len() == SHAPE_SIDE)?.chars().rev())
            .try_fold(0, |shape, row| Some(shape * ROW + row.to_digit(ROW)?))?,
    };
    parts.next().is_none().then_some(virus)
}
