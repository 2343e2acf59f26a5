//! Adding up a tournament's results, in memory that does not grow with the games.

use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;

use super::format::Heat;
use super::{Arena, Bout, Length, Meeting, Standings};
use crate::play::Ending;
use crate::stats::{Confidence, Elo, Meetings, POINTS, Share, Sprt, SprtResult, Sums};

#[derive(Clone, Default)]
struct Entrant {
    wins: Sums,
    score: Sums,
    forfeits: u64,
    late_moves: u64,
}

#[derive(Default)]
pub(super) struct Tally {
    entrants: Vec<Entrant>,
    seat_wins: Vec<Sums>,
    rotations: u64,
    draws: u64,
    lost: u64,
    unfinished: u64,
    lengths: Lengths,
    pub(super) repeats: Repeats,
    /// With two bots: how many complete rotations gave the first bot 0, 1, 2 or more half points.
    duel: Vec<u64>,
    sprt: Option<Sprt>,
    /// False with fixed seats, where a rating would measure the seat as much as the bot.
    is_rated: bool,
    rated: Meetings,
    /// Their points are in units of [`POINTS`] per game; `standings` converts them to games.
    meetings: Vec<Meeting>,
    meeting_indices: BTreeMap<(String, Vec<usize>), usize>,
}

impl Tally {
    pub(super) fn new(arena: &Arena) -> Self {
        let is_duel = (arena.bots.len(), arena.seats()) == (2, 2);
        Self {
            entrants: vec![Entrant::default(); arena.bots.len()],
            seat_wins: vec![Sums::default(); arena.seats()],
            duel: vec![0; usize::from(is_duel) * if arena.fixed_seats { 3 } else { 5 }],
            sprt: arena.sprt,
            is_rated: arena.seats() > 1 && !arena.fixed_seats,
            ..Self::default()
        }
    }

    /// The numbers of the next rotation and the next game.
    pub(super) fn next(&self) -> (u64, u64) {
        (self.rotations, self.lengths.games)
    }

    /// Adds one rotation, and returns the [`POINTS`] of each bot in the heat.
    pub(super) fn add_rotation(&mut self, heat: &Heat, rotation: &[Ending]) -> Vec<u64> {
        let seats = self.seat_wins.len();
        let mut points = Vec::with_capacity(seats);
        for (index, &bot) in heat.bots.iter().enumerate() {
            let games = || rotation.iter().enumerate().map(|(shift, ending)| (ending, (index + seats - shift) % seats));
            let entrant = &mut self.entrants[bot];
            entrant.wins.add(games().map(|(ending, seat)| f64::from(ending.winner() == Some(seat))));
            entrant.score.add(games().map(|(ending, seat)| ending.score(seat, seats)));
            entrant.forfeits += games()
                .filter(|(ending, seat)| ending.forfeit.as_ref().is_some_and(|forfeit| forfeit.seat == *seat))
                .count() as u64;
            entrant.late_moves += games().filter_map(|(ending, seat)| ending.late_moves.get(seat)).sum::<u64>();
            points.push(games().map(|(ending, seat)| ending.points(seat, seats)).sum());
        }
        for (seat, wins) in self.seat_wins.iter_mut().enumerate() {
            wins.add(rotation.iter().map(|ending| f64::from(ending.winner() == Some(seat))));
        }
        for ending in rotation {
            self.draws += u64::from(ending.is_drawn());
            self.lost += u64::from(ending.finished && ending.winners.is_empty());
            self.unfinished += u64::from(!ending.finished);
            self.lengths.add(ending.length);
        }
        if self.duel.len() == 2 * rotation.len() + 1 {
            self.duel[(2 * points[usize::from(heat.bots[0] != 0)] / POINTS) as usize] += 1;
        }
        self.rotations += 1;
        self.rated.add(&heat.bots, &points);
        self.add_to_meeting(heat, &points, rotation.len() as u64);
        points
    }

