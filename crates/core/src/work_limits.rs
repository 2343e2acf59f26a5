//! Limits on what one thread does with a game, for a server that plays by rules which anybody may have written.
//!
//! A single move has a bounded cost, but a request may ask for any number of them. So the limits are looked at between
//! moves, wherever those are made.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::{Result, refuse};

/// The legal moves in a frame, and its size as JSON.
const MAX_MOVES: usize = 20_000;
const MAX_FRAME_BYTES: usize = 500_000;

thread_local! {
    /// When the work began, and how long it may take.
    static LIMIT: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) };
}

/// Limits the rest of this thread's work, in place of any earlier limit.
pub fn start(time: Duration) {
    LIMIT.set(Some((Instant::now(), time)));
}

/// Runs work that must not fail for want of time. The time then starts afresh.
pub fn pause<T>(work: impl FnOnce() -> T) -> T {
    let limit = LIMIT.take();
    let done = work();
    LIMIT.set(limit.map(|(_, time)| (Instant::now(), time)));
    done
}

pub fn apply() -> bool {
    LIMIT.get().is_some()
}

#[inline]
pub fn check_time() -> Result<()> {
    match LIMIT.get() {
        Some((began, time)) if began.elapsed() > time => {
            refuse!("these rules are too slow for the app: that took over its limit of {} seconds", time.as_secs())
        }
        _ => Ok(()),
    }
}

pub(crate) fn check_moves(count: usize) -> Result<()> {
    if apply() && count > MAX_MOVES {
        refuse!(
            "that gives a position with {count} legal moves, over the app's limit of {MAX_MOVES}; \
             split a move in two with a `followup`"
        );
    }
    Ok(())
}

pub(crate) fn check_frame(bytes: impl FnOnce() -> usize) -> Result<()> {
    if apply() && bytes() > MAX_FRAME_BYTES {
        refuse!("that gives a position which is over the app's limit of {} kB to describe", MAX_FRAME_BYTES / 1000);
    }
    Ok(())
}

#[test]
fn the_limits_apply_only_once_started_and_not_while_paused() {
    let results = || [check_time(), check_moves(MAX_MOVES + 1), check_frame(|| usize::MAX)].map(|each| each.is_ok());
    assert_eq!(results(), [true; 3]);
    start(Duration::ZERO);
    assert_eq!(pause(results), [true; 3]);
    std::thread::sleep(Duration::from_millis(1));
    assert_eq!(results(), [false; 3]);
}
