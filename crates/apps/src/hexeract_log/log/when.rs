//! Dates and times in a log.

use std::borrow::Cow;

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use quadrille_core::text::quoted;
use quadrille_core::{Error, Result, refuse};
use quadrille_games::hexeract::calendar::{DAY, Moment};
use quadrille_games::hexeract::words::Words;

/// The upper limit leaves room for the route planner to look ten years ahead.
const YEARS: std::ops::RangeInclusive<i16> = 1..=9980;

/// A bare date is 00:00, or `previous` if that was the same day.
pub(super) fn read(words: &mut Words<'_>, previous: Option<Moment>) -> Result<Moment> {
    let mut start = *words;
    let is_part = |letter: char| letter.is_ascii_digit() || "-+:.,TtZz".contains(letter);
    let mut text = Cow::from(words.take_while(|letter| !letter.is_whitespace() && !matches!(letter, '"' | '#')));
    if !text.starts_with(|letter: char| letter.is_ascii_digit()) {
        return Err(start.expected("a date such as 2022-03-28"));
    }
    // Accept a space before the time and before the offset. A player's name may look like either, but is followed by a
    // colon.
    for is_time in [true, false] {
        let mut ahead = *words;
        let word = ahead.take_while(|letter| !letter.is_whitespace());
        let word = if ["utc", "gmt"].iter().any(|name| name.eq_ignore_ascii_case(word)) { "Z" } else { word };
        let fits = match is_time {
            true => {
                !text.contains(['T', 't'])
                    && word.contains(':')
                    && word.starts_with(|first: char| first.is_ascii_digit())
            }
            false => text.contains(':') && word.starts_with(['+', '-', 'Z', 'z']),
        };
        if fits && word.chars().all(is_part) && !word.ends_with(':') && !{ ahead }.skip(':') {
            text += if !is_time {
                ""
            } else if word.find(':') == Some(1) {
                "T0"
            } else {
                "T"
            };
            text += word;
            *words = ahead;
        }
    }
    let unreadable =
        |_| Error::input(format!("{} is not a date such as 2022-03-28 or 2022-03-28T09:00Z", quoted(&text)));
    let pieces = Pieces::parse(&*text).map_err(unreadable)?;
    if !YEARS.contains(&pieces.date().year()) {
        refuse!("the year must be from {} to {}", YEARS.start(), YEARS.end());
    }
    if pieces.time_zone_annotation().is_some() && pieces.offset().is_none() {
        refuse!("give {} an offset such as +01:00, not a zone's name", quoted(&text));
    }
    let local = pieces.date().to_datetime(pieces.time().unwrap_or(Time::MIN));
    let moment =
        pieces.to_numeric_offset().unwrap_or(Offset::UTC).to_timestamp(local).map_err(unreadable)?.as_millisecond();
    Ok(previous
        .filter(|previous| pieces.time().is_none() && (moment..moment + DAY).contains(previous))
        .unwrap_or(moment))
}

/// Parses a whole string, such as the value of `--at`. It also accepts `now`.
pub fn parse(text: &str) -> Result<Moment> {
    if text.trim().eq_ignore_ascii_case("now") {
        return Ok(now());
    }
    let mut words = Words(text);
    read(&mut words, None).and_then(|moment| words.end().map(|()| moment))
}

/// The current time, rounded down to the second.
pub fn now() -> Moment {
    Timestamp::now().as_second() * 1000
}

/// Formats a moment in UTC, with `strftime` codes.
pub(crate) fn formatted(moment: Moment, format: &str) -> String {
    Timestamp::from_millisecond(moment).unwrap_or(Timestamp::MAX).strftime(format).to_string()
}

/// Formats a moment for a log line. Seconds are left out if they are zero.
pub fn written(moment: Moment) -> String {
    formatted(moment, if moment % 60_000 == 0 { "%Y-%m-%dT%H:%MZ" } else { "%Y-%m-%dT%H:%M:%S%.fZ" })
}
