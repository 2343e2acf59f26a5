//! Adding up results, in constant memory and in any order.

use serde::Serialize;

use super::share::{Count, Share};
use crate::game::Seat;

/// How one game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Won {
        seat: Seat,
        bot: usize,
    },
    Drawn,
    /// Nobody won, as when a lone player fails.
    Lost,
    Unfinished,
}

/// A tournament's results.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// Games played: the wins, draws, losses and unfinished games together.
    pub games: u64,
    /// Wins for each bot, in the order given.
    pub wins: Vec<u64>,
    /// Games that ended with several winners.
    pub draws: u64,
    /// Games that ended with no winner.
    pub lost: u64,
    /// Games that reached the move cap.
    pub unfinished: u64,
    /// Wins for each seat.
    pub seat_wins: Vec<u64>,
    /// Each bot's wins as a share of all games.
    pub win_shares: Vec<Share>,
    /// Each seat's wins as a share of all games.
    pub seat_win_shares: Vec<Share>,
    /// The players' moves in a game, unfinished games included.
    pub length: Length,
}

/// How long the games were.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Length {
    /// The mean.
    pub mean: f64,
    /// The sample standard deviation.
    pub sd: f64,
    /// The shortest.
    pub min: u64,
    /// The longest.
    pub max: u64,
}

#[derive(Debug)]
pub(super) struct Tally {
    by_bot: Vec<Count>,
    by_seat: Vec<Count>,
    games: u64,
    draws: u64,
    lost: u64,
    unfinished: u64,
    moves: u128,
    moves_squared: u128,
    shortest: u64,
    longest: u64,
}

impl Tally {
    pub(super) fn new(seats: usize) -> Self {
        Self {
            by_bot: vec![Count::default(); seats],
            by_seat: vec![Count::default(); seats],
            games: 0,
            draws: 0,
            lost: 0,
            unfinished: 0,
            moves: 0,
            moves_squared: 0,
            shortest: u64::MAX,
            longest: 0,
        }
    }

    /// Adds the games that shared a board: each one's ending and length.
    pub(super) fn add_round(&mut self, round: &[(Ending, u64)]) {
        let games = round.len() as u64;
        let count = |wanted: &dyn Fn(Ending) -> bool| round.iter().filter(|(ending, _)| wanted(*ending)).count() as u64;
        for (index, (by_bot, by_seat)) in self.by_bot.iter_mut().zip(&mut self.by_seat).enumerate() {
            by_bot.add_round(count(&|ending| matches!(ending, Ending::Won { bot, .. } if bot == index)), games);
            by_seat.add_round(count(&|ending| matches!(ending, Ending::Won { seat, .. } if seat == index)), games);
        }
        self.games += games;
        self.draws += count(&|ending| ending == Ending::Drawn);
        self.lost += count(&|ending| ending == Ending::Lost);
        self.unfinished += count(&|ending| ending == Ending::Unfinished);
        for &(_, length) in round {
            self.moves += u128::from(length);
            self.moves_squared += u128::from(length).pow(2);
            self.shortest = self.shortest.min(length);
            self.longest = self.longest.max(length);
        }
    }

    /// There must have been at least one game.
    pub(super) fn standings(&self) -> Standings {
        let games = u128::from(self.games);
        let variance = (games * self.moves_squared - self.moves.pow(2)) as f64 / (games * (games - 1)).max(1) as f64;
        Standings {
            games: self.games,
            wins: self.by_bot.iter().map(|count| count.hits).collect(),
            draws: self.draws,
            lost: self.lost,
            unfinished: self.unfinished,
            seat_wins: self.by_seat.iter().map(|count| count.hits).collect(),
            win_shares: self.by_bot.iter().map(Count::share).collect(),
            seat_win_shares: self.by_seat.iter().map(Count::share).collect(),
            length: Length {
                mean: self.moves as f64 / games as f64,
                sd: variance.sqrt(),
                min: self.shortest,
                max: self.longest,
            },
        }
    }
}
