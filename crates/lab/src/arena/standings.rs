//! A tournament's results.

use serde::Serialize;

use crate::stats::{Elo, Rating, Share, SprtResult};

/// A tournament's results. Lists of bots are in the order given.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// Games played: the wins, draws, losses and unfinished games together.
    pub games: u64,
    /// Wins for each bot.
    pub wins: Vec<u64>,
    /// Games that ended with several winners.
    pub draws: u64,
    /// Games that ended with no winner.
    pub lost: u64,
    /// Games that reached the move cap.
    pub unfinished: u64,
    /// Wins for each seat.
    pub seat_wins: Vec<u64>,
    /// How many games each bot played.
    pub played: Vec<u64>,
    /// How many of them it forfeited.
    pub forfeits: Vec<u64>,
    /// On how many moves it overran its `ms` by more than a quarter, if it is an outside engine.
    pub late_moves: Vec<u64>,
    /// Each bot's wins as a share of its games.
    pub win_shares: Vec<Share>,
    /// Each seat's wins as a share of all games.
    pub seat_win_shares: Vec<Share>,
    /// Each bot's mean score. A game is worth 1, which is shared if it is drawn or unfinished.
    pub scores: Vec<Share>,
    /// Each bot's rating, if seats were swapped and the games played link every bot to every other.
    pub ratings: Option<Vec<Rating>>,
    /// With two bots that swap seats: the pairs of games in which the first scored 0, ½, 1, 1½ and 2.
    pub pentanomial: Option<[u64; 5]>,
    /// With two bots: the first one's lead.
    pub elo: Option<Elo>,
    /// The state of the SPRT, if there is one.
    pub sprt: Option<SprtResult>,
    /// Each set of bots that met, in order.
    pub meetings: Vec<Meeting>,
    /// The winner of the final, if there was one.
    pub champion: Option<usize>,
    /// Whether the bots played the same game whenever they had the same seats. The intervals then mean nothing.
    pub only_repeats: bool,
    /// The number of players' moves per game, unfinished games included.
    pub length: Length,
    /// Whether it was played to its end.
    pub finished: bool,
}

/// The games between one set of bots, at one stage.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Meeting {
    /// Such as `Group 2` or `Final`.
    pub stage: String,
    /// The bots, as indices into [`Arena::bots`](super::Arena::bots).
    pub bots: Vec<usize>,
    /// The sum of each one's scores.
    pub points: Vec<f64>,
    /// How many games they played, with any tiebreaks.
    pub games: u64,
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
