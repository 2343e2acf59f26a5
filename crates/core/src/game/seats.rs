//! Seats at the table, and sets of them.

/// A player's index in the order of play, from 0.
pub type Seat = usize;

/// The most seats that a game may have.
pub const MAX_SEATS: usize = 8;

/// A set of seats.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Seats(u8);

impl Seats {
    /// No seat at all.
    pub const NONE: Self = Self(0);

    /// Just this seat, or none if there can be no such seat.
    #[inline]
    pub fn only(seat: Seat) -> Self {
        if seat < MAX_SEATS { Self(1 << seat) } else { Self::NONE }
    }

    /// Those whose bits are set.
    #[inline]
    #[doc(hidden)]
    pub fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// Those of the first `seats` seats whose score is highest.
    pub fn leading(seats: usize, score: impl Fn(Seat) -> i64) -> Self {
        let best = (0..seats).map(&score).max();
        (0..seats).filter(|&seat| Some(score(seat)) == best).collect()
    }

    /// Whether `seat` is a member.
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        seat < MAX_SEATS && self.0 >> seat & 1 == 1
    }

    /// The member, if there is exactly one.
    #[inline]
    pub fn sole(self) -> Option<Seat> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as Seat)
    }

    /// The members in order.
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        (0..MAX_SEATS).filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |set, seat| set | 1 << seat))
    }
}
