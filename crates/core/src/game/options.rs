//! Options that describe themselves, for games and bots alike.
//!
//! One description drives the command line, its help and the app's forms.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::FormField;
use crate::text::{quoted, unknown};
use crate::{Error, Name, Result, refuse};

/// The longest value that a text option takes, in bytes.
const MAX_TEXT: usize = 65_536;

/// The values that an option takes.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are bounds and choices, named as such")]
pub enum OptionKind {
    /// A whole number within inclusive bounds.
    #[non_exhaustive]
    Integer { min: i64, max: i64 },
    /// Any number within inclusive bounds.
    #[non_exhaustive]
    Number { min: f64, max: f64 },
    /// One of some lower-case words.
    #[non_exhaustive]
    Choice { choices: Vec<Name> },
    /// One line of text, which the game reads itself.
    Text,
}

impl OptionKind {
    /// The value in its standard spelling.
    fn normalise(&self, value: &str) -> Result<String> {
        let normal = match self {
            Self::Integer { min, max } => {
                value.parse().ok().filter(|n| (min..=max).contains(&n)).map(|n: i64| n.to_string())
            }
            Self::Number { min, max } => {
                value.parse().ok().filter(|n| (min..=max).contains(&n)).map(|n: f64| n.to_string())
            }
            Self::Choice { choices } => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
                return choice.map(Name::to_string).ok_or_else(|| unknown("value", value, choices));
            }
            Self::Text if value.len() > MAX_TEXT => refuse!("the value is over the limit of {MAX_TEXT} bytes"),
            Self::Text => Some(value.split_whitespace().collect::<Vec<_>>().join(" ")),
        };
        normal.ok_or_else(|| Error::input(format!("expected {self}, not {}", quoted(value))))
    }
}

impl fmt::Display for OptionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer { min, max } if min == max => write!(f, "{min}"),
            Self::Integer { min, max } => write!(f, "a whole number from {min} to {max}"),
            Self::Number { min, max } => write!(f, "a number from {min} to {max}"),
            Self::Choice { choices } => f.write_str(&choices.join(" or ")),
            Self::Text => f.write_str("text"),
        }
    }
}

/// One option: its name, values, default and a line of help.
///
/// ```
/// use quadrille_core::game::{OptionSpec, Settings};
///
/// let specs = [OptionSpec::integer("size", 3..=26, "Cells along each side").default(9)];
/// assert_eq!(Settings::read(&specs, [("Size", "5")])?.get::<u16>("size")?, 5);
/// assert!(Settings::read(&specs, [("size", "27")]).is_err());
/// # Ok::<(), quadrille_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OptionSpec {
    /// The key, in lower case.
    pub name: Name,
    /// The values that it takes.
    #[serde(flatten)]
    pub kind: OptionKind,
    /// Its value when none is given. Records omit defaults, so a released one never changes.
    pub default: Option<String>,
    /// One line for the user.
    pub help: Name,
    /// Whether a form should hide it until asked for more options.
    pub advanced: bool,
    /// How else a form shows it.
    pub form: FormField,
}

impl OptionSpec {
    fn new(name: impl Into<Name>, kind: OptionKind, help: impl Into<Name>) -> Self {
        Self { name: name.into(), kind, default: None, help: help.into(), advanced: false, form: FormField::default() }
    }

    /// A whole number.
    pub fn integer(name: impl Into<Name>, range: RangeInclusive<i64>, help: impl Into<Name>) -> Self {
        Self::new(name, OptionKind::Integer { min: *range.start(), max: *range.end() }, help)
    }

    /// Any number.
    pub fn number(name: impl Into<Name>, range: RangeInclusive<f64>, help: impl Into<Name>) -> Self {
        Self::new(name, OptionKind::Number { min: *range.start(), max: *range.end() }, help)
    }

    /// One of some words, by default the first.
    pub fn choice(name: impl Into<Name>, choices: &[impl Into<Name> + Clone], help: impl Into<Name>) -> Self {
        let choices: Vec<Name> = choices.iter().cloned().map(Into::into).collect();
        let default = choices.first().map(Name::to_string);
        Self { default, ..Self::new(name, OptionKind::Choice { choices }, help) }
    }

    /// A line of text.
    pub fn text(name: impl Into<Name>, help: impl Into<Name>) -> Self {
        Self::new(name, OptionKind::Text, help)
    }

    /// Gives it a default.
    #[must_use]
    pub fn default(self, value: impl fmt::Display) -> Self {
        Self { default: Some(value.to_string()), ..self }
    }

