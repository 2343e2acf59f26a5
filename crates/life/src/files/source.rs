//! Loads a pattern file's text, and slices it into spans that know their location for error messages.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::read::MultiGzDecoder;
use quadrille_core::text::decode_exactly;
use quadrille_core::{Error, Result, refuse};

use crate::Memory;

const MAX_MEGABYTES: u64 = 1024;
/// A small file can unpack to a thousand times its size.
const MAX_UNPACKED_MEGABYTES: u64 = 256;
const GZIP: [u8; 2] = [0x1F, 0x8B];
const ZIP: [u8; 4] = *b"PK\x03\x04";

/// Returns a file's text in UTF-8, and decompresses it first if it is gzipped.
pub(super) fn load(source: impl Read, memory: Memory) -> Result<Vec<u8>> {
    let mut bytes = read(source, MAX_MEGABYTES, memory, |error| format!("cannot read it: {error}"))?;
    // A browser may gzip a file that is already gzipped.
    for _ in 0..2 {
        if bytes.starts_with(&GZIP) {
            let damage = |error: io::Error| format!("its gzip data is damaged or cut short ({error})");
            bytes = read(MultiGzDecoder::new(&bytes[..]), MAX_UNPACKED_MEGABYTES, memory.minus(bytes.len()), damage)?;
        }
    }
    if bytes.starts_with(&ZIP) {
        refuse!("it is a zip archive; unpack the pattern from it first");
    }
    // Text in another encoding is copied, and may grow.
    if str::from_utf8(&bytes).is_err() {
        memory.check_fits(4 * bytes.len(), "its text")?;
    }
    match decode_exactly(&bytes).0 {
        Cow::Owned(text) => bytes = text.into_bytes(),
        Cow::Borrowed(text) => {
            let mark = bytes.len() - text.len();
            bytes.drain(..mark);
        }
    }
    bytes.truncate(bytes.iter().rposition(|byte| ![0, 0x1A].contains(byte)).map_or(0, |last| last + 1));
    Ok(bytes)
}

fn read(source: impl Read, megabytes: u64, memory: Memory, failure: impl Fn(io::Error) -> String) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(memory.bytes().min(megabytes << 20) + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Error::input(failure(error)))?;
    if bytes.len() as u64 > megabytes << 20 {
        refuse!("its text is over the limit of {megabytes} MB");
    }
    memory.check_fits(bytes.len(), "its text")?;
    Ok(bytes)
}

/// A range of bytes in a file.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    file: &'a [u8],
    start: usize,
    end: usize,
}

impl<'a> Span<'a> {
    pub(super) fn whole(file: &'a [u8]) -> Self {
        Self { file, start: 0, end: file.len() }
    }

    pub(super) fn bytes(self) -> &'a [u8] {
        &self.file[self.start..self.end]
    }

    /// The conversion is lossy because a span may end inside a character, although the whole file is valid UTF-8.
    pub(super) fn text(self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.bytes())
    }

    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub(super) fn skip(self, bytes: usize) -> Self {
        Self { start: (self.start + bytes).min(self.end), ..self }
    }

    pub(super) fn take(self, bytes: usize) -> Self {
        Self { end: (self.start + bytes).min(self.end), ..self }
    }

    /// From its start to the end of the file.
    pub(super) fn onwards(self) -> Self {
        Self { end: self.file.len(), ..self }
    }

    /// From its end to the end of the file.
    pub(super) fn beyond(self) -> Self {
        Self { start: self.end, ..self.onwards() }
    }

    /// From the start of the file up to it.
    pub(super) fn before(self) -> Self {
        Self { start: 0, end: self.start, ..self }
    }

    /// How far into its line it starts.
    pub(super) fn indent(self) -> usize {
        self.file[..self.start].iter().rev().take_while(|byte| !b"\n\r".contains(byte)).count()
    }

    pub(super) fn trimmed(self) -> Self {
        let mut bytes = self.bytes();
        // Text that is copied from a web page often has non-breaking spaces.
        while let Some(rest) = bytes.trim_ascii_start().strip_prefix("\u{A0}".as_bytes()) {
            bytes = rest;
        }
        let start = self.end - bytes.trim_ascii_start().len();
        while let Some(rest) = bytes.trim_ascii_end().strip_suffix("\u{A0}".as_bytes()) {
            bytes = rest;
        }
        Self { start, end: start + bytes.trim_ascii().len(), ..self }
    }

    /// If the span starts with `prefix`, in either letter case, returns the rest of it, trimmed.
    pub(super) fn after(self, prefix: &str) -> Option<Self> {
        self.take(prefix.len())
            .bytes()
            .eq_ignore_ascii_case(prefix.as_bytes())
            .then(|| self.skip(prefix.len()).trimmed())
    }

    /// Each line, trimmed. A line ends in LF, CRLF or CR.
    pub(super) fn lines(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let bytes = Some(self.bytes()).filter(|bytes| !bytes.is_empty())?;
            let length = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(bytes.len());
            let line = self.take(length);
            self = self.skip(length + if bytes[length..].starts_with(b"\r\n") { 2 } else { 1 });
            Some(line.trimmed())
        })
    }

    /// Splits the span at white space and at the bytes in `also`.
    pub(super) fn words(mut self, also: &'static [u8]) -> impl Iterator<Item = Self> {
        let ends = move |byte: &u8| byte.is_ascii_whitespace() || also.contains(byte);
        std::iter::from_fn(move || {
            self = self.skip(self.bytes().iter().position(|byte| !ends(byte))?);
            let word = self.take(self.bytes().iter().position(ends).unwrap_or(self.bytes().len()));
            self.start = word.end;
            Some(word)
        })
    }

    pub(super) fn parsed<T: std::str::FromStr>(self) -> Option<T> {
        str::from_utf8(self.bytes()).ok()?.parse().ok()
    }

    pub(super) fn number<T: std::str::FromStr>(self, what: &str) -> Result<T> {
        self.take(64)
            .text()
            .parse()
            .map_err(|_| self.error(format!("{} is not {what}", quadrille_core::text::quoted(&self.take(64).text()))))
    }

    /// The first character, quoted for an error message.
    pub(super) fn first_char_quoted(self) -> String {
        quadrille_core::text::quoted(&self.take(4).text().chars().take(1).collect::<String>())
    }

    pub(super) fn error(self, cause: impl Into<String>) -> Error {
        self.locate(Error::input(cause))
    }

    /// Adds the line and column of the span's start to `error`.
    pub(super) fn locate(self, error: Error) -> Error {
        let before = &self.file[..self.start];
        let is_break =
            |at: &usize| before[*at] == b'\n' || (before[*at] == b'\r' && self.file.get(at + 1) != Some(&b'\n'));
        let (breaks, last) = (0..before.len()).filter(is_break).fold((0, 0), |(count, _), at| (count + 1, at + 1));
        let column = before[last..].iter().filter(|&&byte| byte & 0xC0 != 0x80).count() + 1;
        error.at(format_args!("line {}, column {column}", breaks + 1))
    }
}
