//! The players' clocks. Every moment here is an uptime, so they stand still while the server does.

use super::messages::{Clocks, TimeControl};
use crate::error::{Result, refuse};
use crate::game::Seat;

const LONGEST_SECONDS: u32 = 30 * 24 * 60 * 60;

impl TimeControl {
    pub(super) fn check(self) -> Result<Self> {
        if !(1..=LONGEST_SECONDS).contains(&self.seconds) || self.increment > LONGEST_SECONDS {
            refuse!("clock: the time must be from 1 second to 30 days, and the increment at most 30 days");
        }
        if self.per_turn && self.increment > 0 {
            refuse!("clock: time for each turn takes no increment");
        }
        Ok(self)
    }
}

pub(super) struct Clock {
    control: TimeControl,
    left: Vec<i64>,
    /// Whose is running, and since when.
    running: Option<(Seat, i64)>,
}

impl Clock {
    pub(super) fn new(control: TimeControl, seats: usize) -> Self {
        Self { control, left: vec![milliseconds(control.seconds); seats], running: None }
    }

    /// Runs this seat's clock from now on, or nobody's.
    pub(super) fn run(&mut self, seat: Option<Seat>, now: i64) {
        self.left = self.read(now).milliseconds;
        self.running = seat.map(|seat| (seat, now));
    }

    /// Gives the seat its due for a turn that was played on the clock.
    pub(super) fn end_turn(&mut self, seat: Seat, now: i64) {
        if self.running.is_some() {
            self.run(None, now);
            let TimeControl { seconds, increment, per_turn } = self.control;
            self.left[seat] = if per_turn { milliseconds(seconds) } else { self.left[seat] + milliseconds(increment) };
        }
    }

    /// A newcomer does not inherit what the seat's last holder spent.
    pub(super) fn refill(&mut self, seat: Seat, now: i64) {
        self.run(None, now);
        self.left[seat] = milliseconds(self.control.seconds);
    }

    /// A takeback cuts a turn short, and time that is for each turn must be whole at the next.
    pub(super) fn take_back(&mut self, now: i64) {
        if self.control.per_turn {
            (0..self.left.len()).for_each(|seat| self.refill(seat, now));
        }
    }

    /// Who will run out of time, and when.
    pub(super) fn due(&self) -> Option<(Seat, i64)> {
        self.running.map(|(seat, since)| (seat, since + self.left[seat]))
    }

    pub(super) fn read(&self, now: i64) -> Clocks {
        let mut milliseconds = self.left.clone();
        if let Some((seat, due)) = self.due() {
            milliseconds[seat] = (due - now).clamp(0, self.left[seat]);
        }
        Clocks { milliseconds, running: self.running.map(|(seat, _)| seat) }
    }
}

fn milliseconds(seconds: u32) -> i64 {
    i64::from(seconds) * 1000
}

#[test]
fn a_turn_earns_its_increment_or_a_fresh_allowance_but_only_on_the_clock() {
    for (increment, per_turn, after_turn) in [(0, false, 53_000), (5, false, 58_000), (0, true, 60_000)] {
        let mut clock = Clock::new(TimeControl { seconds: 60, increment, per_turn }, 2);
        clock.end_turn(1, 500);
        clock.run(Some(0), 1000);
        clock.run(Some(0), 4000);
        assert_eq!((clock.read(5000).milliseconds, clock.due()), (vec![56_000, 60_000], Some((0, 61_000))));
        clock.end_turn(0, 8000);
        clock.run(Some(1), 8000);
        assert_eq!(clock.read(99_000).milliseconds, [after_turn, 0]);
    }
}
