//! Splits a line into words, names, numbers and locations.

use std::borrow::Cow;

use quadrille_core::text::quoted;
use quadrille_core::{Error, Result, refuse};

const MAX_NAME_CHARS: usize = 100;
const OPENING_QUOTES: [char; 4] = ['"', '“', '„', '«'];

/// The unread part of a line. Outside quotes, `#` starts a comment.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a str);

fn ends_a_name(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ':' | '#' | ',' | '[' | ']') || OPENING_QUOTES.contains(&letter)
}

impl<'a> Words<'a> {
    pub fn is_empty(&mut self) -> bool {
        self.0 = self.0.trim_start();
        self.0.is_empty() || self.0.starts_with('#')
    }

    pub fn end(&mut self) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub fn expected(&mut self, what: &str) -> Error {
        match self.is_empty() {
            true => Error::input(format!("expected {what}, but the line ends")),
            false => Error::input(format!("expected {what}, not {}", quoted(self.0.trim_end()))),
        }
    }

    /// The rest of the line, with its spacing normalised and no comment. It is for text that is not a valid `Action`.
    pub fn tidied(mut self) -> String {
        let mut parts = Vec::new();
        while !self.is_empty() {
            parts.push(match self.0.strip_prefix(OPENING_QUOTES).map(|inside| self.quotation(inside)) {
                Some(Ok(text)) => in_quotes(&text),
                Some(Err(_)) => break,
                None => self
                    .take_while(|one| !one.is_whitespace() && one != '#' && !OPENING_QUOTES.contains(&one))
                    .to_lowercase(),
            });
        }
        parts.join(" ")
    }

    pub fn skip(&mut self, mark: char) -> bool {
        self.0.trim_start().strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let text = self.0.trim_start();
        let taken;
        (taken, self.0) = text.split_at(text.find(|letter| !belongs(letter)).unwrap_or(text.len()));
        taken
    }

    /// The next run of letters, in lower case.
    pub fn keyword(&mut self) -> Cow<'a, str> {
        lowered(self.take_while(char::is_alphabetic))
    }

    /// Consumes `keyword` if it is next, and returns whether it was.
    pub fn accept(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        (ahead.keyword() == keyword).then(|| *self = ahead).is_some()
    }

    /// Reads a number. It saturates on overflow, which is more than any player can hold.
    pub fn number(&mut self) -> Option<u64> {
        let digits = self.take_while(|letter| letter.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u64::MAX))
    }

    /// Reads quoted text unchanged, or one word in lower case.
    pub(crate) fn text(&mut self, what: &str, max_chars: usize) -> Result<Cow<'a, str>> {
        self.0 = self.0.trim_start();
        let text = match self.0.strip_prefix(OPENING_QUOTES) {
            Some(inside) => self.quotation(inside)?.into(),
            None => Some(lowered(self.take_while(|letter| !ends_a_name(letter))))
                .filter(|word| !word.is_empty())
                .ok_or_else(|| self.expected(what))?,
        };
        if text.contains(char::REPLACEMENT_CHARACTER) {
            refuse!("{} has a letter that could not be read; save the file as UTF-8", quoted(&text));
        }
        if text.contains(char::is_control) {
            refuse!("{} has a control character in it", quoted(&text));
        }
        if text.len() > max_chars && text.chars().count() > max_chars {
            refuse!("{} is over the limit of {max_chars} letters", quoted(&text));
        }
        Ok(text)
    }

    pub fn name(&mut self) -> Result<Cow<'a, str>> {
        match self.text("a player's name", MAX_NAME_CHARS)? {
            name if name.trim().is_empty() => refuse!("a player's name cannot be blank"),
            name => Ok(name),
        }
    }

    /// Reads `[0,1,2]` or `012`.
    pub fn location(&mut self) -> Result<Vec<i64>> {
        const WANTED: &str = "a location such as [0,1,1,1,1,1]";
        let mut start = *self;
        if !self.skip('[') {
            let digits = self.take_while(|letter| letter.is_ascii_digit());
            let coordinates: Vec<_> = digits.bytes().map(|digit| i64::from(digit - b'0')).collect();
            return if coordinates.is_empty() { Err(start.expected(WANTED)) } else { Ok(coordinates) };
        }
        let mut coordinates = Vec::with_capacity(super::shape::MAX_DIMENSIONS);
        while !self.skip(']') {
            let sign = if self.skip('-') || self.skip('−') { -1 } else { 1 };
            let size = self.number().ok_or_else(|| start.expected(WANTED))?;
            coordinates.push(sign * i64::try_from(size).unwrap_or(i64::MAX));
            self.skip(',');
        }
        Ok(coordinates)
    }

    fn quotation(&mut self, inside: &'a str) -> Result<String> {
        let closes: &[char] = if self.0.starts_with('"') { &['"'] } else { &['"', '”', '“', '»'] };
        let (mut text, mut letters) = (String::new(), inside.chars());
        while let Some(letter) = letters.next() {
            if closes.contains(&letter) {
                self.0 = letters.as_str();
                return Ok(text);
            }
            let escapes = letter == '\\' && letters.as_str().starts_with(['"', '\\']);
            text.extend(if escapes { letters.next() } else { Some(letter) });
        }
        refuse!("the quotation {} is not closed", quoted(inside))
    }
}

fn lowered(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        word.into()
    } else {
        word.to_lowercase().into()
    }
}

pub fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A name as written in a line, with quotes if it needs them.
pub fn written(name: &str) -> Cow<'_, str> {
    if name.contains(ends_a_name) || lowered(name) != name || name.starts_with(|letter: char| !letter.is_alphabetic()) {
        in_quotes(name).into()
    } else {
        name.into()
    }
}
