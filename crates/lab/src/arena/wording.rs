//! A tournament's results as text, for both the terminal and the report.

use quadrille_core::text::counted;

use super::{Arena, Standings};
use crate::stats::Share;

const MAX_MEETINGS_SHOWN: usize = 200;

/// Headings, and then rows.
type Table = Vec<Vec<String>>;

impl Standings {
    #[doc(hidden)]
    pub fn tables(&self, arena: &Arena) -> Vec<Table> {
        let headed = |headings: &[&str], rows: Vec<_>| {
            [vec![headings.iter().map(|&heading| heading.to_owned()).collect()], rows].concat()
        };
        let wins = |heading, names: Vec<String>, wins: &[u64], shares: &[Share]| {
            let rows = names
                .into_iter()
                .zip(wins)
                .zip(shares)
                .map(|((name, wins), share)| vec![name, wins.to_string(), share.to_string()]);
            headed(&[heading, "Wins", " Share  (95% interval)"], rows.collect())
        };
        let (names, seats) = (arena.names(), arena.start.position().seat_names());
        let mut tables = vec![match names.len() {
            ..=2 => wins("Bot", names.clone(), &self.wins, &self.win_shares),
            _ => {
                let headings = ["Bot", "Games", "Wins", " Score  (95% interval)", "Elo"];
                headed(&headings[..4 + usize::from(self.ratings.is_some())], self.ranking(&names))
            }
        }];
        if seats.len() > 1 {
            tables.push(wins(
                "Seat",
                seats.iter().map(|seat| seat.to_string()).collect(),
                &self.seat_wins,
                &self.seat_win_shares,
            ));
        }
        if (2..=MAX_MEETINGS_SHOWN).contains(&self.meetings.len()) {
            let rows = self.meetings.iter().map(|meeting| {
                let bots: Vec<_> = meeting.bots.iter().map(|&bot| names[bot].as_str()).collect();
                let points: Vec<_> =
                    meeting.points.iter().map(|points| ((points * 100.0).round() / 100.0).to_string()).collect();
                vec![meeting.stage.clone(), bots.join(" v "), points.join(" – ")]
            });
            tables.push(headed(&["Stage", "Bots", "Points"], rows.collect()));
        }
        tables
    }

    fn ranking(&self, names: &[String]) -> Table {
        let rating = |bot: usize| self.ratings.as_ref().map(|ratings| ratings[bot]);
        // A bot that won or lost every game has no meaningful rating, so it goes at the top or the bottom.
        let strength = |bot: usize| match self.scores[bot].share {
            1.0 => f64::MAX,
            0.0 => f64::MIN,
            share => rating(bot).map_or(share, |rating| rating.elo),
        };
        let mut order: Vec<_> = (0..names.len()).collect();
        order.sort_by(|&one, &other| strength(other).total_cmp(&strength(one)));
        let row = |bot: usize| {
            let elo = rating(bot).map(|rating| match self.scores[bot].share {
                1.0 => "won every game".to_owned(),
                0.0 => "lost every game".to_owned(),
                _ => format!("{:+4.0} ± {:.0}", rating.elo.round() + 0.0, rating.high - rating.elo),
            });
            let figures = [self.played[bot].to_string(), self.wins[bot].to_string(), self.scores[bot].to_string()];
            [names[bot].clone()].into_iter().chain(figures).chain(elo).collect()
        };
        order.into_iter().map(row).collect()
    }

    #[doc(hidden)]
    pub fn verdicts(&self, arena: &Arena) -> Vec<String> {
        let names = arena.names();
        let compares_bots =
            !self.only_repeats && (arena.bots.iter().any(|bot| *bot != arena.bots[0]) || arena.sprt.is_some());
        let repeats = self.only_repeats.then(|| {
            "The bots played the same game whenever they had the same seats, so these figures do not show their strength. \
            To vary the games, add --random-moves 4.".to_owned()
        });
        let elo = self.elo.filter(|_| compares_bots).map(|elo| {
            let seats = if arena.fixed_seats { ", with its seat's advantage" } else { "" };
            let normalised = if elo.padded {
                String::new()
            } else {
                format!("; normalised, {:+.1} ± {:.1}", elo.nelo, elo.nelo_error)
            };
            format!(
                "Elo of {}{seats}: {elo}{normalised}. Likelihood of superiority: {:.1}%.",
                names[0], elo.los_percent
            )
        });
        let pairs = self
            .pentanomial
            .filter(|_| compares_bots)
            .map(|counts| format!("Pairs of games in which it scored 0, ½, 1, 1½ and 2: {counts:?}."));
        let champion = self.champion.map(|bot| format!("The champion is {}.", names[bot]));
        let forfeits = names.iter().zip(&self.forfeits).filter(|(_, forfeits)| **forfeits > 0);
        let forfeits = forfeits.map(|(name, &games)| format!("{name} forfeited {}.", counted(games as usize, "game")));
        let late = names.iter().zip(&self.late_moves).filter(|(_, moves)| **moves > 0).map(|(name, &moves)| {
            format!("{name} was late with {}, by more than a quarter of its time.", counted(moves as usize, "move"))
        });
        let stopped = (!self.finished).then(|| "The tournament was stopped before its end.".to_owned());
        [repeats, elo, pairs, self.sprt.map(|test| format!("SPRT: {test}.")), champion, stopped]
            .into_iter()
            .flatten()
            .chain(forfeits)
            .chain(late)
            .collect()
    }
}
