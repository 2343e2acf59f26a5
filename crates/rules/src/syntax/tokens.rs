//! The words, numbers, texts and signs of one line.

use crate::fault::{Fault, Span};
use crate::limits::{MAX_LITERAL, MAX_NAME};

/// Longer signs come first, so that `<=` is not read as `<`.
const SIGNS: [&str; 21] =
    ["..", "<=", ">=", "==", "!=", "(", ")", "[", "]", ",", ":", "=", "<", ">", "+", "-", "*", "/", "%", "&", "|"];
/// Word processors put these in place of `"` and `-`.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const DASHES: [char; 3] = ['–', '—', '−'];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Kind {
    /// In lower case.
    Name(String),
    Number(i64),
    /// In thousandths.
    Decimal(i64),
    Text(String),
    Sign(&'static str),
}

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Span,
}

impl Token {
    /// Whether it is this keyword or sign.
    pub(super) fn is(&self, word: &str) -> bool {
        match &self.kind {
            Kind::Name(name) => name == word,
            Kind::Sign(sign) => *sign == word,
            _ => false,
        }
    }
}

/// `offset` is where the line starts in its file.
pub(super) fn read(line: &str, offset: usize) -> Result<Vec<Token>, Fault> {
    let (mut tokens, mut rest) = (Vec::new(), line.trim_start());
    while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
        let start = offset + line.len() - rest.len();
        let span = |length| Span { start, end: start + length };
        let (kind, length) = if QUOTES.contains(&first) {
            text(rest, first, span)?
        } else if first.is_ascii_digit() {
            number(rest, span)?
        } else if first.is_alphabetic() || first == '_' {
            let name = leading(rest, is_in_name);
            if name.chars().count() > MAX_NAME {
                return Err(Fault::new(span(name.len()), format!("this name is over the limit of {MAX_NAME} letters")));
            }
            (Kind::Name(name.to_lowercase()), name.len())
        } else if DASHES.contains(&first) {
            (Kind::Sign("-"), first.len_utf8())
        } else if let Some(sign) = SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
            (Kind::Sign(sign), sign.len())
        } else {
            return Err(stray(first, span(first.len_utf8())));
        };
        tokens.push(Token { kind, span: span(length) });
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

pub(crate) fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn leading(text: &str, passes: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|letter| !passes(letter)).unwrap_or(text.len())]
}

/// A text that opens with a straight quote closes only with one, so that it can hold curly ones.
fn text(rest: &str, opening: char, span: impl Fn(usize) -> Span) -> Result<(Kind, usize), Fault> {
    let inside = &rest[opening.len_utf8()..];
    let closes = |letter| if opening == '"' { letter == '"' } else { QUOTES.contains(&letter) };
    let Some((length, closing)) = inside.char_indices().find(|&(_, letter)| closes(letter)) else {
        return Err(Fault::new(span(rest.trim_end().len()), "this text has no closing quote")
            .help("end it with \" on this line; a long text goes on in new quotes on the next"));
    };
    let (words, whole) = (inside[..length].replace('\t', " "), opening.len_utf8() + length + closing.len_utf8());
    match words.chars().find(|&letter| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}')) {
        Some(control) => Err(stray(control, span(whole))),
        None => Ok((Kind::Text(words), whole)),
    }
}

fn number(rest: &str, span: impl Fn(usize) -> Span) -> Result<(Kind, usize), Fault> {
    let digits = |text| leading(text, |letter| letter.is_ascii_digit());
    let whole = digits(rest);
    let fraction = rest[whole.len()..].strip_prefix('.').map_or("", digits);
    let length = whole.len() + if fraction.is_empty() { 0 } else { 1 + fraction.len() };
    let attached = leading(&rest[length..], is_in_name);
    let fault = |message: String| Err(Fault::new(span(length + attached.len()), message));
    let Some(value) = whole.parse::<i64>().ok().filter(|&value| value <= MAX_LITERAL) else {
        return fault(format!("this number is over the limit of {MAX_LITERAL}"));
    };
    match (fraction.len(), format!("{fraction:0<3}").parse::<i64>()) {
        _ if !attached.is_empty() => fault("this is neither a number nor a name, which starts with a letter".into()),
        (0, _) => Ok((Kind::Number(value), length)),
        (1..=3, Ok(thousandths)) => Ok((Kind::Decimal(value * 1000 + thousandths), length)),
        _ => fault("a number has at most three digits after its point".into()),
    }
}

fn stray(letter: char, span: Span) -> Fault {
    let shown = if letter.is_ascii_graphic() { letter.to_string() } else { letter.escape_debug().to_string() };
    let fault = Fault::new(span, format!("`{shown}` has no meaning here"));
    match letter {
        '\'' | '‘' | '’' | '`' => fault.help("put text in double quotes"),
        '{' | '}' => fault.help("indent the lines that belong together, and write a list in [square brackets]"),
        ';' => fault.help("give each step a line of its own"),
        '!' | '~' => fault.help("write `not`"),
        '.' | '…' => fault.help("write a range with two dots, as in `1..6`"),
        _ => fault,
    }
}
