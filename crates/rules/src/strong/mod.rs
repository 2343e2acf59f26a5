//! `strong`: a bot for any rule file, which learns the game by playing itself.
//!
//! It learns an evaluation that adds up small patterns of cells (`patterns`, `evaluation`, `self_play`). Then it measures
//! which way of searching suits the game (`training`, `contest`): `alphabeta`, or one of the styles of `tree`. The more
//! that it may think for a move, the longer it learns. What it has learned is shared (`learned`) and stored (`disk`).

mod alphabeta;
mod contents;
mod contest;
mod disk;
mod evaluation;
mod learned;
mod lookahead;
mod mobility;
mod parameters;
mod patterns;
mod searcher;
mod self_play;
mod survey;
mod training;
mod tree;

use quadrille_core::game::{Game, OptionSpec, Random, Rng, Seat, Turn};
use quadrille_core::search::solver::Guide;
use quadrille_core::search::{Bot, BotKind, Budget, Meter, Search, Thinking};
use rustc_hash::FxHashSet;

use crate::play::{Move, RuleGame, State};
use contest::Player;
pub use disk::keep_learning_in;
use evaluation::Accumulator;
use learned::Amount;
pub(crate) use learned::Learned;
use lookahead::{Lookahead, fraction};
use searcher::{Candidate, Searcher, Style};

const WORK_PER_MS: u64 = 5_000;
/// Unless it is told otherwise, it learns for up to this many times a move's work, in one of these amounts.
const LEARNING_PER_MOVE: u64 = 1_000;
const AMOUNTS: [u64; 6] = [1 << 16, 1 << 18, 1 << 20, 1 << 22, 1 << 24, 1 << 26];
/// For a runner who is in a hurry, a bot with a budget of units learns for no longer than this.
const MAX_PROMPT_LEARNING: u64 = 1 << 24;
const MAX_LEARNING_SECONDS: f64 = 600.0;
/// Each move gets a random bonus of up to these log odds, so that games differ. In the first turns it is larger.
const NOISE: f32 = 0.05;
const OPENING_NOISE: f32 = 0.3;
const OPENING_TURNS: i64 = 4;
/// A turn's later moves share the budget of a few, and after so many for each cell it would rather end the turn.
const MOVES_WITH_FULL_BUDGET: u32 = 4;
const LONG_TURN: i64 = 4;
const BONUS_PER_LATE_MOVE: f32 = 0.02;

struct Strong {
    budget: Budget,
    learning: Option<u64>,
    style: Option<Style>,
    /// The player that the searchers were made for, and one for each thread.
    searchers: Option<(Player, Vec<Searcher>)>,
    /// The positions in which it has moved in this turn.
    seen: FxHashSet<u64>,
}

pub(crate) fn kind() -> BotKind<RuleGame> {
    let mut options = Budget::options(20_000);
    options.extend([
        OptionSpec::number(
            "learn",
            0.0..=MAX_LEARNING_SECONDS,
            "About how many seconds to learn the game for; by default, more with a larger budget",
        ),
        OptionSpec::choice("search", &Style::NAMES, "How to search, in place of the way that it measures to be best")
            .without_default(),
    ]);
    BotKind::new(
        "strong",
        "Learns the game by playing itself, and searches in the way that suits it",
        options,
        |settings| {
            let style =
                Style::ALL.into_iter().zip(Style::NAMES).find(|&(_, name)| settings.text("search") == Some(name));
            let learning = settings.optional("learn")?.map(|seconds: f64| (seconds * 1000.0) as u64 * WORK_PER_MS);
            let (budget, style) = (Budget::read(settings)?, style.map(|(style, _)| style));
            Ok(Box::new(Strong { budget, learning, style, searchers: None, seen: FxHashSet::default() }))
        },
    )
}

/// Lends the solver an evaluation, learned with up to so much work.
pub(crate) fn with_guide(game: &RuleGame, work: u64, is_late: &dyn Fn() -> bool, search: impl FnOnce(Guide<State>)) {
    let amount = Amount { work: amount_within(work), is_guide: true };
    let (Ok(Player { evaluation, .. }) | Err(Player { evaluation, .. })) = game.learned.player(game, amount, is_late);
    let mut accumulator = Accumulator::new(game, &evaluation);
    search(&mut |state, seat| accumulator.log_odds(state, seat));
}

fn amount_within(work: u64) -> u64 {
    AMOUNTS.into_iter().rfind(|&amount| amount <= work).unwrap_or(0)
}

impl Bot<RuleGame> for Strong {
    fn prepare(&mut self, game: &RuleGame, thinking: &mut Thinking) {
        self.player(game, &|| thinking.must_stop(), thinking);
    }

