//! The table as text, and the tables that come with the program.

use std::fmt;

use quadrille_core::format::Versioned;
use quadrille_core::text::{decode, quoted, unknown};
use quadrille_core::{Error, Result, refuse};

use super::{Brood, Crowding, Founders, GENDERS, Heredity, PARENTS};

pub const MAX_FILE_BYTES: usize = 64 << 10;
const FORMAT: Versioned = Versioned { name: "genetics", noun: "table", version: 1 };
const CROWDINGS: [(&str, Crowding); 2] = [("one", Crowding::One), ("none", Crowding::None)];
const STARTS: [(&str, Founders); 3] =
    [("scattered", Founders::Scattered), ("three", Founders::Three), ("one", Founders::One)];

/// Each preset's name, description and table.
pub const PRESETS: [(&str, &str, &str); 6] = [
    (
        "Chase",
        "A drives out B, B drives out C, and C drives out A, and the lonely bear their own conqueror.",
        "A+A 2 A 95\nB+B 2 B 95\nC+C 2 C 95\nA+B 4 A 100\nB+C 4 B 100\nA+C 4 C 100\nA 2 C 50\nB 2 A 50\nC 2 B 50",
    ),
    (
        "Fractal",
        "Only the lonely breed, each into the next gender, and crowded children die.",
        "A 1 B 100\nB 1 C 100\nC 1 A 100\ncrowding: none\nstart: one",
    ),
    (
        "Seasons",
        "Like couples have the next gender, so whole regions change in step.",
        "A+A 2 B 100\nB+B 2 C 100\nC+C 2 A 100\nA+B 2 B 100\nB+C 2 C 100\nA+C 2 A 100\nA 2 B 100\nB 2 C 100\nC 2 A 100",
    ),
    (
        "Roots",
        "Each gender keeps to itself and barely gets by, so its lines branch and die out.",
        "A+A 2 A 54\nB+B 2 B 54\nC+C 2 C 54\nA 2 A 43\nB 2 B 43\nC 2 C 43",
    ),
    (
        "Hybrids",
        "No child has a parent's gender, and like couples have none, so all stay mixed.",
        "A+B 4 C 70\nB+C 4 A 70\nA+C 4 B 70\nA 2 B 55\nB 2 C 55\nC 2 A 55",
    ),
    (
        "Conquest",
        "Three founders spread at three speeds, and C, the slowest, wins every border.",
        "A+A 2 A 100\nB+B 2 B 100\nC+C 2 C 100\nA+B 2 B 100\nA+C 4 C 100\nB+C 4 C 100\nA 3 A 100\nB 2 B 100\nC 2 C 60\nstart: three",
    ),
];

pub(super) fn label(parents: [u8; 2]) -> String {
    let letters = parents.iter().filter(|&&gender| gender > 0).map(|&gender| letter(gender).to_string());
    letters.collect::<Vec<_>>().join("+")
}

fn letter(gender: u8) -> char {
    GENDERS[usize::from(gender) - 1]
}

fn gender(letter: char) -> Option<u8> {
    GENDERS.iter().position(|known| known.eq_ignore_ascii_case(&letter)).map(|at| at as u8 + 1)
}

