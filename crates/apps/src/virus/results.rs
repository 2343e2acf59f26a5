//! The results of a championship. They are stored as this JSON, which refers to a virus by its index in `entrants`.

use quadrille_games::virus::{Design, Dish, Outcome};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Championship {
    /// The version of the fight's rules.
    pub(crate) version: u32,
    pub(crate) dish: Dish,
    pub(crate) seed: u32,
    pub entrants: Vec<Entrant>,
    pub qualifiers: Vec<Pool>,
    pub groups: Vec<Pool>,
    pub knockout: Vec<Meeting>,
    pub champion: usize,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Entrant {
    pub(crate) design: Design,
    /// The results of all its fights.
    pub record: FightRecord,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FightRecord {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl FightRecord {
    pub fn add(&mut self, virus: usize, winners: Vec<usize>) {
        match winners[..] {
            _ if !winners.contains(&virus) => self.lost += 1,
            [_] => self.won += 1,
            _ => self.drawn += 1,
        }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pool {
    pub name: String,
    /// The best first.
    pub table: Vec<Standing>,
    pub(crate) meetings: Vec<Meeting>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standing {
    pub virus: usize,
    /// Counts fights in a qualifier, and matches in a group.
    pub record: FightRecord,
    pub points: u32,
    /// The sum of its final areas.
    pub area: u32,
    pub goes_on: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Meeting {
    pub stage: String,
    /// In the knockout, the first virus advances if the match is tied.
    pub viruses: Vec<usize>,
    /// The number of fights that each virus won.
    pub wins: Vec<u32>,
    pub(crate) fights: Vec<Fight>,
}

impl Meeting {
    pub(crate) fn winners(&self) -> Vec<usize> {
        let max_wins = self.wins.iter().max();
        self.viruses
            .iter()
            .zip(&self.wins)
            .filter(|(_, wins)| Some(*wins) == max_wins)
            .map(|(&virus, _)| virus)
            .collect()
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fight {
    /// By seat.
    pub(crate) viruses: Vec<usize>,
    pub outcome: Outcome,
}

impl Fight {
    pub fn winners(&self) -> Vec<usize> {
        self.outcome.winners().iter().map(|seat| self.viruses[seat]).collect()
    }

    /// A key for ranking a virus in this fight: its final area, and then how long it lasted.
    pub fn performance(&self, virus: usize) -> (u16, u16) {
        let seat = self.viruses.iter().position(|&seated| seated == virus);
        seat.map_or((0, 0), |seat| (self.outcome.areas[seat], self.outcome.lasted[seat]))
    }
}
