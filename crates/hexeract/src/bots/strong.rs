//! A bot that tries turns in several of the climber's styles, and plays each out to the end many times.

use std::cmp::Reverse;

use quadrille_core::game::{Game, MAX_SEATS, Rng, Seat};
use quadrille_core::search::{Bot, BotKind, Budget, Thinking};

use super::super::state::{Move, Rules, State};
use super::climber::{Climber, Movies};

/// How many turns each style proposes. They can differ, because the climber breaks ties at random.
const TRIES: usize = 2;

struct Strong(Budget);

pub(in super::super) fn kind() -> BotKind<Rules> {
    BotKind::new("strong", "Plays the game out after each of several turns", Budget::options(300), |settings| {
        Ok(Box::new(Strong(Budget::read(settings)?)))
    })
}

struct Candidate {
    moves: Vec<Move>,
    /// The bot goes on using this style in the playouts.
    style: Climber,
    after: State,
    games: u32,
    wins: [f32; MAX_SEATS],
    /// The total value of the playouts: wins, plus terms for margin and speed that separate turns with equal results.
    value: f32,
}

impl Bot<Rules> for Strong {
    fn plan(&mut self, rules: &Rules, state: &State, seat: Seat, thinking: &mut Thinking) -> Vec<Move> {
        let meter = self.0.start(thinking);
        let mut candidates = propose_turns(rules, state, &mut thinking.rng);
        // Sequential halving: each stage gets an equal share of the budget, and keeps the better half.
        for stages_left in (1..=candidates.len().next_power_of_two().ilog2().max(1)).rev() {
            let share = meter.share(stages_left, thinking);
            for at in (0..candidates.len()).cycle() {
                if share.is_spent(thinking) {
                    break;
                }
                candidates[at].play_out(rules, seat, &mut thinking.rng);
                thinking.simulations += 1;
            }
            candidates.sort_by_key(|one| (one.games == 0, Reverse((1e6 * one.value / one.games as f32) as i64)));
            candidates.truncate(candidates.len().div_ceil(2));
        }
        let best = candidates.swap_remove(0);
        thinking.chances = best.wins[..rules.players].iter().map(|wins| wins / best.games.max(1) as f32).collect();
        best.moves
    }
}

fn propose_turns(rules: &Rules, state: &State, rng: &mut Rng) -> Vec<Candidate> {
    let usual = Climber::USUAL;
    let styles = [
        usual,
        Climber { greed: 0, ..usual },
        Climber { greed: 3 * usual.greed, ..usual },
        Climber { is_wary: false, ..usual },
        Climber { fences: false, ..usual },
        Climber { movies: Movies::Banish, ..usual },
        Climber { movies: Movies::Fetch, ..usual },
    ];
    let mut candidates: Vec<Candidate> = Vec::new();
    for style in styles.repeat(TRIES) {
        let mut after = state.clone();
        let moves = style.play(rules, &mut after, rng);
        if candidates.iter().all(|other| other.moves != moves) {
            candidates.push(Candidate { moves, style, after, games: 0, wins: [0.0; _], value: 0.0 });
        }
    }
    candidates
}

impl Candidate {
    fn play_out(&mut self, rules: &Rules, seat: Seat, rng: &mut Rng) {
        let (mut state, mut turns) = (self.after.clone(), 0);
        while let Some(mover) = rules.turn(&state).seat() {
            if mover == seat { self.style } else { Climber::USUAL }.play(rules, &mut state, rng);
            turns += 1;
        }
        let winners = rules.winners(&state);
        let share = 1.0 / winners.iter().count().max(1) as f32;
        winners.iter().for_each(|winner| self.wins[winner] += share);
        let best_rival =
            (0..rules.players).filter(|&other| other != seat).map(|other| rules.score(&state, other)).max();
        let margin = (rules.score(&state, seat) - best_rival.unwrap_or(0)) as f32 / rules.variant.win as f32;
        self.value += margin + if winners.contains(seat) { share - turns as f32 / 1000.0 } else { 0.0 };
        self.games += 1;
    }
}