    fn add_to_meeting(&mut self, Heat { stage, bots }: &Heat, points: &[u64], games: u64) {
        let index = *self.meeting_indices.entry((stage.clone(), bots.clone())).or_insert_with(|| {
            self.meetings.push(Meeting {
                stage: stage.clone(),
                bots: bots.clone(),
                points: vec![0.0; bots.len()],
                games: 0,
            });
            self.meetings.len() - 1
        });
        self.meetings[index].games += games;
        self.meetings[index].points.iter_mut().zip(points).for_each(|(sum, &points)| *sum += points as f64);
    }

    pub(super) fn is_decided(&self) -> bool {
        self.test().is_some_and(|test| test.accepted.is_some())
    }

    fn test(&self) -> Option<SprtResult> {
        self.sprt.map(|sprt| sprt.of(&self.duel))
    }

    pub(super) fn standings(&self, champion: Option<usize>, finished: bool) -> Standings {
        let share = |sums: &Sums| Share::of(sums.share(Confidence::NINETY_FIVE));
        let in_games = |meeting: &Meeting| Meeting {
            points: meeting.points.iter().map(|points| points / POINTS as f64).collect(),
            ..meeting.clone()
        };
        let entrants = || self.entrants.iter();
        Standings {
            games: self.lengths.games,
            wins: entrants().map(|entrant| entrant.wins.total() as u64).collect(),
            draws: self.draws,
            lost: self.lost,
            unfinished: self.unfinished,
            seat_wins: self.seat_wins.iter().map(|wins| wins.total() as u64).collect(),
            played: entrants().map(|entrant| entrant.wins.games()).collect(),
            forfeits: entrants().map(|entrant| entrant.forfeits).collect(),
            late_moves: entrants().map(|entrant| entrant.late_moves).collect(),
            win_shares: entrants().map(|entrant| share(&entrant.wins)).collect(),
            seat_win_shares: self.seat_wins.iter().map(share).collect(),
            scores: entrants().map(|entrant| share(&entrant.score)).collect(),
            ratings: self.is_rated.then(|| self.rated.ratings(self.entrants.len())).flatten(),
            pentanomial: self.duel.as_slice().try_into().ok(),
            elo: (!self.duel.is_empty()).then(|| Elo::of(&self.duel)),
            sprt: self.test(),
            meetings: self.meetings.iter().map(in_games).collect(),
            champion,
            only_repeats: self.repeats.is_all(),
            length: self.lengths.summary(),
            finished,
        }
    }
}

/// Notices bots that never vary.
#[derive(Default)]
pub(super) struct Repeats {
    /// A hash of the first game of each seating.
    firsts: HashMap<Vec<usize>, u64>,
    count: u64,
    has_varied: bool,
}

impl Repeats {
    /// Fewer could be a coincidence.
    const ENOUGH: u64 = 6;

    pub(super) fn add(&mut self, bout: &Bout) {
        if self.has_varied {
            return;
        }
        let hash = self.firsts.hasher().hash_one(bout.game.log().iter().map(|entry| &entry.text).collect::<Vec<_>>());
        if let Some(first) = self.firsts.insert(bout.bots.clone(), hash) {
            (self.count, self.has_varied) = (self.count + 1, first != hash);
        }
    }

    fn is_all(&self) -> bool {
        !self.has_varied && self.count >= Self::ENOUGH
    }
}

#[derive(Default)]
struct Lengths {
    games: u64,
    moves: u128,
    moves_squared: u128,
    range: Option<(u64, u64)>,
}

impl Lengths {
    fn add(&mut self, length: u64) {
        self.games += 1;
        self.moves += u128::from(length);
        self.moves_squared += u128::from(length).pow(2);
        self.range = Some(self.range.map_or((length, length), |(min, max)| (min.min(length), max.max(length))));
    }

    fn summary(&self) -> Length {
        let (games, (min, max)) = (u128::from(self.games.max(1)), self.range.unwrap_or_default());
        let variance = (games * self.moves_squared - self.moves.pow(2)) as f64 / (games * (games - 1)).max(1) as f64;
        Length { mean: self.moves as f64 / games as f64, sd: variance.sqrt(), min, max }
    }
}
