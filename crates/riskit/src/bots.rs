//! The author's two strategies.

use quadrille_core::game::{OptionSpec, Random, Seat};
use quadrille_core::search::{Bot, BotKind, Thinking};

use super::engine::{Attack, Engine, Move, SEATS, State};

/// Concentrates its attacks on one player.
struct Circular {
    /// Ranks a defender as a target for a seat. Lower is better.
    rank: fn(Seat, Seat) -> usize,
}

pub(super) fn circular() -> BotKind<Engine> {
    let target =
        OptionSpec::choice("target", &["lowest", "highest", "next"], "Which of the players in reach it attacks");
    BotKind::new("circular", "Attacks one player whenever it can reach them", vec![target], |settings| {
        let rank: fn(Seat, Seat) -> usize = match settings.text("target") {
            Some("highest") => |defender, _| SEATS - defender,
            Some("next") => |defender, seat| (SEATS + defender - seat) % SEATS,
            _ => |defender, _| defender,
        };
        Ok(Box::new(Circular { rank }))
    })
}

impl Bot<Engine> for Circular {
    fn plan(&mut self, _: &Engine, state: &State, seat: Seat, thinking: &mut Thinking) -> Vec<Move> {
        let rank = |attack: &Attack| state.owner(attack.to).map_or(usize::MAX, |defender| (self.rank)(defender, seat));
        let best = state.attacks().map(|attack| rank(&attack)).min();
        let attacks: Vec<_> = state.attacks().filter(|attack| Some(rank(attack)) == best).collect();
        vec![any_of(&attacks, thinking)]
    }
}

/// Scores every attack. The fields other than `skill` are the weights of the terms.
struct Scorer {
    skill: f64,
    surrender: f64,
    units: f64,
    squares: f64,
    number: f64,
    rolls: f64,
    breaks_ties_at_random: bool,
}

pub(super) fn scoring() -> BotKind<Engine> {
    let weight = |name, default: f64, help| OptionSpec::number(name, -1000.0..=1000.0, help).default(default);
    let options = vec![
        OptionSpec::number(
            "skill",
            0.0..=1.0,
            "The share of the attacks, from the top, that it picks among; 0 is best",
        )
        .default(0),
        weight("surrender", 25.0, "Points if the defender would surrender"),
        weight("units", 1.0, "Points for each of the defender's units"),
        weight("squares", -1.0, "Points for each of the defender's squares"),
        weight("number", 5.0, "Points times the defender's number"),
        weight("rolls", 1.0, "Points times its lead in expected roll"),
        OptionSpec::choice(
            "ties",
            &["first", "random"],
            "Which of equal attacks it prefers: the first in reading order, or any",
        ),
    ];
    BotKind::new("scoring", "Scores every attack, and takes the best", options, |settings| {
        Ok(Box::new(Scorer {
            skill: settings.get("skill")?,
            surrender: settings.get("surrender")?,
            units: settings.get("units")?,
            squares: settings.get("squares")?,
            number: settings.get("number")?,
            rolls: settings.get("rolls")?,
            breaks_ties_at_random: settings.text("ties") == Some("random"),
        }))
    })
}

impl Scorer {
    fn score(&self, engine: &Engine, state: &State, Attack { from, to }: Attack) -> f64 {
        let rolls = engine.scoring.expected(state.stack(from)) - engine.scoring.expected(state.stack(to));
        let player = state.owner(to).map_or(0.0, |defender| {
            self.surrender * f64::from(engine.would_surrender(state, defender))
                + self.units * f64::from(state.totals[defender])
                + self.squares * f64::from(state.owned[defender].len())
                + self.number * (defender + 1) as f64
        });
        player + self.rolls * rolls
    }
}

impl Bot<Engine> for Scorer {
    fn plan(&mut self, engine: &Engine, state: &State, _: Seat, thinking: &mut Thinking) -> Vec<Move> {
        let mut tie = || if self.breaks_ties_at_random { thinking.rng.bits() } else { 0 };
        let mut scored: Vec<_> =
            state.attacks().map(|attack| (self.score(engine, state, attack), tie(), attack)).collect();
        scored.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
        let share = ((self.skill * scored.len() as f64) as usize).max(1);
        let best: Vec<_> = scored.into_iter().take(share).map(|(.., attack)| attack).collect();
        vec![any_of(&best, thinking)]
    }
}

/// With no attack, the move is a pass.
fn any_of(attacks: &[Attack], thinking: &mut Thinking) -> Move {
    attacks.get(thinking.rng.below(attacks.len().max(1))).copied()
}
