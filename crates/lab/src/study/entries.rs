//! A lenient reader of TOML, which keeps the line number of every key and value for error messages.

use quadrille_core::text::quoted;
use quadrille_core::{Error, Result, refuse};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A key, in lower case, and its value.
pub(super) struct Entry {
    pub(super) key: String,
    pub(super) line: usize,
    value: Value,
}

enum Value {
    /// Numbers and booleans are kept as text too, since every option is parsed from text.
    Text(String),
    List(Vec<Entry>),
    Table(Vec<Entry>),
}

/// Whether a line above the first key is a title. It is not if it looks like one of `keys`, even with a typing error.
fn is_title(line: &str, keys: &[&str]) -> bool {
    let line = line.split('#').next().unwrap_or_default().trim();
    let is_assignment = line.split_once('=').is_some_and(|(key, _)| key.split_whitespace().count() == 1);
    let words: Vec<_> = line.split(['=', ':']).next().unwrap_or_default().split_whitespace().take(4).collect();
    let is_near = |typed: &str| keys.iter().any(|&key| key != "title" && strsim::damerau_levenshtein(typed, key) <= 1);
    let is_mistyped_key = match words[..] {
        _ if line.contains(['=', ':']) => is_near(&words.join("_").to_lowercase().chars().take(40).collect::<String>()),
        [key, _] => keys.contains(&key),
        _ => false,
    };
    !(is_assignment || is_mistyped_key || line.starts_with('['))
}

pub(super) fn read(text: &str, keys: &[&str]) -> Result<Vec<Entry>> {
    // A study copied from a web page may end with a Markdown code fence.
    let text = text.trim_end().strip_suffix("\n```").unwrap_or(text);
    let title: Vec<_> = text.split_inclusive('\n').take_while(|line| is_title(line, keys)).collect();
    let body = "\n".repeat(title.len()) + &text[title.concat().len()..];
    // Word processors and web pages introduce curly quotes and non-breaking spaces.
    let plain = body.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'").replace('\u{A0}', " ");
    let (source, table) = match DeTable::parse(&body).map(|table| (&body, table)) {
        Ok(parsed) => parsed,
        Err(_) => (&plain, DeTable::parse(&plain).map_err(|error| syntax_error(&plain, &error))?),
    };
    Lines(source.match_indices('\n').map(|(offset, _)| offset).collect()).entries(table.get_ref())
}

fn syntax_error(text: &str, error: &toml::de::Error) -> Error {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    let line = before.matches('\n').count();
    let shown = quoted(text.lines().nth(line).unwrap_or_default().trim());
    let cause = match bare_word(text, before.len()) {
        Some(word) => format!("quotes are missing: write {}", quoted(word)),
        None => error.message().trim().replace('\n', "; "),
    };
    Error::input(format!("line {}: {cause}, in {shown}", line + 1))
}

/// The value around `offset`, if it is text without quotes.
fn bare_word(text: &str, offset: usize) -> Option<&str> {
    let line_start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let (key, value) = text[line_start..].lines().next()?.split_once('=')?;
    let into_value = offset.checked_sub(line_start + key.len() + 1)?;
    let start = value.get(..into_value)?.rfind(['[', ',', '=']).map_or(0, |mark| mark + 1);
    let word = value[start..].split([',', ']', '}', '#']).next()?.trim();
    (word.contains(char::is_alphabetic) && !word.contains(['"', '\''])).then_some(word)
}

/// The offset at which each line ends.
struct Lines(Vec<usize>);

impl Lines {
    fn entries(&self, table: &DeTable<'_>) -> Result<Vec<Entry>> {
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let mut seen = std::collections::BTreeSet::new();
        let read = |(key, value): (&Spanned<std::borrow::Cow<'_, str>>, _)| {
            let entry = self.entry(&key.get_ref().trim().to_lowercase().replace('-', "_"), key.span().start, value)?;
            match seen.insert(entry.key.clone()) {
                true => Ok(entry),
                false => Err(entry.error(format!("{} is given twice", quoted(&entry.key)))),
            }
        };
        pairs.into_iter().map(read).collect()
    }

    fn entry(&self, key: &str, offset: usize, value: &Spanned<DeValue<'_>>) -> Result<Entry> {
        let value = match value.get_ref() {
            DeValue::String(text) => Value::Text(text.replace(char::is_control, " ").trim().to_owned()),
            DeValue::Integer(whole) => Value::Text(
                i128::from_str_radix(whole.as_str(), whole.radix())
                    .map_or(whole.to_string(), |whole| whole.to_string()),
            ),
            DeValue::Float(number) => {
                Value::Text(number.as_str().parse().map_or(number.to_string(), |number: f64| number.to_string()))
            }
            DeValue::Boolean(flag) => Value::Text(if *flag { "yes" } else { "no" }.to_owned()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.entry(key, item.span().start, item)).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Value::Table(self.entries(table)?),
        };
        Ok(Entry { key: key.to_owned(), line: self.0.partition_point(|&end| end < offset) + 1, value })
    }
}

impl Entry {
    pub(super) fn error(&self, message: impl Into<String>) -> Error {
        self.locate(Error::input(message))
    }

    pub(super) fn locate(&self, error: Error) -> Error {
        error.at(format_args!("line {}", self.line))
    }

    pub(super) fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.error(format!("{} takes one value here, not a list or a table", self.key))),
        }
    }

    /// The items of a list. A single value counts as a list of one.
    pub(super) fn list(&self) -> Result<&[Self]> {
        match &self.value {
            Value::List(items) if items.is_empty() => Err(self.error(format!("the list for {} is empty", self.key))),
            Value::List(items) => Ok(items),
            _ => Ok(std::slice::from_ref(self)),
        }
    }

    pub(super) fn table(&self) -> Result<&[Self]> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.error(format!("{0} is a table: write [{0}], and its keys on the lines below", self.key))),
        }
    }

    pub(super) fn number<T: std::str::FromStr + PartialOrd + std::fmt::Display>(&self, min: T, max: T) -> Result<T> {
        let text = self.text()?;
        match text.parse() {
            Ok(number) if min <= number && number <= max => Ok(number),
            _ => refuse!("line {}: {} must be a number from {min} to {max}, not {}", self.line, self.key, quoted(text)),
        }
    }

    pub(super) fn boolean(&self) -> Result<bool> {
        match &*self.text()?.to_lowercase() {
            "yes" | "true" => Ok(true),
            "no" | "false" => Ok(false),
            other => Err(self.error(format!("{} must be true or false, not {}", self.key, quoted(other)))),
        }
    }
}