fn name_of<T: PartialEq>(choices: &[(&'static str, T)], chosen: T) -> &'static str {
    choices.iter().find(|(_, choice)| *choice == chosen).map_or("", |(name, _)| name)
}

fn choose<T: Copy>(what: &str, choices: &[(&str, T)], word: &str) -> Result<T> {
    let chosen = choices.iter().find(|(name, _)| *name == word).map(|&(_, choice)| choice);
    chosen.ok_or_else(|| unknown(what, word, choices.iter().map(|(name, _)| *name)))
}

/// Whether a line is shaped like a row or a setting, whatever is wrong with it.
fn could_be_content(words: &[&str]) -> bool {
    let is_number = |at: usize| words.get(at).is_some_and(|word| word.parse::<f64>().is_ok_and(f64::is_finite));
    let (first, is_short) = (words[0], words[0].chars().count() <= 3);
    let is_setting = |key| words.len() <= 3 && strsim::damerau_levenshtein(first, key) <= 1;
    (is_short && (first.contains('+') || (is_number(1) && (words.len() > 2 || first.starts_with(['a', 'b', 'c'])))))
        || (is_short && words.len() == 4 && is_number(3))
        || (words.len() == 4 && is_number(1) && is_number(3))
        || ["crowding", "start"].into_iter().any(is_setting)
}

/// Panics on an invalid gender, so a deserialised table must be checked first.
impl fmt::Display for Heredity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{FORMAT}\n# parents, children, their gender, each one's chance")?;
        for (Brood { children, gender, chance }, parents) in self.broods.iter().zip(PARENTS) {
            writeln!(f, "{:3} {children} {} {chance}%", label(parents), letter(*gender))?;
        }
        writeln!(f, "crowding: {}\nstart: {}", name_of(&CROWDINGS, self.crowding), name_of(&STARTS, self.start))
    }
}

impl Heredity {
    /// Reads a table, or a preset's name. Parents that it leaves out have no children.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_FILE_BYTES {
            refuse!("it is over the limit of {} KiB for a table", MAX_FILE_BYTES >> 10);
        }
        let text = decode(bytes).to_lowercase();
        if let Some((_, _, table)) = PRESETS.iter().find(|(name, _, _)| name.eq_ignore_ascii_case(text.trim())) {
            return Self::read(table.as_bytes());
        }
        let broods = PARENTS.map(|[gender, _]| Brood { children: 0, gender, chance: 100 });
        let (mut table, mut seen) = (Self { broods, crowding: Crowding::One, start: Founders::Scattered }, Vec::new());
        for (number, line) in (1..).zip(text.lines()) {
            let key = table.add(line, seen.is_empty()).map_err(|error| error.at(format_args!("line {number}")))?;
            if let Some(key) = key.as_ref().filter(|key| seen.contains(*key)) {
                refuse!("line {number}: {key} is given twice");
            }
            seen.extend(key);
        }
        if text.trim().is_empty() {
            refuse!("it is empty");
        }
        if seen.is_empty() {
            return Err(unknown("table", text.trim(), PRESETS.map(|(name, _, _)| name)));
        }
        Ok(table)
    }

    /// Reads a line, and returns the name of the row or setting that it set. While `is_above` the first row, a line
    /// that does not look like a row is skipped as a title.
    fn add(&mut self, line: &str, is_above: bool) -> Result<Option<String>> {
        let line = line.split('#').next().unwrap_or_default().trim();
        if let Some(checked) = FORMAT.read_heading(line) {
            return checked.map(|()| None);
        }
        let joined = line.split('+').map(str::trim).collect::<Vec<_>>().join("+");
        let words: Vec<_> =
            joined.split([' ', '\t', ',', ';', ':', '=', '%', '"']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [] => return Ok(None),
            ["crowding", word] => self.crowding = choose("crowding", &CROWDINGS, word)?,
            ["start", word] => self.start = choose("start", &STARTS, word)?,
            _ if is_above && !could_be_content(&words) => return Ok(None),
            [parents, children, gender, chance] => return self.add_row(parents, children, gender, chance).map(Some),
            _ => refuse!("expected a row such as \"A+B 2 C 80%\", not {}", quoted(line)),
        }
        Ok(Some(words[0].to_owned()))
    }

    fn add_row(&mut self, parents: &str, children: &str, child: &str, chance: &str) -> Result<String> {
        let mut genders: Vec<_> = parents.chars().filter(|&letter| letter != '+').map(gender).collect();
        genders.sort();
        let is_row =
            |row: &[u8; 2]| row.iter().filter(|&&gender| gender > 0).map(|&gender| Some(gender)).eq(genders.clone());
        let Some(row) = PARENTS.iter().position(is_row) else {
            let alphabet = if parents.is_ascii() { "" } else { ", which is in another alphabet" };
            refuse!("the parents are one or two of A, B and C, as in A+B, not {}{alphabet}", quoted(parents));
        };
        let Some(gender) = child.parse().ok().and_then(gender) else {
            refuse!("a gender is A, B or C, not {}", quoted(child));
        };
        let number =
            |word: &str| word.parse().map_err(|_| Error::input(format!("{} is not a number up to 100", quoted(word))));
        self.broods[row] = Brood { children: number(children)?, gender, chance: number(chance)? };
        self.broods[row].check().map(|()| label(PARENTS[row]))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_table_written_by_hand_reads_like_a_clean_one() {
        let written = "\u{FEFF}A table of mine\r\n\r\nparents,children,gender,chance\r\nb + a,2,c,80\r\nC: 1 A 5 % # rare\r\nSTART = One";
        assert_eq!(Heredity::read(written.as_bytes()), Heredity::read(b"A+B 2 C 80\nC 1 A 5\nstart: one"));
    }

    #[test]
    fn errors_name_their_line() {
        for (table, message) in [
            ("A+B 5 C 80", "line 1: there are 0 to 4 children, not 5"),
            ("A+B 2 C", "line 1: expected a row"),
            ("A 1 A 1\nA+D 2 C 80", "line 2: the parents are one or two of A, B and C"),
            ("A 1 A 1\n\nB 2 C 0.8", "line 3: \"0.8\" is not a number up to 100"),
            ("A+B 2 C 80\nB+A 2 C 80", "line 2: A+B is given twice"),
            ("Quadrille genetics 2", "line 1: this table is in format \"2\""),
            (
                "А+В 4 С 70%\nA 2 B 55%",
                "line 1: the parents are one or two of A, B and C, as in A+B, not \"а+в\", which is",
            ),
            ("D 2 C 80\nA 2 B 55", "line 1: the parents"),
            ("A&B two C 80\nA 2 B 55", "line 1: the parents"),
            ("strat: one\nA 2 B 55", "line 1: expected a row"),
            ("Rots", "unknown table \"rots\""),
        ] {
            let error = Heredity::read(table.as_bytes()).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(256))]

        #[test]
        fn a_table_reads_back_and_a_damaged_one_is_refused_or_runs(
            broods in proptest::array::uniform9((0..=4u8, 1..=3u8, 0..=100u8)),
            (crowding, start, at) in (0..2usize, 0..3usize, 0..190usize),
            damage in "[0-9a-dé+# \n]{1,3}",
        ) {
            let broods = broods.map(|(children, gender, chance)| Brood { children, gender, chance });
            let table = Heredity { broods, crowding: CROWDINGS[crowding].1, start: STARTS[start].1 };
            let mut text = table.to_string();
            prop_assert_eq!(Heredity::read(text.as_bytes()), Ok(table));
            text.replace_range(at..=at, &damage);
            if let Ok(damaged) = Heredity::read(text.as_bytes()) {
                super::super::Ring::new(damaged, 4, 1).unwrap().step();
            }
        }
    }
}
