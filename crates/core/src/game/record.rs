//! The Record: a game, its options and its moves, as text or as a link.

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

use crate::format::Versioned;
use crate::text::{QUOTES, quoted};
use crate::{Error, Result, refuse};

const FORMAT: Versioned = Versioned { name: "record", noun: "record", version: 2 };
/// A Record with no rules in it is written in this format, which older releases read too.
const WITHOUT_RULES: Versioned = Versioned { version: 1, ..FORMAT };
const RULES_KEY: &str = "rules";
/// It starts each line of the rules, and keeps their indentation safe from whatever trims lines.
const RULES_MARGIN: char = '|';
/// The rules in a link are not unpacked past this. It is far above the limit for a rule file.
const MAX_RULES_BYTES: u64 = 1 << 20;
const LINK_KEY: &str = "quadrille";

/// The only truth about one playing of a game. `docs/playing/records.md` gives the format.
///
/// ```
/// use quadrille_core::game::Record;
///
/// let text = "Quadrille record 1\ngame: sparklies\nsize: 3\nmoves:\n@RBRGRGGGB\nCa3 Aa3 Da3R\n";
/// let record = Record::read(text).expect("it has the heading")?;
/// assert_eq!(record.game, "sparklies");
/// assert_eq!(record.to_string(), text);
/// # Ok::<(), quadrille_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Record {
    /// The game's name.
    pub game: String,
    /// The rule file, for a game that has one. It then decides what the game is, whatever the name.
    pub rules: Option<Arc<str>>,
    /// The options that were given, as keys and values.
    pub options: Vec<(String, String)>,
    /// Moves and `@` chance outcomes, parted by white space.
    pub moves: String,
    /// The line of the file on which `moves` starts, for error messages.
    #[doc(hidden)]
    pub first_line: Option<usize>,
}

impl Record {
    /// The most moves and chance outcomes in one game.
    pub const MAX_MOVES: usize = 1_000_000;
    /// The largest file or pasted text, in bytes.
    pub const MAX_BYTES: usize = 16 << 20;

    /// A game with no options given, and no moves.
    pub fn new(game: impl AsRef<str>) -> Self {
        Self {
            game: game.as_ref().to_owned(),
            rules: None,
            options: Vec::new(),
            moves: String::new(),
            first_line: None,
        }
    }

    /// Gives it these options too.
    #[must_use]
    pub fn with<K: Into<String>, V: Into<String>>(mut self, options: impl IntoIterator<Item = (K, V)>) -> Self {
        self.options.extend(options.into_iter().map(|(key, value)| (key.into(), value.into())));
        self
    }

    /// Reads a Record's text or link, or gives `None` if `text` is neither.
    ///
    /// This checks the form alone. The registry checks the game, the options and the moves.
    pub fn read(text: &str) -> Option<Result<Self>> {
        Self::read_text(text).or_else(|| Self::read_link(text))
    }

    /// The Record as the part of a link after `#`, which a browser sends to no server.
    pub fn link_fragment(&self) -> String {
        let moves = self.moves.lines().flat_map(|line| uncommented(line).split_whitespace());
        form_urlencoded::Serializer::new(String::new())
            .extend_pairs([(LINK_KEY, &self.format().version.to_string()), ("game", &self.game)])
            .extend_pairs(&self.options)
            .extend_pairs(self.rules.iter().map(|rules| (RULES_KEY, packed(rules))))
            .append_pair("moves", &moves.collect::<Vec<_>>().join(" "))
            .finish()
    }

