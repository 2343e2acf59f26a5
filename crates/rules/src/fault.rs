//! Mistakes in a rule file, and how they are shown.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use quadrille_core::Error;
use rustc_hash::FxHashSet;

use crate::editing::Mistake;
use crate::limits::MAX_FAULTS;
use crate::syntax::is_in_name;

/// A stretch of a file, in bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    const NOWHERE: Self = Self { start: usize::MAX, end: usize::MAX };

    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// A file's text, and where its lines start.
pub(crate) struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, starts: [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect() }
    }

    /// Of the line on which a span starts, counted from 1.
    pub(crate) fn number(&self, span: Span) -> usize {
        self.starts.partition_point(|&start| start <= span.start)
    }

    /// The line on which a span starts.
    pub(crate) fn around(&self, span: Span) -> &'a str {
        self.text[self.starts[self.number(span) - 1]..].split('\n').next().unwrap_or_default()
    }

    /// A span's words, on one line, cut short if they are many.
    pub(crate) fn words(&self, span: Span) -> String {
        const SHOWN: usize = 100;
        let end = self.text.floor_char_boundary(span.end.min(span.start + 20 * SHOWN));
        let uncommented = self.text[span.start..end].lines().filter_map(|line| line.split('#').next());
        let words = uncommented.flat_map(str::split_whitespace).take(SHOWN).collect::<Vec<_>>().join(" ");
        words.char_indices().nth(SHOWN).map_or_else(|| words.clone(), |(end, _)| format!("{}…", &words[..end]))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) span: Span,
    pub(crate) message: String,
    /// What to write in its place.
    pub(crate) help: Option<String>,
}

impl Fault {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    /// A fault of the whole file, such as a missing part.
    pub(crate) fn whole(message: impl Into<String>) -> Self {
        Self::new(Span::NOWHERE, message)
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Shows how such a line is written, unless there is better help already.
    pub(crate) fn example(self, line: &str) -> Self {
        if self.help.is_some() { self } else { self.help(format!("as in `{line}`")) }
    }

    /// Offers the known name that is most like the one typed, if any is near.
    pub(crate) fn suggesting<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let typed = typed.to_lowercase();
        let allowed = (typed.chars().count() / 3).clamp(1, 3);
        let distances = known.into_iter().map(|name| (strsim::damerau_levenshtein(&typed, &name.to_lowercase()), name));
        let near = distances.filter(|&(distance, name)| distance <= allowed && distance < name.len());
        match near.min_by_key(|&(distance, name)| (distance, name.len().abs_diff(typed.len()), name)) {
            Some((_, near)) => self.help(format!("did you mean `{near}`?")),
            None => self,
        }
    }
}

/// The faults found so far, with at most one for each place.
#[derive(Debug, Default)]
pub(crate) struct Faults(Vec<Fault>);

impl Faults {
    pub(crate) fn add(&mut self, fault: Fault) {
        let is_alike = |known: &Fault| *known == fault || known.span == fault.span && fault.span != Span::NOWHERE;
        if self.0.len() <= MAX_FAULTS && !self.0.iter().any(is_alike) {
            self.0.push(fault);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The words on the lines that have a fault, in lower case.
    pub(crate) fn words_nearby(&self, lines: &Lines) -> FxHashSet<String> {
        let placed = self.0.iter().filter(|fault| fault.span != Span::NOWHERE).map(|fault| lines.around(fault.span));
        placed.flat_map(|line| line.split(|letter| !is_in_name(letter))).map(str::to_lowercase).collect()
    }

    /// In the file's order.
    pub(crate) fn into_mistakes(mut self, lines: &Lines) -> Vec<Mistake> {
        self.0.truncate(MAX_FAULTS);
        self.0.sort_by_key(|fault| fault.span.start);
        let mistake = |Fault { span, message, help }| {
            let place = (span != Span::NOWHERE).then(|| {
                let (line, source) = (lines.number(span), lines.around(span));
                let column = |at: usize| {
                    let before = source.floor_char_boundary(at - lines.starts[line - 1]);
                    source[..before].encode_utf16().count()
                };
                (line, column(span.start), column(span.end))
            });
            Mistake { place, message, help }
        };
        self.0.into_iter().map(mistake).collect()
    }

    /// All of them in the file's order, each under its line with a mark at the place.
    pub(crate) fn into_error(mut self, text: &str) -> Error {
        let has_more = self.0.len() > MAX_FAULTS;
        self.0.truncate(MAX_FAULTS);
        self.0.sort_by_key(|fault| fault.span.start);
        let lines = Lines::new(text);
        let mut shown: Vec<_> = self.0.iter().map(|fault| shown(fault, &lines)).collect();
        shown.extend(has_more.then(|| "There are more mistakes. Mend these first.".to_owned()));
        Error::input(shown.join("\n\n"))
    }
}

fn shown(Fault { span, message, help }: &Fault, lines: &Lines) -> String {
    if *span == Span::NOWHERE {
        return help.iter().fold(message.clone(), |message, help| format!("{message}: {help}"));
    }
    let (number, source) = (lines.number(*span), lines.around(*span));
    let start = lines.starts[number - 1];
    let mark = AnnotationKind::Primary.span(span.start - start..(span.end - start).min(source.len()));
    let snippet = Snippet::source(source).line_start(number).annotation(mark.label(help.as_deref()));
    let picture = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
    format!("line {number}: {message}\n{}", picture.trim_end())
}
