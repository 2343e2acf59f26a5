//! The players' clocks. Every time here is an uptime, so the clocks stop while the server is down.

use quadrille_core::game::Seat;
use quadrille_core::{Result, refuse};

use super::messages::{Clocks, TimeControl};

const MAX_SECONDS: u32 = 30 * 24 * 60 * 60;
/// Giving an increment back leaves a player at least this many milliseconds, if they had them.
const MIN_LEFT_MS: i64 = 1000;

impl TimeControl {
    pub(super) fn check(self) -> Result<Self> {
        if !(1..=MAX_SECONDS).contains(&self.seconds) || self.increment > MAX_SECONDS {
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
    /// The seat whose clock is running, and the uptime at which it started.
    running: Option<(Seat, i64)>,
    /// Each increment that was given: its seat, and the ply at which the play that earned it began.
    increments: Vec<(Seat, usize)>,
}

impl Clock {
    pub(super) fn new(control: TimeControl, seats: usize) -> Self {
        Self { control, left: vec![milliseconds(control.seconds); seats], running: None, increments: Vec::new() }
    }

    /// Runs this seat's clock from now on, or nobody's.
    pub(super) fn run(&mut self, seat: Option<Seat>, now: i64) {
        self.left = self.read(now).milliseconds;
        self.running = seat.map(|seat| (seat, now));
    }

    /// Adds the increment, or resets a per-turn clock, if a clock was running. The turn's last play began at ply
    /// `start`.
    pub(super) fn end_turn(&mut self, seat: Seat, start: usize, now: i64) {
        if self.running.is_some() {
            self.run(None, now);
            let TimeControl { seconds, increment, per_turn } = self.control;
            self.left[seat] = if per_turn { milliseconds(seconds) } else { self.left[seat] + milliseconds(increment) };
            self.increments.extend((increment > 0).then_some((seat, start)));
        }
    }

    /// Gives a seat's new holder the time that they left with, or else a full clock.
    pub(super) fn refill(&mut self, seat: Seat, time_left: Option<i64>, now: i64) {
        self.run(None, now);
        self.left[seat] = time_left.unwrap_or(milliseconds(self.control.seconds));
        self.increments.retain(|&(earner, _)| earner != seat);
    }

    /// Goes back to ply `to`. Time that was spent is not refunded, except on a per-turn clock.
    pub(super) fn take_back(&mut self, to: usize, returns_increments: bool, now: i64) {
        self.run(None, now);
        let undone = self.increments.split_off(self.increments.partition_point(|&(_, start)| start < to));
        for (seat, _) in undone.into_iter().filter(|_| returns_increments) {
            let left = self.left[seat];
            self.left[seat] = (left - milliseconds(self.control.increment)).max(left.min(MIN_LEFT_MS));
        }
        if self.control.per_turn {
            (0..self.left.len()).for_each(|seat| self.refill(seat, None, now));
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
        clock.end_turn(1, 0, 500);
        clock.run(Some(0), 1000);
        clock.run(Some(0), 4000);
        assert_eq!((clock.read(5000).milliseconds, clock.due()), (vec![56_000, 60_000], Some((0, 61_000))));
        clock.end_turn(0, 1, 8000);
        clock.run(Some(1), 8000);
        assert_eq!(clock.read(99_000).milliseconds, [after_turn, 0]);
    }
}

#[test]
fn a_takeback_removes_the_undone_increments_but_runs_nobody_out_of_time() {
    for (returns_increments, elapsed, left) in
        [(true, 0, [90_000, 60_000]), (true, 100_000, [MIN_LEFT_MS, 60_000]), (false, 0, [120_000, 90_000])]
    {
        let mut clock = Clock::new(TimeControl { seconds: 60, increment: 30, per_turn: false }, 2);
        for (start, seat) in [0, 1, 0].into_iter().enumerate() {
            clock.run(Some(seat), 0);
            clock.end_turn(seat, start, 0);
        }
        clock.run(Some(0), 0);
        clock.take_back(1, returns_increments, elapsed);
        assert_eq!(clock.read(elapsed).milliseconds, left);
    }
}
