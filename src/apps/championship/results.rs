//! What happened in a championship. It is stored as this JSON, in which a virus is its place among the entrants.

use serde::{Deserialize, Serialize};

use crate::games::virus::{Design, Dish, Outcome};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Championship {
    /// Of the fight's rules.
    pub(crate) version: u32,
    pub(crate) dish: Dish,
    pub(crate) seed: u32,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) qualifiers: Vec<Pool>,
    pub(crate) groups: Vec<Pool>,
    pub(crate) knockout: Vec<Meeting>,
    pub(crate) champion: usize,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Entrant {
    pub(crate) design: Design,
    /// Of its fights.
    pub(crate) record: FightRecord,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FightRecord {
    pub(crate) won: u32,
    pub(crate) drawn: u32,
    pub(crate) lost: u32,
}

impl FightRecord {
    pub(crate) fn add(&mut self, virus: usize, winners: Vec<usize>) {
        match winners[..] {
            _ if !winners.contains(&virus) => self.lost += 1,
            [_] => self.won += 1,
            _ => self.drawn += 1,
        }
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Pool {
    pub(crate) name: String,
    /// The best first.
    pub(crate) table: Vec<Standing>,
    pub(crate) meetings: Vec<Meeting>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Standing {
    pub(crate) virus: usize,
    /// Of its fights in a qualifier, and of its matches in a group.
    pub(crate) record: FightRecord,
    pub(crate) points: u32,
    /// All the cells that its fights left it with.
    pub(crate) area: u32,
    pub(crate) goes_on: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Meeting {
    pub(crate) stage: String,
    /// In the knockout, the first goes on if they stay level.
    pub(crate) viruses: Vec<usize>,
    /// The fights that each won.
    pub(crate) wins: Vec<u32>,
    pub(crate) fights: Vec<Fight>,
}

impl Meeting {
    pub(crate) fn winners(&self) -> Vec<usize> {
        let most = self.wins.iter().max();
        self.viruses.iter().zip(&self.wins).filter(|(_, wins)| Some(*wins) == most).map(|(&virus, _)| virus).collect()
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Fight {
    /// By seat.
    pub(crate) viruses: Vec<usize>,
    pub(crate) outcome: Outcome,
}

impl Fight {
    pub(crate) fn winners(&self) -> Vec<usize> {
        self.outcome.winners().iter().map(|seat| self.viruses[seat]).collect()
    }

    /// How well one did: its area at the end, and then how long it lasted.
    pub(crate) fn showing(&self, virus: usize) -> (u16, u16) {
        let seat = self.viruses.iter().position(|&seated| seated == virus);
        seat.map_or((0, 0), |seat| (self.outcome.areas[seat], self.outcome.lasted[seat]))
    }
}
