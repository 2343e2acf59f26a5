//! The measurements of one game, such as its lead changes and final margin.

use quadrille_core::Result;
use quadrille_core::game::{MAX_SEATS, Seat, Seats};
use quadrille_core::registry::Match;
use serde::{Deserialize, Serialize};

/// There are no floating-point fields, so that the journal stores every value exactly.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct GameMetrics {
    /// The total number of legal moves, over every position in which a player moved.
    pub(super) choices: u64,
    /// The number of turns. A turn is all of one seat's moves in a row.
    pub(super) turns: u64,
    /// The most turns that any one seat had. For this count, a move that gives up the rest of a turn also ends it.
    #[serde(default)]
    pub(super) rounds: u64,
    /// The best final score minus the second best.
    pub(super) margin: u64,
    /// Whether anybody led before the end. In some games nobody scores until then.
    pub(super) was_led: bool,
    pub(super) lead_changes: u64,
    /// Whether the winner was behind after half of the turns.
    pub(super) comeback: bool,
    /// The turn, from 1, after which the winner led to the end.
    pub(super) decided: u64,
}

impl GameMetrics {
    pub(super) fn of(game: &Match, winner: Option<Seat>) -> Result<Self> {
        let (mut choices, mut mover, mut after_turns) = (0, None, Vec::new());
        let (mut turns, mut in_turn) = ([0; MAX_SEATS], None);
        game.retrace(|seat, legal, scores, ends_turn| {
            turns[seat] += u64::from(in_turn != Some(seat));
            in_turn = Some(seat).filter(|_| !ends_turn);
            choices += legal as u64;
            if mover.replace(seat).is_some_and(|last| last != seat) {
                after_turns.extend_from_slice(scores);
            }
        })?;
        let rounds = turns.into_iter().max().unwrap_or(0);
        Ok(Self { choices, rounds, ..Self::of_scores(&after_turns, game.position().scores(), winner) })
    }

    /// Computes the metrics that depend on scores: every seat's after each turn but the last, and the final ones.
    fn of_scores(after_turns: &[i64], mut at_end: Vec<i64>, winner: Option<Seat>) -> Self {
        let seats = at_end.len();
        let turns = after_turns.len() / seats + 1;
        // Sum the scores over the last `seats` turns, or else whoever moved last would often seem to lead.
        let standing = |turn: usize, seat: Seat| {
            (turn.saturating_sub(seats - 1)..=turn).map(|turn| after_turns[turn * seats + seat]).sum()
        };
        let ahead = |turn| Seats::leading(seats, |seat| standing(turn, seat));
        let leaders: Vec<_> = (0..turns - 1).map(|turn| ahead(turn).sole()).chain([winner]).collect();
        let mut holders: Vec<_> = leaders.iter().flatten().collect();
        holders.dedup();
        at_end.sort_unstable_by(|one, other| other.cmp(one));
        Self {
            choices: 0,
            rounds: 0,
            turns: turns as u64,
            margin: at_end.get(1).map_or(0, |next| at_end[0].abs_diff(*next)),
            was_led: leaders[..turns - 1].iter().any(Option::is_some),
            lead_changes: holders.len().saturating_sub(1) as u64,
            comeback: turns > 1 && winner.is_some_and(|winner| !ahead(turns / 2 - 1).contains(winner)),
            decided: leaders.iter().rposition(|&leader| leader != winner).map_or(1, |turn| turn as u64 + 2),
        }
    }
}

#[test]
fn the_lead_is_not_whoever_moved_last() {
    let metrics = |scores: &[[i64; 2]], end: [i64; 2], winner| {
        let GameMetrics { lead_changes, comeback, decided, turns, margin, .. } =
            GameMetrics::of_scores(scores.as_flattened(), end.into(), winner);
        (lead_changes, comeback, decided, turns, margin)
    };
    assert_eq!(metrics(&[[3, 0], [3, 4], [7, 4], [7, 8]], [11, 8], Some(0)), (0, false, 1, 5, 3));
    assert_eq!(metrics(&[[3, 0], [3, 1], [4, 1], [0, 9], [1, 9]], [1, 12], Some(1)), (1, true, 4, 6, 11));
    assert_eq!(metrics(&[[0, 0], [0, 0]], [1, 0], Some(0)), (0, false, 3, 3, 1));
    assert_eq!(metrics(&[], [0, 0], None).0, 0);
}