    /// Takes its default away, for a game that works the value out from other options.
    #[must_use]
    pub fn without_default(self) -> Self {
        Self { default: None, ..self }
    }

    /// Marks it as one that few people need.
    #[must_use]
    pub fn advanced(self) -> Self {
        Self { advanced: true, ..self }
    }
}

/// Values for some options, checked against their descriptions.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings(Vec<Setting>);

#[derive(Debug, Clone, PartialEq)]
struct Setting {
    name: Name,
    given: Option<String>,
    default: Option<String>,
}

impl Settings {
    /// Checks each key and value. Keys may be in any letter case.
    pub fn read<K: AsRef<str>, V: AsRef<str>>(
        specs: &[OptionSpec],
        given: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Self> {
        let mut settings: Vec<_> = specs
            .iter()
            .map(|spec| Setting { name: spec.name.clone(), given: None, default: spec.default.clone() })
            .collect();
        for (key, value) in given {
            let key = key.as_ref().trim();
            let index = specs
                .iter()
                .position(|spec| spec.name.eq_ignore_ascii_case(key))
                .ok_or_else(|| unknown("option", key, specs.iter().map(|spec| &spec.name)))?;
            let name = &specs[index].name;
            let value = specs[index].kind.normalise(value.as_ref().trim()).map_err(|error| at_option(error, name))?;
            if let Some(earlier) = settings[index].given.as_ref().filter(|earlier| **earlier != value) {
                refuse!("option {name} is given twice, as {} and as {}", quoted(earlier), quoted(&value));
            }
            settings[index].given = Some(value);
        }
        Ok(Self(settings))
    }

    /// An option's value, or its default.
    pub fn text(&self, name: &str) -> Option<&str> {
        let setting = self.0.iter().find(|setting| setting.name == name)?;
        setting.given.as_deref().or(setting.default.as_deref())
    }

    /// An option's value as a `T`, if it has a value.
    pub fn optional<T: std::str::FromStr>(&self, name: &str) -> Result<Option<T>> {
        let unfit = |text| Error::system(format!("option {name}: {} does not fit its type", quoted(text)));
        self.text(name).map(|text| text.parse().map_err(|_| unfit(text))).transpose()
    }

    /// An option's value as a `T`.
    pub fn get<T: std::str::FromStr>(&self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| Error::input(format!("option {name} needs a value")))
    }

    /// Reads a text option with `read`, naming the option in any error.
    pub fn read_text<T>(&self, name: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.text(name).map(read).transpose().map_err(|error| at_option(error, name))
    }

    /// The options that were given rather than left to their defaults.
    pub fn given(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|setting| Some((&*setting.name, setting.given.as_deref()?)))
    }
}

fn at_option(error: Error, name: &str) -> Error {
    error.at(format_args!("option {name}"))
}

/// Splits `KEY=VALUE`.
#[doc(hidden)]
pub fn split_assignment(text: &str) -> Result<(&str, &str)> {
    text.split_once('=').ok_or_else(|| Error::input(format!("expected KEY=VALUE, not {}", quoted(text))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(given: &[(&str, &str)]) -> Result<Settings> {
        let specs = [
            OptionSpec::integer("size", 3..=26, "").default(9),
            OptionSpec::number("skill", 0.0..=1.0, ""),
            OptionSpec::choice("board", &["square", "hex"], ""),
            OptionSpec::text("note", ""),
        ];
        Settings::read(&specs, given.iter().copied())
    }

    #[test]
    fn values_are_normalised_and_defaults_are_not_listed() {
        let settings = read(&[(" BOARD", "Hex "), ("note", "a\n b"), ("skill", ".50")]).unwrap();
        assert_eq!(settings.given().collect::<Vec<_>>(), [("skill", "0.5"), ("board", "hex"), ("note", "a b")]);
        assert_eq!(settings.get::<u16>("size"), Ok(9));
    }

    #[test]
    fn errors_name_the_option() {
        let fault = |given: &[_]| read(given).unwrap_err().to_string();
        assert_eq!(fault(&[("size", "2")]), "option size: expected a whole number from 3 to 26, not \"2\"");
        assert_eq!(fault(&[("skill", "NaN")]), "option skill: expected a number from 0 to 1, not \"NaN\"");
        assert_eq!(fault(&[("size", "4"), ("size", "5")]), "option size is given twice, as \"4\" and as \"5\"");
        assert!(fault(&[("board", "hax")]).starts_with("option board: unknown value \"hax\" (did you mean hex?)"));
        assert!(fault(&[("note", &"x".repeat(MAX_TEXT + 1))]).contains("over the limit"));
    }
}
