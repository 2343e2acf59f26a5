//! A pattern's fate, as a sentence and as data.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Fate;

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dies { at } => write!(f, "It dies out at generation {at}."),
            Self::Unknown { after } => write!(
                f,
                "It neither dies nor repeats as a whole in {after} generations. It may be growing, or sending things away."
            ),
            Self::Repeats { from, period, shift: (dx, dy), apgcode } => {
                let subject = if *from == 0 { "It".to_owned() } else { format!("From generation {from} it") };
                match (speed(*dx, *dy, *period), period) {
                    (Some(speed), _) => {
                        write!(f, "{subject} travels at {speed}, by ({dx}, {dy}) in a period of {period}.")
                    }
                    (None, 1) => write!(f, "{subject} is still."),
                    (None, _) => write!(f, "{subject} oscillates with period {period}."),
                }?;
                apgcode.iter().try_for_each(|code| write!(f, " Its apgcode is {code}."))
            }
        }
    }
}

/// The fields that `quadrille life identify --json` prints.
impl Serialize for Fate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, generation) = match self {
            Self::Dies { at } => ("dies", at),
            Self::Unknown { after } => ("unknown", after),
            Self::Repeats { from, shift: (0, 0), period: 1, .. } => ("still", from),
            Self::Repeats { from, shift: (0, 0), .. } => ("oscillator", from),
            Self::Repeats { from, .. } => ("spaceship", from),
        };
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("kind", kind)?;
        fields.serialize_entry("generation", generation)?;
        if let Self::Repeats { period, shift: (dx, dy), apgcode, .. } = self {
            fields.serialize_entry("period", period)?;
            fields.serialize_entry("dx", dx)?;
            fields.serialize_entry("dy", dy)?;
            fields.serialize_entry("speed", &speed(*dx, *dy, *period))?;
            fields.serialize_entry("apgcode", apgcode)?;
        }
        fields.end()
    }
}

/// Formats a speed in lowest terms, as a fraction of c (one cell per generation). Returns `None` for no movement.
fn speed(dx: i64, dy: i64, period: u64) -> Option<String> {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let (long, short) = (dx.unsigned_abs().max(dy.unsigned_abs()), dx.unsigned_abs().min(dy.unsigned_abs()));
    let common = gcd(gcd(long, short), period);
    let (long, short, period) = (long / common, short / common, period / common);
    let shown = |number: u64, lead: &str| if number == 1 { String::new() } else { format!("{lead}{number}") };
    let (times, over) = (shown(long, ""), shown(period, "/"));
    match short {
        0 if long == 0 => None,
        0 => Some(format!("{times}c{over} orthogonal")),
        _ if short == long => Some(format!("{times}c{over} diagonal")),
        _ => Some(format!("({long},{short})c{over} oblique")),
    }
}
