//! What a tournament's report needs beyond its standings: lengths, knock-outs and one sample game.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::error::Result;
use crate::game::{Seat, Seats, Turn};
use crate::registry::{Match, Position};

/// Calls `visit` after each player's move and the chance that follows it, with its number from 1.
pub(super) fn each_turn(game: &Match, mut visit: impl FnMut(usize, Seat, &Position)) -> Result<()> {
    let (mut past, mut turn, mut mover) = (game.rewound(0)?, 0, 0);
    for entry in game.log() {
        if let Turn::Seat(seat) = entry.mover {
            (turn, mover) = (turn + 1, seat);
        }
        past.advance(&entry.text)?;
        if turn > 0 && past.position().turn() != Turn::Chance {
            visit(turn, mover, past.position());
        }
    }
    Ok(())
}

/// One game, boiled down. This takes a replay, so it is made before the chronicle is locked.
pub(crate) struct Story {
    number: u64,
    length: usize,
    winner: Option<Seat>,
    /// Who knocked out whom, in order.
    knockouts: Vec<(Seat, Seat)>,
    rows: String,
    first_game: Option<Match>,
}

impl Story {
    pub(crate) fn of(number: u64, game: &Match) -> Result<Self> {
        let (mut knockouts, mut rows, mut out) = (Vec::new(), String::new(), Seats::NONE);
        let seats = 0..game.position().seat_names().len();
        if game.position().knocked_out() != Seats::NONE {
            each_turn(game, |turn, attacker, position| {
                let before = std::mem::replace(&mut out, position.knocked_out());
                for defender in out.iter().filter(|&seat| !before.contains(seat)) {
                    knockouts.push((attacker, defender));
                    for seat in seats.clone().filter(|&seat| !out.contains(seat)) {
                        let amounts: String =
                            position.holdings(seat).iter().map(|(_, amount)| format!("{amount},")).collect();
                        let _ =
                            writeln!(rows, "{number},{turn},{},{amounts}{},{}", seat + 1, attacker + 1, defender + 1);
                    }
                }
            })?;
        }
        let length = game.log().iter().filter(|entry| entry.mover != Turn::Chance).count();
        let (winner, first_game) = (game.position().winners().sole(), (number == 0).then(|| game.clone()));
        Ok(Self { number, length, winner, knockouts, rows, first_game })
    }
}

/// Stories added up, in any order.
pub(crate) struct Chronicle {
    pub(super) first_game: Option<Match>,
    /// How many games had each length.
    pub(super) lengths: BTreeMap<usize, u64>,
    /// For each seat, how often it was first out, second out and so on, and lastly how often it won.
    pub(super) places: Vec<Vec<u64>>,
    /// For the first knock-out, the second and so on: how often the eventual winner made it, and how often not.
    pub(super) makers: Vec<[u64; 2]>,
    /// The knock-out table's heading, until it has been handed out.
    heading: String,
    /// Rows of games that ended before an earlier one.
    waiting: BTreeMap<u64, String>,
    next: u64,
}

impl Chronicle {
    pub(crate) fn new(start: &Position) -> Self {
        let seats = start.seat_names().len();
        let amounts: String = start.holdings(0).iter().map(|(name, _)| format!("{name},")).collect();
        Self {
            first_game: None,
            lengths: BTreeMap::new(),
            places: vec![vec![0; seats]; seats],
            makers: vec![[0; 2]; seats],
            heading: format!("game,turn,player,{amounts}attacker,defender\n"),
            waiting: BTreeMap::new(),
            next: 0,
        }
    }

    /// Gives whatever comes next of the knock-out table, as CSV in the order of the games.
    ///
    /// It has a row for each surviving player at each knock-out. Players count from 1 and games from 0.
    pub(crate) fn add(&mut self, story: Story) -> String {
        *self.lengths.entry(story.length).or_default() += 1;
        for (order, &(attacker, defender)) in story.knockouts.iter().enumerate().take(self.places.len()) {
            self.places[defender][order] += 1;
            self.makers[order][usize::from(Some(attacker) != story.winner)] += 1;
        }
        if let Some(wins) = story.winner.and_then(|winner| self.places[winner].last_mut()) {
            *wins += 1;
        }
        self.first_game = self.first_game.take().or(story.first_game);

        self.waiting.insert(story.number, story.rows);
        let mut ready = String::new();
        while let Some(rows) = self.waiting.remove(&self.next) {
            ready += &rows;
            self.next += 1;
        }
        if ready.is_empty() { ready } else { std::mem::take(&mut self.heading) + &ready }
    }

    pub(super) fn has_knockouts(&self) -> bool {
        self.makers[0] != [0; 2]
    }
}
