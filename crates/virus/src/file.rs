//! A virus as a small text file, and as a link.

#![doc(hidden)]

use quadrille_core::format::Versioned;
use quadrille_core::text::{QUOTES, decode, quoted, unknown};
use quadrille_core::{Error, Result, refuse};

use super::design::{Design, is_row};
use super::fight::VERSION;
use super::shape;
use super::traits::{MAX_NAME_CHARS, NEIGHBOURS, Virus, name};

pub const MAX_FILE_BYTES: usize = 64 << 10;
/// The version is that of the fight's rules, which give the traits their meaning.
pub(super) const FORMAT: Versioned = Versioned { name: "virus", noun: "virus", version: VERSION };
const LINK_MARK: &str = "#virus=";
const KEYS: [&str; 9] =
    ["name", "birth", "survival", "aggressiveness", "reproduction", "ageing", "lifespan", "breeding", "shape"];

impl Virus {
    pub fn file(&self) -> String {
        let Design { name, birth, survival, aggressiveness, reproduction, ageing, lifespan, breeding, shape } =
            Design::of(self);
        let listed = |counts: Vec<u8>| match counts[..] {
            [] => "none".to_owned(),
            _ => counts.iter().map(u8::to_string).collect::<Vec<_>>().join(" "),
        };
        let (birth, survival, [first, last], shape) = (listed(birth), listed(survival), breeding, shape.join("\n"));
        format!(
            "{FORMAT}\nname: {name}\nbirth: {birth}\nsurvival: {survival}\naggressiveness: {aggressiveness}\n\
            reproduction: {reproduction}\nageing: {ageing}\nlifespan: {lifespan}\nbreeding: {first}-{last}\nshape:\n{shape}\n"
        )
    }

    /// The URL fragment for this virus, including the `#`.
    pub fn link(&self) -> String {
        format!("{LINK_MARK}{VERSION}/{self}")
    }
}

impl Design {
    /// Reads a file, a link or a word. A file with no name is named `fallback`, shortened to fit, or else
    /// "Unnamed".
    pub fn read(bytes: &[u8], fallback: &str) -> Result<Self> {
        if bytes.len() > MAX_FILE_BYTES {
            refuse!("it is over the limit of {} KiB for a virus", MAX_FILE_BYTES >> 10);
        }
        let text = decode(bytes);
        let mut lines = (1..).zip(text.lines()).peekable();
        // Skip any title or note above the heading, or above the first key if there is no heading.
        let heading = lines.clone().find_map(|(number, line)| Some((number, FORMAT.read_heading(line)?)));
        if let Some((number, checked)) = heading.clone() {
            checked.map_err(|error| error.at(format_args!("line {number}")))?;
        }
        let is_above = |&(number, line): &(usize, &str)| match heading {
            Some((last, _)) => number <= last,
            None => line.split_once([':', '=']).is_none_or(|(key, _)| !could_be_key(key)),
        };
        while lines.next_if(is_above).is_some() {}
        if heading.is_none() && lines.peek().is_none() {
            return read_word(&text).map(|virus| Self::of(&virus));
        }
        let mut reader = Reader::default();
        let fallback: String = fallback.trim().chars().take(MAX_NAME_CHARS).collect();
        reader.design.name = if name(&fallback).is_ok() { fallback } else { "Unnamed".to_owned() };
        lines.try_for_each(|(number, line)| {
            reader.add(number, line).map_err(|error| error.at(format_args!("line {number}")))
        })?;
        reader.design.shape = shape::read(&reader.rows)?;
        match KEYS[1..].iter().find(|key| !reader.seen.contains(key)) {
            Some(key) => refuse!("it has no \"{key}:\" line; is the file cut short?"),
            None => Ok(reader.design),
        }
    }
}

fn read_word(text: &str) -> Result<Virus> {
    let word = |text: &str| text.split_whitespace().next().unwrap_or_default().trim_matches(QUOTES).to_owned();
    match text.split_once(LINK_MARK).and_then(|(_, link)| link.split_once('/')) {
        Some((version, rest)) => FORMAT.check(version).and_then(|()| word(rest).parse()),
        None if text.split_whitespace().count() == 1 => word(text).parse(),
        None if text.trim().is_empty() => refuse!("it is empty"),
        None => refuse!("{} is not a virus file or a link to a virus", quoted(text.trim())),
    }
}

