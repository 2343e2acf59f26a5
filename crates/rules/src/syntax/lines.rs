//! A file as a tree of lines: each holds those that are indented under it.

use super::tokens::{self, Kind, Token};
use crate::fault::{Fault, Faults, Span};
use crate::limits::MAX_NESTING;

const TAB: usize = 4;
/// No step starts with one of these, so a line that does goes on from the one above.
const JOINING_WORDS: [&str; 6] = ["and", "or", "where", "without", "wrapped", "numbered"];

#[derive(Debug)]
pub(super) struct Line<'a> {
    /// Never empty.
    pub(super) tokens: Vec<Token>,
    pub(super) under: Vec<Self>,
    pub(super) file: &'a str,
    indent: usize,
}

impl Line<'_> {
    pub(super) fn span(&self) -> Span {
        self.tokens[0].span.to(self.tokens[self.tokens.len() - 1].span)
    }

    /// Adds its tokens, and those of every line under it.
    pub(super) fn flatten<'a>(&'a self, tokens: &mut Vec<&'a Token>) {
        tokens.extend(&self.tokens);
        self.under.iter().for_each(|line| line.flatten(tokens));
    }

    /// For a line with steps under it: its own tokens, with any that run on, and then the steps.
    pub(super) fn header(&self) -> (Vec<&Token>, &[Self]) {
        let (mut tokens, mut open): (Vec<_>, _) = (self.tokens.iter().collect(), open_brackets(&self.tokens));
        let mut under = self.under.as_slice();
        while let [line, rest @ ..] = under
            && (open > 0 || is_unfinished(tokens[tokens.len() - 1]) || line.runs_on())
        {
            let known = tokens.len();
            line.flatten(&mut tokens);
            open += open_brackets(tokens[known..].iter().copied());
            under = rest;
        }
        (tokens, under)
    }

    fn runs_on(&self) -> bool {
        let first = &self.tokens[0];
        matches!(first.kind, Kind::Text(_) | Kind::Sign(_)) || JOINING_WORDS.iter().any(|word| first.is(word))
    }
}

fn open_brackets<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> isize {
    let change = |token: &Token| match token.kind {
        Kind::Sign("(" | "[") => 1,
        Kind::Sign(")" | "]") => -1,
        _ => 0,
    };
    tokens.into_iter().map(change).sum()
}

fn is_unfinished(last: &Token) -> bool {
    matches!(last.kind, Kind::Sign(sign) if !")]:".contains(sign)) || last.is("and") || last.is("or")
}

/// Reads from the byte `start` on. A line that cannot be read is left out, with those under it.
pub(super) fn read<'a>(file: &'a str, mut start: usize, faults: &mut Faults) -> Vec<Line<'a>> {
    let (mut top, mut open, mut skip_under) = (Vec::new(), Vec::<Line>::new(), None);
    for text in file[start..].split_inclusive('\n') {
        let spaces = text.chars().take_while(|letter| letter.is_whitespace());
        let indent = spaces.fold(0, |indent, space| if space == '\t' { indent / TAB * TAB + TAB } else { indent + 1 });
        let read = tokens::read(text, start);
        start += text.len();
        if read.as_ref().is_ok_and(Vec::is_empty) || skip_under.is_some_and(|skipped| indent > skipped) {
            continue;
        }
        skip_under = None;
        // A closing bracket may stand right under the start of its line.
        let closes = read.as_ref().is_ok_and(|tokens| tokens[0].is(")") || tokens[0].is("]"));
        close_down_to(indent + usize::from(closes), &mut open, &mut top);
        match read {
            Ok(tokens) if open.len() < MAX_NESTING => open.push(Line { tokens, under: Vec::new(), file, indent }),
            Ok(tokens) => {
                faults.add(Fault::new(tokens[0].span, format!("this is nested past the limit of {MAX_NESTING} deep")));
                skip_under = Some(indent);
            }
            Err(fault) => {
                faults.add(fault);
                // What it was part of would only give more faults.
                skip_under = Some(open.first().map_or(indent, |outermost| outermost.indent));
                open.clear();
            }
        }
    }
    close_down_to(0, &mut open, &mut top);
    top
}

fn close_down_to<'a>(indent: usize, open: &mut Vec<Line<'a>>, top: &mut Vec<Line<'a>>) {
    while let Some(line) = open.pop_if(|line| line.indent >= indent) {
        open.last_mut().map_or(&mut *top, |above| &mut above.under).push(line);
    }
}
