//! Reading text as people really save it, and quoting it back to them safely.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::{Error, Result};

/// Marks that mail, chat and word processors put around pasted text.
pub const QUOTES: &[char] = &['"', '\'', '`', '“', '”', '‘', '’', '„', '«', '»', '<', '>'];
/// The detector is slow after the first byte that is not ASCII, so it is given only this many more.
const SAMPLE_BYTES: usize = 64 << 10;

/// The one place where a user's bytes become text. It gives their encoding too.
pub fn decode_exactly(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// A user's bytes as [`tidied`] text.
pub fn decode(bytes: &[u8]) -> String {
    tidied(&decode_exactly(bytes).0)
}

/// Makes every line end in `\n`, and drops the invisible marks that editors and web pages leave.
pub fn tidied(text: &str) -> String {
    let mut text = text.to_owned();
    for (odd, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{FEFF}", ""), ("\u{200B}", ""), ("\u{1A}", "")] {
        if text.contains(odd) {
            text = text.replace(odd, plain);
        }
    }
    text
}

/// A user's text as it goes in a message: quoted, short, and with no control characters.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::new();
    for character in text.chars().take(SHOWN) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    let more = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("\"{shown}{more}\"")
}

/// Refuses a name, offering the nearest known one and then all of them.
pub fn unknown(what: &str, name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Error {
    let known: Vec<_> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let hint = did_you_mean(name, known.iter().copied());
    let choices = match known.as_slice() {
        [] => "there are none".to_owned(),
        _ => format!("choose from {}", known.join(", ")),
    };
    Error::input(format!("unknown {what} {}{hint}; {choices}", quoted(name)))
}

/// A suggestion in brackets, after a space, if one of the known names is near. Otherwise it is empty.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = name.to_lowercase().chars().take(40).collect();
    let nearest = known
        .into_iter()
        .map(|candidate| (strsim::damerau_levenshtein(&typed, &candidate.to_lowercase()), candidate))
        .filter(|(distance, candidate)| *distance <= 2 && *distance < candidate.len())
        .min_by_key(|(distance, _)| *distance);
    nearest.map_or(String::new(), |(_, near)| format!(" (did you mean {near}?)"))
}

/// `1 cell`, `2 cells`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// CSV in which text stays text. A spreadsheet would run a cell that starts like a formula.
pub fn spreadsheet(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let as_text = |cell: String| {
        let is_number = cell.starts_with('-') && cell.parse().is_ok_and(f64::is_finite);
        if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number { format!("'{cell}") } else { cell }
    };
    let failed = |error: &dyn std::fmt::Display| Error::system(format!("cannot write the table: {error}"));
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for row in rows {
        sheet.write_record(row.into_iter().map(as_text)).map_err(|error| failed(&error))?;
    }
    sheet.into_inner().map_err(|error| failed(&error))
}

/// Text that stays text in HTML or SVG.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_alike() {
        let utf16 =
            |order: fn(u16) -> [u8; 2]| -> Vec<u8> { "\u{FEFF}a\r\né".encode_utf16().flat_map(order).collect() };
        for bytes in ["\u{FEFF}a\r\né".into(), "a\ré".into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(decode(&bytes), "a\né");
        }
        assert_eq!(decode(b"name: Ren\xE9e\r\n"), "name: Renée\n");
        assert_eq!(decode(b"name: \xCF\xEB\xE5\xF1\xE5\xED\xFC"), "name: Плесень");
        // A sample that ends inside a letter is still UTF-8.
        let long = format!("éa{}", "é".repeat(SAMPLE_BYTES));
        assert_eq!(decode(long.as_bytes()), long);
    }

    #[test]
    fn quoting_tames_escapes_and_length() {
        assert_eq!(quoted("a\u{1b}[2J"), r#""a\u{1b}[2J""#);
        assert_eq!(quoted(&"x".repeat(500)).chars().count(), 43);
    }

    #[test]
    fn a_near_miss_is_offered_and_a_far_one_is_not() {
        let message = |name| unknown("option", name, ["size", "colours"]).to_string();
        assert_eq!(message("colors"), "unknown option \"colors\" (did you mean colours?); choose from size, colours");
        assert_eq!(message("zebra"), "unknown option \"zebra\"; choose from size, colours");
    }
}
