//! A pattern's fate, as a sentence and as data.

use std::fmt;

use num_integer::gcd;
use quadrille_core::text::{counted, listed};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Fate;

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dies { at } => write!(f, "It dies out at generation {at}."),
            Self::Unknown { after } => {
                write!(f, "After {after} generations it has not yet died, repeated, settled or grown steadily.")
            }
            Self::Settles { from, period, ships, objects } => {
                let (all, ships) = (objects.values().sum::<u64>() as usize, *ships as usize);
                let staying = counted(all - ships, "object")
                    + &if *period > 1 { format!(" with period {period}") } else { " at rest".to_owned() };
                let parts = [
                    (all > ships).then_some(staying),
                    (ships > 0).then(|| counted(ships, "spaceship") + " flying off"),
                ];
                write!(
                    f,
                    "It settles at generation {from}, into {}.",
                    listed(&parts.into_iter().flatten().collect::<Vec<_>>())
                )
            }
            Self::Emits { from, period, shift: (dx, dy), ships, debris, .. } => {
                let made = [
                    (*ships > 0).then(|| counted(*ships as usize, "spaceship")),
                    (*debris > 0).then(|| counted(*debris as usize, "object") + " of debris"),
                ];
                let made = listed(&made.into_iter().flatten().collect::<Vec<_>>());
                match (speed(*dx, *dy, *period), if *ships > 0 { "rake" } else { "puffer" }) {
                    (Some(speed), kind) => {
                        write!(f, "{} is a {kind} of period {period}, which travels at {speed}", subject(*from))
                    }
                    (None, _) => write!(f, "{} is a gun of period {period}", subject(*from)),
                }?;
                write!(f, ". In each period it makes {made}.")
            }
            Self::Grows { from, period, cells } => {
                let (cells, period) = (counted(*cells as usize, "cell"), counted(*period as usize, "generation"));
                write!(f, "{} has grown steadily, by {cells} in {period}.", subject(*from))
            }
            Self::Repeats { from, period, shift: (dx, dy), apgcode } => {
                let subject = subject(*from);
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

impl Fate {
    /// Its speed and direction, if it travels.
    #[doc(hidden)]
    pub fn speed(&self) -> Option<String> {
        let (Self::Repeats { period, shift, .. } | Self::Emits { period, shift, .. }) = self else { return None };
        speed(shift.0, shift.1, *period)
    }
}

fn subject(from: u64) -> String {
    if from == 0 { "It".to_owned() } else { format!("From generation {from} it") }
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
            Self::Settles { from, .. } => ("settles", from),
            Self::Emits { from, shift: (0, 0), .. } => ("gun", from),
            Self::Emits { from, .. } => ("puffer", from),
            Self::Grows { from, .. } => ("grows", from),
        };
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("kind", kind)?;
        fields.serialize_entry("generation", generation)?;
        if let Self::Repeats { period, .. }
        | Self::Settles { period, .. }
        | Self::Emits { period, .. }
        | Self::Grows { period, .. } = self
        {
            fields.serialize_entry("period", period)?;
        }
        if let Self::Repeats { shift: (dx, dy), .. } | Self::Emits { shift: (dx, dy), .. } = self {
            fields.serialize_entry("dx", dx)?;
            fields.serialize_entry("dy", dy)?;
            fields.serialize_entry("speed", &self.speed())?;
        }
        match self {
            Self::Repeats { apgcode, .. } => fields.serialize_entry("apgcode", apgcode)?,
            Self::Settles { ships, objects, .. } => {
                fields.serialize_entry("ships", ships)?;
                fields.serialize_entry("objects", objects)?;
            }
            Self::Emits { shift, ships, debris, objects, .. } => {
                fields.serialize_entry("objects", objects)?;
                fields.serialize_entry("ships", ships)?;
                fields.serialize_entry("debris", debris)?;
                fields.serialize_entry("rake", &(*shift != (0, 0) && *ships > 0))?;
            }
            Self::Grows { cells, .. } => fields.serialize_entry("cells", cells)?,
            Self::Dies { .. } | Self::Unknown { .. } => {}
        }
        fields.end()
    }
}

/// Formats a speed in lowest terms, as a fraction of c (one cell per generation). Returns `None` for no movement.
fn speed(dx: i64, dy: i64, period: u64) -> Option<String> {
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