    /// Reads no more than it takes to see that a save is over [`Record::MAX_BYTES`].
    #[doc(hidden)]
    pub fn read_bytes(source: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        source.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The refusal of anything past [`Record::MAX_BYTES`].
    #[doc(hidden)]
    pub fn too_large() -> Error {
        Error::input(format!("this is over the limit of {} MiB for a saved game", Self::MAX_BYTES >> 20))
    }

    /// The lines of moves without their comments, each with its line number in the file if any.
    pub(crate) fn move_lines(&self) -> impl Iterator<Item = (Option<usize>, &str)> {
        let numbered = |(index, line)| (self.first_line.map(|first| first + index), uncommented(line));
        self.moves.lines().enumerate().map(numbered)
    }

    fn format(&self) -> Versioned {
        if self.rules.is_some() { FORMAT } else { WITHOUT_RULES }
    }

    fn read_text(text: &str) -> Option<Result<Self>> {
        let mut lines = (1..).zip(text.lines().map(|line| line.trim_start_matches(is_padding)));
        // Whatever is above the heading is a title or a covering note.
        let heading = |(number, line): (usize, _)| Some((number, FORMAT.version_on(unpadded(line))?));
        let (number, version) = lines.by_ref().find_map(heading)?;
        let checked = FORMAT.check(version).map_err(|error| at_line(error, number));
        Some(checked.and_then(|()| Self::read_body(lines, has_rules(version))))
    }

    fn read_body<'a>(mut lines: impl Iterator<Item = (usize, &'a str)>, has_rules: bool) -> Result<Self> {
        let (mut fields, mut rules, mut first_line) = (Vec::new(), String::new(), None);
        for (number, line) in lines.by_ref() {
            if let Some(rule) = line.strip_prefix(RULES_MARGIN).filter(|_| has_rules) {
                rules.extend([rule.strip_prefix(char::is_whitespace).unwrap_or(rule), "\n"]);
                continue;
            }
            let line = unpadded(line);
            if line.is_empty() || line.starts_with('#') || has_rules && line.eq_ignore_ascii_case("rules:") {
                continue;
            }
            let Some((key, value)) = line.split_once(':') else {
                refuse!("line {number}: expected \"key: value\" or \"moves:\", not {}", quoted(line));
            };
            fields.push((key.trim(), value.trim()));
            if key.trim().eq_ignore_ascii_case("moves") {
                first_line = Some(number);
                break;
            }
        }
        if has_rules && rules.is_empty() {
            return Err(no_rules());
        }
        let mut record = Self::from_fields(fields)?;
        for (number, line) in lines.map(|(number, line)| (number, unpadded(line))) {
            if FORMAT.read_heading(line).is_some() {
                refuse!("line {number}: a second record starts here; load one at a time");
            }
            record.moves.push('\n');
            record.moves.push_str(line);
        }
        Ok(Self { first_line, rules: has_rules.then(|| rules.into()), ..record })
    }

    fn read_link(text: &str) -> Option<Result<Self>> {
        let marker = format!("{LINK_KEY}=");
        let start = text.find(&format!("#{marker}")).map(|hash| hash + 1);
        let link = match start {
            Some(start) => &text[start..],
            None => Some(text.trim_start_matches(is_padding)).filter(|rest| rest.starts_with(&marker))?,
        };
        // A link holds no white space of its own, so any there is came from line wrapping.
        let link: String = link.chars().filter(|&character| !is_padding(character)).collect();
        let pairs: Vec<_> = form_urlencoded::parse(link.as_bytes()).collect();
        let ((_, version), fields) = pairs.split_first()?;
        let read = FORMAT
            .check(version)
            .and_then(|()| Self::from_fields(fields.iter().map(|(key, value)| (&**key, &**value))));
        Some(if has_rules(version) { read.and_then(Self::with_rules_unpacked) } else { read })
    }

    fn with_rules_unpacked(mut self) -> Result<Self> {
        let place =
            self.options.iter().position(|(key, _)| key.eq_ignore_ascii_case(RULES_KEY)).ok_or_else(no_rules)?;
        let (packed, mut rules) = (URL_SAFE_NO_PAD.decode(self.options.remove(place).1), String::new());
        let unpacked = packed
            .ok()
            .and_then(|packed| DeflateDecoder::new(&*packed).take(MAX_RULES_BYTES).read_to_string(&mut rules).ok());
        match unpacked {
            Some(_) => Ok(Self { rules: Some(rules.into()), ..self }),
            None => refuse!("the rules in this link are damaged; it may have been cut short"),
        }
    }

    fn from_fields<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self> {
        let (mut game, mut moves, mut options) = (None, None, Vec::new());
        for (key, value) in fields {
            let slot = match key.to_lowercase().as_str() {
                "game" => &mut game,
                "moves" => &mut moves,
                _ => {
                    options.push((key, value));
                    continue;
                }
            };
            if slot.replace(value).is_some() {
                refuse!("the record gives {} twice", quoted(key));
            }
        }
        let Some(game) = game else { refuse!("the record does not name its game: it needs a \"game:\" field") };
        Ok(Self { moves: moves.unwrap_or_default().to_owned(), ..Self::new(game).with(options) })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\ngame: {}", self.format(), self.game)?;
        for (key, value) in &self.options {
            writeln!(f, "{key}: {value}")?;
        }
        if let Some(rules) = &self.rules {
            writeln!(f, "{RULES_KEY}:")?;
            rules.lines().try_for_each(|line| writeln!(f, "{}", format!("{RULES_MARGIN} {line}").trim_end()))?;
        }
        writeln!(f, "moves:")?;
        self.moves.trim().lines().try_for_each(|line| writeln!(f, "{line}"))
    }
}