fn key_of(written: &str) -> Result<&'static str> {
    let key = written.trim().to_lowercase().replace("aging", "ageing");
    KEYS.into_iter().find(|known| *known == key).ok_or_else(|| unknown("trait", written.trim(), KEYS))
}

/// Also accepts a key with one typo, so that the line is reported as an error and not skipped as a title.
fn could_be_key(written: &str) -> bool {
    let written: String = written.trim().to_lowercase().chars().take(40).collect();
    written != "game" && KEYS.into_iter().any(|key| strsim::damerau_levenshtein(&written, key) <= 1)
}

#[derive(Default)]
struct Reader<'a> {
    design: Design,
    seen: Vec<&'static str>,
    /// The shape's raw lines, with their line numbers.
    rows: Vec<(usize, &'a str)>,
}

impl<'a> Reader<'a> {
    fn add(&mut self, line_number: usize, line: &'a str) -> Result<()> {
        if self.seen.last() == Some(&"shape") && is_row(&line.replace(char::is_whitespace, "")) {
            self.rows.push((line_number, line));
            return Ok(());
        }
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        let Some((key, whole)) = line.split_once([':', '=']) else {
            refuse!("expected \"trait: value\", or a row of the shape in O and dots, not {}", quoted(line));
        };
        let (key, value) = (key_of(key)?, whole.split('#').next().unwrap_or_default().trim().to_lowercase());
        if self.seen.contains(&key) {
            refuse!("{key} is given twice; a file holds one virus");
        }
        self.seen.push(key);
        let design = &mut self.design;
        match key {
            "name" => design.name = whole.trim().to_owned(),
            "birth" => design.birth = counts(&value)?,
            "survival" => design.survival = counts(&value)?,
            "aggressiveness" => design.aggressiveness = number(&value)?,
            "reproduction" => design.reproduction = number(&value)?,
            "ageing" => design.ageing = number(&value)?,
            "lifespan" => design.lifespan = number(&value)?,
            "breeding" => design.breeding = range(&value)?,
            _ if value.is_empty() => {}
            _ => refuse!("the shape's rows go on the lines below"),
        }
        Ok(())
    }
}

fn number(text: &str) -> Result<u8> {
    text.trim().parse().map_err(|_| Error::input(format!("expected a small whole number, not {}", quoted(text.trim()))))
}

/// `3`, `1-9` or `1 to 9`.
fn range(text: &str) -> Result<[u8; 2]> {
    let (first, last) = text.split_once(['-', '–']).or(text.split_once("to")).unwrap_or((text, text));
    Ok([number(first)?, number(last)?])
}