    fn plan(&mut self, game: &RuleGame, state: &State, _: Seat, thinking: &mut Thinking) -> Vec<Move> {
        let share = state.number(game.rules.equipment.progress.move_in_turn).min(1000) as u32 / MOVES_WITH_FULL_BUDGET;
        let start = |thinking: &Thinking| self.budget.start(thinking).share(share, thinking);
        let (player, meter) = if thinking.is_hurried {
            let meter = start(thinking);
            let half = meter.share(2, thinking);
            (self.player(game, &|| half.is_out_of_time(thinking), thinking), meter)
        } else {
            (self.player(game, &|| thinking.must_stop(), thinking), start(thinking))
        };
        let candidates = self.candidates(game, state, &mut thinking.rng);
        // A forced move needs only enough search to tell the chances.
        let meter = if candidates.len() == 1 && thinking.simulations > 0 { meter.share(16, thinking) } else { meter };
        let (evaluation, searchers) = self.searchers(player, &meter, thinking);
        let work = meter.units_left(thinking);
        let found = thinking.in_parallel(searchers.iter_mut().enumerate(), |(thread, searcher), thinking| {
            let mut rng = Rng::new(thinking.rng.bits());
            let is_late = || meter.is_out_of_time(thinking);
            let mut lookahead = Lookahead::new(game, evaluation, work, &is_late);
            let found = searcher.search(&mut lookahead, state, &candidates, thread, &mut rng);
            let work = lookahead.work();
            thinking.simulations += work.max(1);
            found
        });
        let Some(found) = found.into_iter().reduce(|mut all, one| {
            all.add(one);
            all
        }) else {
            return Vec::new();
        };
        thinking.chances = found.chances[..game.seat_names().len()].to_vec();
        vec![found.best().unwrap_or(candidates[0].mv)]
    }
}

impl Strong {
    fn player(&self, game: &RuleGame, is_late: &dyn Fn() -> bool, thinking: &Thinking) -> Player {
        let per_move = self.budget.start(thinking).whole_work(WORK_PER_MS);
        let mut work = self.learning.unwrap_or(amount_within(per_move.saturating_mul(LEARNING_PER_MOVE)));
        if thinking.is_hurried {
            // A runner in a hurry serves others, who must not choose how much it keeps.
            let most = if matches!(self.budget, Budget::Sims(_)) { MAX_PROMPT_LEARNING } else { u64::MAX };
            work = amount_within(work.min(most));
        }
        let (Ok(player) | Err(player)) = game.learned.player(game, Amount { work, is_guide: false }, is_late);
        let suits = |&style: &Style| {
            style != Style::AlphaBeta || player.evaluation.seats == 2 && !player.evaluation.patterns.survey.has_dice
        };
        Player { style: self.style.filter(suits).unwrap_or(player.style), ..player }
    }

    /// They start afresh whenever it has learned more.
    fn searchers(
        &mut self,
        player: Player,
        meter: &Meter,
        thinking: &Thinking,
    ) -> (&evaluation::Evaluation, &mut [Searcher]) {
        let threads = meter.threads(thinking);
        self.searchers.take_if(|(known, searchers)| {
            !std::sync::Arc::ptr_eq(&known.evaluation, &player.evaluation)
                || known.style != player.style
                || searchers.len() != threads
        });
        let team = || Searcher::team(player.style, threads, meter.whole_work(WORK_PER_MS), thinking.memory);
        let (player, searchers) = self.searchers.get_or_insert_with(|| (player.clone(), team()));
        (&player.evaluation, searchers)
    }

    /// The legal moves in a random order, without any that would take the turn back to where it has been.
    fn candidates(&mut self, game: &RuleGame, state: &State, rng: &mut Rng) -> Vec<Candidate> {
        let (progress, mut moves) = (&game.rules.equipment.progress, Vec::new());
        let (turn, move_in_turn) = (state.number(progress.turn), state.number(progress.move_in_turn));
        if move_in_turn == 1 {
            self.seen.clear();
        }
        self.seen.insert(game.short_key(state));
        game.moves(state, &mut moves);
        moves.sort_by_cached_key(|_| rng.bits());
        let noise = if turn <= OPENING_TURNS { OPENING_NOISE } else { NOISE };
        let mut candidates: Vec<_> =
            moves.into_iter().map(|mv| Candidate { mv, bonus: noise * fraction(rng) }).collect();
        if move_in_turn > MOVES_WITH_FULL_BUDGET.into() {
            let late = (move_in_turn - LONG_TURN * i64::from(game.rules.layout.cells.len())).max(0);
            let any = candidates[0];
            candidates.retain_mut(|candidate| {
                let mut child = state.clone();
                game.apply(&mut child, candidate.mv);
                let goes_on = game.turn(&child) == Turn::Seat(state.seat) && child.number(progress.turn) == turn;
                candidate.bonus -= if goes_on { BONUS_PER_LATE_MOVE * late as f32 } else { 0.0 };
                !goes_on || !self.seen.contains(&game.short_key(&child))
            });
            candidates.extend(candidates.is_empty().then_some(any));
        }
        candidates
    }
}
