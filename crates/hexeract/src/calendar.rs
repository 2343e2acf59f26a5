//! When weeks and months begin.

use jiff::Timestamp;
use jiff::tz::Offset;

/// Milliseconds since the Unix epoch.
pub type Moment = i64;

pub const DAY: Moment = 86_400_000;
pub const WEEK: Moment = 7 * DAY;
/// Later than any real date, but small enough that adding to it cannot overflow.
pub(crate) const NEVER: Moment = Moment::MAX / 2;
pub const FIRST_MONDAY: Moment = 4 * DAY;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Calendar {
    Real,
    /// Every month has four weeks, counted from the first Monday.
    Even,
}

impl Calendar {
    /// The first payday after `now`.
    pub fn next_payday(self, now: Moment) -> Moment {
        let real = || {
            let first = Offset::UTC.to_datetime(Timestamp::from_millisecond(now)?).date().last_of_month().tomorrow()?;
            Offset::UTC.to_timestamp(first.into()).map(Timestamp::as_millisecond)
        };
        match self {
            Self::Real => real().unwrap_or(NEVER),
            Self::Even => next_multiple(now, 4 * WEEK),
        }
    }
}

/// The first Monday at 00:00 UTC after `now`.
pub fn next_monday(now: Moment) -> Moment {
    next_multiple(now, WEEK)
}

fn next_multiple(now: Moment, period: Moment) -> Moment {
    now - (now - FIRST_MONDAY).rem_euclid(period) + period
}