/// `2 3 4`, `2,3,4`, `234`, `2-4` or `none`.
fn counts(text: &str) -> Result<Vec<u8>> {
    let mut counts = Vec::new();
    for word in text.split([' ', '\t', ',', ';']).filter(|word| !["", "none"].contains(word)) {
        let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());
        let more: Vec<u8> = match is_digits {
            true => word.bytes().map(|digit| digit - b'0').collect(),
            false => range(word).map(|[first, last]| (first..=last).collect())?,
        };
        if more.is_empty() || more.iter().any(|&count| count > NEIGHBOURS) {
            refuse!("counts of neighbours are from 0 to {NEIGHBOURS}, unlike {}", quoted(word));
        }
        counts.extend(more);
    }
    counts.sort_unstable();
    counts.dedup();
    Ok(counts)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use quadrille_core::game::Rng;

    use super::*;
    use crate::{mutant, ready_made};

    fn read(text: &str) -> Result<Virus> {
        Design::read(text.as_bytes(), "")?.virus()
    }

    #[test]
    fn a_file_written_by_hand_reads_like_a_clean_one() {
        let written = "\u{FEFF}My best: so far\r\n\r\nBIRTH = 3,4 # busy\r\nSurvival: 2-3\r\n# slow\r\nAging: 4\r\n\
            shape:\r\n . # .\r\n###\r\nreproduction:6\r\naggressiveness: 2\r\nlifespan: 12\r\nbreeding: 1 to 9";
        assert_eq!(read(written), "Unnamed/B34/S23/A2/R6/G4/L12/F1-9/X27000".parse());
    }

    #[test]
    fn a_space_is_a_dead_cell_or_padding_or_else_refused() {
        let head = "birth: 3\nsurvival: 23\naging: 4\nreproduction: 6\naggressiveness: 2\nlifespan: 12\nbreeding: 1-9\nshape:\n";
        let shape = |rows| read(&format!("{head}{rows}")).map(|virus| Design::of(&virus).shape.join("/"));
        for (rows, drawn) in [
            ("   O \n  O  \n OOO \n  O  \n     \n", "...O./..O../.OOO./..O../....."),
            (" O\nO O\nOO\n\n", ".O.../O.O../OO.../...../....."),
            ("OO\n     \n O", "OO.../...../.O.../...../....."),
            ("        O\n       OOO", ".O.../OOO../...../...../....."),
            ("  . O .\n\n  O O O", ".O.../OOO../...../...../....."),
            ("  OO\n\n  OO", "OO.../OO.../...../...../....."),
        ] {
            assert_eq!(shape(rows).as_deref(), Ok(drawn), "{rows:?}");
        }
        for (rows, line) in [("O O O\nO O O", 9), (".OO\n  O", 10), (".O O\nOOOO", 9), (" O\n\nOO", 10)] {
            let error = shape(rows).unwrap_err().to_string();
            assert!(error.starts_with(&format!("line {line}: ")) && error.ends_with("as a dot"), "{error}");
        }
        assert!(read(&format!("nmae: Mild\n{head}OO")).unwrap_err().to_string().contains("did you mean name?"));
    }

    #[test]
    fn errors_name_the_line_or_the_trait() {
        let good: Virus = "Mild/B3/S23/A2/R6/G4/L12/F1-9/X27000".parse().unwrap();
        for (old, new, expected) in [
            ("virus 1", "virus 2", "line 1: this virus is in format \"2\""),
            ("birth: 3", "birth: 39", "line 3: counts of neighbours are from 0 to 8"),
            ("birth: 3", "birth: 0", "a birth count is from 1 to 8, not 0"),
            ("birth: 3", "birth: 1-8", "\"Mild\" costs 1"),
            ("lifespan", "livespan", "line 8: unknown trait \"livespan\" (did you mean lifespan?)"),
            ("lifespan: 12", "lifespan: 8", "with this lifespan, the last breeding age is from 1 to 8, not 9"),
            ("ageing: 4\n", "", "it has no \"ageing:\" line"),
            ("OOO..", "OOO...", "line 12: a shape fits in 5 by 5"),
            ("name: Mild", "name:", "a name has 1 to 24"),
        ] {
            let error = read(&good.file().replace(old, new)).unwrap_err().to_string();
            assert!(error.starts_with(expected), "{error}");
        }
    }

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(256))]

        #[test]
        fn every_form_reads_back(seed: u64, called in "[!-~éЖ🦠]([ -~éЖ🦠]{0,22}[!-~])?") {
            let parent = ready_made()[seed as usize % ready_made().len()];
            let virus = Virus { name: name(&called).unwrap(), ..mutant(parent, &mut Rng::new(seed)) };
            for form in [virus.file(), virus.to_string(), format!("See <http://example.org/virus{}>", virus.link())] {
                prop_assert_eq!(read(&form), Ok(virus));
            }
            prop_assert_eq!(Design::of(&virus).virus(), Ok(virus));
        }

        #[test]
        fn a_damaged_file_or_link_is_refused_or_valid(at in 0..200usize, cut in 0..4usize, damage in "[0-9a-zé/:%# \n.-]{0,3}") {
            for mut form in [ready_made()[0].file(), ready_made()[0].link()] {
                let at = at % (form.len() - cut);
                form.replace_range(at..at + cut, &damage);
                prop_assert!(read(&form).ok().is_none_or(|virus| virus.check().is_ok()));
            }
        }
    }
}
