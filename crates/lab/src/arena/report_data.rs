//! What a tournament's report needs beyond its standings: lengths, knock-outs, the list of games and a sample one.

use std::collections::BTreeMap;
use std::fmt::Write;

use quadrille_core::Result;
use quadrille_core::game::{Seat, Seats, Turn};
use quadrille_core::registry::{Match, Position};

use super::{Arena, Bout};
use crate::play::{Ending, Violations, each_turn};
use crate::report::games::{self, ListedGame};

/// What the report needs from one game.
struct GameSummary {
    length: usize,
    winner: Option<Seat>,
    /// Who knocked out whom, in order.
    knockouts: Vec<(Seat, Seat)>,
    rows: String,
}

impl GameSummary {
    fn of(number: u64, game: &Match) -> Result<Self> {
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
        Ok(Self { length, winner: game.position().winners().sole(), knockouts, rows })
    }
}

/// The summaries of all games so far, added up.
pub(super) struct ReportData {
    pub(super) first_game: Option<Match>,
    /// The first games, as many as a report lists, and their size.
    pub(super) listed: Vec<ListedGame>,
    listed_bytes: usize,
    /// How many games had each length.
    pub(super) lengths: BTreeMap<usize, u64>,
    /// For each seat, how often it was knocked out first, second and so on. The last entry is how often it won.
    pub(super) finishes: Vec<Vec<u64>>,
    /// For the first knock-out, the second and so on: how often the eventual winner made it, and how often not.
    pub(super) attackers: Vec<[u64; 2]>,
    /// The heading of the knock-out table. It is emptied once it has been returned with the first rows.
    heading: String,
}

impl ReportData {
    pub(super) fn new(start: &Position) -> Self {
        let seats = start.seat_names().len();
        let amounts: String = start.holdings(0).iter().map(|(name, _)| format!("{name},")).collect();
        Self {
            first_game: None,
            listed: Vec::new(),
            listed_bytes: 0,
            lengths: BTreeMap::new(),
            finishes: vec![vec![0; seats]; seats],
            attackers: vec![[0; 2]; seats],
            heading: format!("game,turn,player,{amounts}attacker,defender\n"),
        }
    }

    /// Adds a game, and returns its rows of the knock-out table as CSV.
    ///
    /// It has a row for each surviving player at each knock-out. Players count from 1 and games from 0.
    pub(super) fn add(&mut self, number: u64, game: &Match) -> Result<String> {
        let summary = GameSummary::of(number, game)?;
        *self.lengths.entry(summary.length).or_default() += 1;
        for (order, &(attacker, defender)) in summary.knockouts.iter().enumerate().take(self.finishes.len()) {
            self.finishes[defender][order] += 1;
            self.attackers[order][usize::from(Some(attacker) != summary.winner)] += 1;
        }
        if let Some(wins) = summary.winner.and_then(|winner| self.finishes[winner].last_mut()) {
            *wins += 1;
        }
        self.first_game.get_or_insert_with(|| game.clone());
        Ok(if summary.rows.is_empty() { summary.rows } else { std::mem::take(&mut self.heading) + &summary.rows })
    }

    pub(super) fn list(&mut self, arena: &Arena, Bout { number, bots, game, forfeit, .. }: &Bout) {
        if self.listed.len() < games::MAX_GAMES && self.listed_bytes < games::MAX_BYTES {
            let bots: Vec<_> = bots.iter().map(|&bot| arena.bots[bot].clone()).collect();
            let ending =
                Ending::of(game, &arena.start, Violations { forfeit: forfeit.clone(), late_moves: Vec::new() });
            let listed =
                ListedGame::new(format!("Game {number}"), game.position().seat_names(), &bots, &ending, &game.record());
            self.listed_bytes += listed.bytes();
            self.listed.push(listed);
        }
    }

    pub(super) fn has_knockouts(&self) -> bool {
        self.attackers[0] != [0; 2]
    }
}
