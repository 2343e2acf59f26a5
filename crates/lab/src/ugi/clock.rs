//! An outside engine's clock, as `tc=10+0.1` gives it.

use std::str::FromStr;
use std::time::Duration;

use quadrille_core::game::Seat;
use quadrille_core::text::quoted;
use quadrille_core::{Error, Result};

const MAX_SECONDS: f64 = 86_400.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clock {
    pub(super) left: Duration,
    /// The time added after each move.
    pub(super) increment: Duration,
}

impl FromStr for Clock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse().ok().filter(|number| (0.0..=MAX_SECONDS).contains(number));
        let time = |text: &str| {
            let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
            let seconds = 60.0 * number(minutes)? + number(seconds)?;
            (seconds <= MAX_SECONDS).then(|| Duration::from_secs_f64(seconds))
        };
        let (start, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (time(start), time(increment)) {
            (Some(left), Some(increment)) if left.as_millis() > 0 => Ok(Self { left, increment }),
            _ => Err(Error::input(format!(
                "tc must be the seconds for a game, up to {MAX_SECONDS}, and any more for each move, as in 10+0.1, not {}",
                quoted(text)
            ))),
        }
    }
}

/// The clocks' part of `go`, if the mover has one. A seat with no clock is given the mover's, since engines expect all.
pub(super) fn go_arguments(clocks: &[Option<Clock>], mover: Seat) -> Option<String> {
    let own = clocks[mover]?;
    let each = |key: &str, time: fn(Clock) -> Duration| -> String {
        let word =
            |(seat, clock): (u8, &Option<Clock>)| format!(" p{seat}{key} {}", time(clock.unwrap_or(own)).as_millis());
        (1..).zip(clocks).map(word).collect()
    };
    Some(each("time", |clock| clock.left) + &each("inc", |clock| clock.increment))
}

#[test]
fn a_clock_is_parsed_and_sent_with_go() {
    let arguments = |text: &str| go_arguments(&[None, Some(text.parse().ok()?)], 1);
    assert_eq!(arguments("10+0.1").unwrap(), " p1time 10000 p2time 10000 p1inc 100 p2inc 100");
    assert_eq!(arguments(" 1:30 ").unwrap(), " p1time 90000 p2time 90000 p1inc 0 p2inc 0");
    for bad in ["", "0", "-1", "40/60", "1+", "1+2+3", "nan", "inf", "1e9", "2000:0"] {
        assert_eq!(arguments(bad), None, "{bad}");
    }
}