fn has_rules(version: &str) -> bool {
    version.parse() == Ok(FORMAT.version)
}

fn no_rules() -> Error {
    Error::input(format!("a record in format {} holds its game's rules, and this one has none", FORMAT.version))
}

fn packed(rules: &str) -> String {
    let mut bytes = Vec::new();
    DeflateEncoder::new(rules.as_bytes(), Compression::best()).read_to_end(&mut bytes).expect("memory can be read");
    URL_SAFE_NO_PAD.encode(bytes)
}

fn unpadded(line: &str) -> &str {
    line.trim_matches(is_padding)
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || QUOTES.contains(&character)
}

fn uncommented(line: &str) -> &str {
    line.split_once('#').map_or(line, |(moves, _)| moves)
}

fn at_line(error: Error, number: usize) -> Error {
    error.at(format_args!("line {number}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parts(record: &Record) -> impl PartialEq + fmt::Debug + use<> {
        let moves = record.move_lines().flat_map(|(_, line)| line.split_whitespace().map(String::from));
        (record.game.clone(), record.options.clone(), record.rules.clone(), moves.collect::<Vec<_>>())
    }

    #[test]
    fn a_mailed_record_reads_like_a_clean_one() {
        let clean = Record::read("Quadrille record 1\ngame: g\nsize: 3\nmoves:\na b\nc\n").unwrap().unwrap();
        let mailed = "Quadrille record of Tuesday\n\n> \"QUADRILLE  RECORD 1\n> Game : g\n\n> # small\n> size:3 \n> MOVES: a b # good\n>\n> c\"";
        assert_eq!(parts(&Record::read(mailed).unwrap().unwrap()), parts(&clean));
    }

    #[test]
    fn faults_name_the_line() {
        let fault = |text: &str| Record::read(text).unwrap().unwrap_err().to_string();
        assert!(fault("\nQuadrille record 3\ngame: g").starts_with("line 2: this record is in format \"3\""));
        assert!(fault("Quadrille record 2\ngame: g\nmoves:").ends_with("this one has none"));
        assert!(fault("#quadrille=2&game=g").ends_with("this one has none"));
        let link = Record { rules: Some("some rules, and more".into()), ..Record::new("g") }.link_fragment();
        assert!(fault(&link[..link.len() - "&moves=".len() - 8]).contains("cut short"));
        assert!(fault("Quadrille record 1\ngame: g\nCa1 Aa1").starts_with("line 3: expected \"key: value\""));
        assert!(
            fault("Quadrille record 1\ngame: g\nmoves:\nQuadrille record 1").starts_with("line 4: a second record")
        );
        assert!(fault("Quadrille record 1\nmoves:").contains("does not name its game"));
        assert!(fault("#quadrille=1&game=a&game=b").contains("twice"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(256))]

        #[test]
        fn text_and_link_both_read_back(
            options in proptest::collection::vec(("[a-f]{1,6}", "[a-z]([ -~é]{0,12}[a-z])?"), 0..4),
            moves in "([A-Za-z0-9@:&=+%-]{1,5}[ \n]){0,20}",
            rules in proptest::option::of("(([ \t|>\"#é]|moves:|Quadrille record 1){0,4}[a-c\"'>]\n\n?){1,5}"),
        ) {
            let record = Record { moves, rules: rules.map(Arc::from), ..Record::new("some-game").with(options) };
            let link = format!("Look: <http://example.org/open#{}>", record.link_fragment());
            for form in [record.to_string(), link] {
                prop_assert_eq!(parts(&Record::read(&form).unwrap().unwrap()), parts(&record));
            }
        }

        #[test]
        fn anything_is_read_or_refused(start in "(Quadrille record [12]\n|#quadrille=)?", rest in "(game|moves|rules|[:=&%|\n #é\\PC]){0,30}") {
            if let Some(Ok(record)) = Record::read(&(start + &rest)) {
                prop_assert!(record.to_string().starts_with("Quadrille record "));
            }
        }
    }
}
