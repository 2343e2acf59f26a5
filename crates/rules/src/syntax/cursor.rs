//! A place in the tokens of one line, and what is expected there.

use super::lines::Line;
use super::tokens::{Kind, Token};
use super::tree::{Name, Text};
use crate::fault::{Fault, Span};

/// Every other keyword may also be a name, so a new one can never break an old file.
pub(super) const RESERVED: [&str; 12] =
    ["and", "or", "not", "in", "is", "if", "then", "else", "for", "where", "yes", "no"];

pub(super) type Parsed<T> = Result<T, Fault>;

pub(super) struct Cursor<'a> {
    /// Never empty.
    tokens: Vec<&'a Token>,
    next: usize,
    file: &'a str,
    /// How many expressions or steps are open around this place.
    pub(super) depth: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(tokens: Vec<&'a Token>, file: &'a str) -> Self {
        Self { tokens, next: 0, file, depth: 0 }
    }

    /// Over some lines, of which there is at least one, and all that run on from them.
    pub(super) fn over(lines: &'a [Line<'a>]) -> Self {
        let mut tokens = Vec::new();
        lines.iter().for_each(|line| line.flatten(&mut tokens));
        Self::new(tokens, lines[0].file)
    }

    pub(super) fn peek(&self) -> Option<&'a Kind> {
        self.tokens.get(self.next).map(|token| &token.kind)
    }

    pub(super) fn at(&self, word: &str) -> bool {
        self.ahead(0, word)
    }

    pub(super) fn ahead(&self, count: usize, word: &str) -> bool {
        self.tokens.get(self.next + count).is_some_and(|token| token.is(word))
    }

    /// The next token's place, or at the end of the line the place just after the last.
    pub(super) fn span(&self) -> Span {
        let end = self.tokens[self.tokens.len() - 1].span.end;
        self.tokens.get(self.next).map_or(Span { start: end, end }, |token| token.span)
    }

    /// From `start` to the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next.max(1) - 1].span)
    }

    pub(super) fn skip(&mut self) {
        self.next += 1;
    }

    /// Takes these keywords or signs, parted by spaces, if they all come next.
    pub(super) fn take(&mut self, words: &str) -> bool {
        let found = words.split(' ').enumerate().all(|(count, word)| self.ahead(count, word));
        self.next += if found { words.split(' ').count() } else { 0 };
        found
    }

    pub(super) fn expect(&mut self, words: &str) -> Parsed<()> {
        if self.take(words) { Ok(()) } else { Err(self.expected(&format!("`{words}`"))) }
    }

    pub(super) fn expected(&self, what: &str) -> Fault {
        let span = self.span();
        let found = match self.peek() {
            None => "but the line ends".to_owned(),
            Some(Kind::Text(_)) => "not text in quotes".to_owned(),
            Some(_) => format!("not `{}`", &self.file[span.start..span.end]),
        };
        Fault::new(span, format!("expected {what}, {found}"))
    }

    /// Refuses the next word, offering the nearest of those that could stand there.
    pub(super) fn expected_one_of(&self, what: &str, words: &[&str]) -> Fault {
        let fault = self.expected(what).help(format!("choose from {}", words.join(", ")));
        match self.peek() {
            Some(Kind::Name(typed)) => fault.suggesting(typed, words.iter().copied()),
            _ => fault,
        }
    }

    pub(super) fn name(&mut self, what: &str) -> Parsed<Name> {
        match self.peek() {
            Some(Kind::Name(key)) if !RESERVED.contains(&key.as_str()) => {
                let span = self.span();
                self.skip();
                Ok(Name { key: key.clone(), written: self.file[span.start..span.end].to_owned(), span })
            }
            _ => Err(self.expected(what)),
        }
    }

    /// Texts in a row are one text, so that a long one can take several lines.
    pub(super) fn optional_text(&mut self) -> Option<Text> {
        let (start, mut parts) = (self.span(), Vec::new());
        while let Some(Kind::Text(part)) = self.peek() {
            parts.push(part.trim());
            self.skip();
        }
        (!parts.is_empty()).then(|| Text { words: parts.join(" "), span: self.since(start) })
    }

    pub(super) fn text(&mut self, what: &str) -> Parsed<Text> {
        self.optional_text().ok_or_else(|| self.expected(&format!("{what} in double quotes")))
    }

    pub(super) fn end(&self) -> Parsed<()> {
        if self.peek().is_none() {
            return Ok(());
        }
        let fault = self.expected("the end of the line");
        let before = &self.file[self.since(self.span()).end..self.span().start];
        Err(match before.contains('\n') {
            true => fault.help("this is indented further than the line above, so it is read as part of that line"),
            false if self.at(")") || self.at("]") => fault.help("no bracket is open here"),
            false if self.at(",") => {
                fault.help("join cells with `|`, put other things in [square brackets], or give each a line")
            }
            false if self.at("and") => fault.help("in a list of names, write a comma instead"),
            false
                if matches!(self.peek(), Some(Kind::Name(_)))
                    && ["my", "mine", "their", "theirs"]
                        .contains(&self.file[..self.span().start].split_whitespace().last().unwrap_or_default()) =>
            {
                fault.help("for one side's pieces of a kind, write `mine & king` or `theirs & king`")
            }
            false => fault,
        })
    }

    /// One or more things with commas between them.
    pub(super) fn listed<T>(&mut self, mut read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut all = vec![read(self)?];
        while self.take(",") {
            all.push(read(self)?);
        }
        Ok(all)
    }
}
