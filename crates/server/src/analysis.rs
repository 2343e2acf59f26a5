//! Hints, and the review of a finished game, both by the game's analyst.

use std::sync::Arc;

use quadrille_core::game::{Rng, Seat, Turn};
use quadrille_core::registry::Match;
use quadrille_core::search::{Budget, Thinking};
use quadrille_core::{Error, Name, Result, refuse};
use serde::{Deserialize, Serialize};

use super::Server;
use super::error::ApiResult;
use super::history::History;
use super::messages::Hint;
use super::timeline::Timeline;
use super::visitors::Visitor;

const HINT_MS: u32 = 600;
/// The simulations for a whole review. They are shared among the game's positions, within `SIMS_PER_POSITION`.
const REVIEW_SIMS: usize = 5_000_000;
const SIMS_PER_POSITION: std::ops::RangeInclusive<usize> = 4000..=150_000;
/// A response takes no more turns once it has used this many simulations.
const MAX_SIMS_PER_RESPONSE: u64 = 250_000;
const MAX_TURNS_PER_RESPONSE: usize = 50;
/// A move that leads to a roll is judged by the average over this many rolls, and not by the roll that it got.
const SAMPLED_ROLLS: usize = 48;
/// In so many turns at the end, the solver is first given this much work.
const MAX_PROVED_TURNS: usize = 24;
const PROOF_WORK: u64 = 200_000;
/// If a move's chance falls by this much more than the analyst's own choice explains, the other moves are tried too.
const SURPRISE: f32 = 0.25;
const MAX_OTHER_MOVES: usize = 200;
/// Of those, so many get a full search, until a few are found that do not lose outright.
const MAX_TESTED_MOVES: usize = 40;
const SOUND_MOVES_WANTED: usize = 3;

#[derive(Deserialize)]
pub(super) struct ReviewQuery {
    #[serde(default)]
    from: usize,
}

/// One page of a review.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Review {
    turns: Vec<Verdict>,
    /// How many turns the whole game has.
    total: usize,
    /// The ply to ask for next, unless this page is the last.
    next: Option<usize>,
    /// Whether the first turn's searches were cut short on a busy server. If so, a retry may give other figures.
    hurried: bool,
}

/// The analyst's judgement of one turn: a move, or a seat's consecutive moves in a game that plans them together.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Verdict {
    seat: Seat,
    /// The plies before and after the turn.
    from: usize,
    to: usize,
    /// Each seat's chance of winning before the turn, from 0 to 1.
    before: Vec<f32>,
    /// The same after the turn.
    after: Vec<f32>,
    /// How much more chance the seat would have had after `better`.
    loss: f32,
    /// Whether both chances are the proved results of perfect play.
    proved: bool,
    /// Empty unless there is a loss.
    better: Vec<String>,
}

pub(super) fn analyst_of(timeline: &Timeline) -> Result<Name> {
    let about = timeline.start().kind().about();
    about.analyst.ok_or_else(|| Error::input(format!("no bot gives hints or reviews for {}", about.title)))
}

pub(super) async fn hint(server: &Server, visitor: &Arc<Visitor>, analyst: &str, game: Match) -> ApiResult<Hint> {
    let (bot, trust) = (format!("{analyst}:ms={HINT_MS}"), server.trust_in(game.game()));
    let think = move |thinking: &mut Thinking| {
        evaluate(&game, &bot, 0, thinking).map(|Evaluation { moves, chances, .. }| Hint { moves, chances })
    };
    server.think(visitor, trust, think).await
}

pub(super) async fn review(
    server: &Server,
    visitor: &Arc<Visitor>,
    history: History,
    ReviewQuery { from }: ReviewQuery,
) -> ApiResult<Review> {
    let (analyst, timeline) = (analyst_of(&history.timeline)?, history.timeline);
    if !history.is_over {
        return Err(Error::input("a game can be reviewed once it is over").into());
    }
    timeline.check_ply(from)?;
    let trust = server.trust_in(timeline.game());
    server.think(visitor, trust, move |thinking| Reviewer::new(timeline, analyst).page(from, thinking)).await
}

/// The next moves up to the first roll, and each seat's chance of winning.
#[derive(Clone, Default)]
struct Evaluation {
    moves: Vec<String>,
    chances: Vec<f32>,
    is_proved: bool,
}

/// It is the solver's if that finds a proof with so much work, and otherwise the bot's.
fn evaluate(game: &Match, bot: &str, proof_work: u64, thinking: &mut Thinking) -> Result<Evaluation> {
    let (mut game, position) = (game.clone(), game.position());
    let (known, seats, mover) = (game.log().len(), position.seat_names().len(), position.turn());
    if mover == Turn::Over {
        let share =
            |seat| f32::from(position.winners().contains(seat)) / position.winners().iter().count().max(1) as f32;
        return Ok(Evaluation { moves: Vec::new(), chances: (0..seats).map(share).collect(), is_proved: true });
    }
    let solution = (proof_work > 0).then(|| position.solve(Budget::Sims(proof_work), thinking).ok()).flatten();
    let proof = solution
        .filter(|found| found.left_out.is_none() && !found.line.is_empty())
        .and_then(|found| Some((found.value?, found.line)));
    if let Some((value, line)) = &proof {
        for mv in line.iter().take(if position.budget_spans_turn() { usize::MAX } else { 1 }) {
            if game.position().turn() == mover {
                game.advance(mv)?;
            } else {
                break;
            }
        }
        thinking.chances = (0..seats).map(|seat| value.share(seat)).collect();
    } else {
        thinking.chances.clear();
        game.let_play(&mut position.player(bot)?, thinking, position.move_cap())?;
        thinking.chances.resize(seats, 1.0 / seats as f32);
    }
    let moves = game.log()[known..].iter().map(|entry| entry.text.clone()).collect();
    Ok(Evaluation { moves, chances: thinking.chances.clone(), is_proved: proof.is_some() })
}

/// Every search starts from the same seed, so a game always gets the same review.
struct Reviewer {
    timeline: Arc<Timeline>,
    analyst: Name,
    sims: usize,
    /// The ply at which each turn starts, followed by the ply at which the game ends.
    plies: Vec<usize>,
}

impl Reviewer {
    fn new(timeline: Arc<Timeline>, analyst: Name) -> Self {
        let mut plies: Vec<_> = (0..timeline.current_ply()).filter(|&ply| timeline.mover(ply).is_some()).collect();
        if timeline.position().budget_spans_turn() {
            plies.dedup_by_key(|&mut ply| timeline.mover(ply));
        }
        plies.push(timeline.current_ply());
        let sims = (REVIEW_SIMS / (2 * plies.len())).clamp(*SIMS_PER_POSITION.start(), *SIMS_PER_POSITION.end());
        Self { timeline, analyst, sims, plies }
    }

    fn page(&self, from: usize, thinking: &mut Thinking) -> Result<Review> {
        let plies = &self.plies[self.plies.partition_point(|&ply| ply < from)..];
        let (mut turns, mut known, total) = (Vec::new(), None, self.plies.len() - 1);
        let mut hurried = false;
        for &[from, to] in plies.array_windows() {
            if thinking.simulations > MAX_SIMS_PER_RESPONSE || turns.len() == MAX_TURNS_PER_RESPONSE {
                return Ok(Review { turns, total, next: Some(from), hurried });
            }
            let [start, end] = [self.game_at(from)?, self.game_at(to)?];
            let Some(seat) = start.position().turn().seat() else { refuse!("nobody is to move at ply {from}") };
            let Evaluation { moves: mut best, chances: before, is_proved } =
                known.take().map_or_else(|| self.evaluate(&start, from, 1, 0, thinking), Ok)?;
            let Evaluation { chances: after, is_proved: stays_proved, .. } =
                known.insert(self.evaluate(&end, to, 1, 0, thinking)?).clone();
            let proved = is_proved && stays_proved;
            // Only the moves before the first roll can be compared with an alternative.
            let played = self.timeline.moves_before_chance(from..to);
            let mut loss = match played.starts_with(&best) {
                _ if proved => before[seat] - after[seat],
                true => 0.0,
                false if played.len() == to - from => {
                    self.win_chance(&start, to, &best, seat, 1, thinking)? - after[seat]
                }
                false => {
                    self.win_chance(&start, to, &best, seat, 1, thinking)?
                        - self.win_chance(&start, to, &played, seat, 1, thinking)?
                }
            };
            // The search after a move looks further ahead, and may refute a move that the one before it liked too.
            if to == from + 1 && before[seat] - after[seat] - loss > SURPRISE {
                let (chance, other) = self.best_other_move(&start, to, &played, seat, thinking)?;
                if chance - after[seat] > loss {
                    (loss, best) = (chance - after[seat], other);
                }
            }
            // Interrupted searches cannot be compared, so end the page here. Its first turn is always returned, or a
            // busy server might never make progress.
            let is_cut_short = thinking.must_stop();
            if is_cut_short && !turns.is_empty() {
                return Ok(Review { turns, total, next: Some(from), hurried });
            }
            hurried = is_cut_short;
            let (loss, better) = if loss > 0.0 && !hurried { (loss, best) } else { (0.0, Vec::new()) };
            turns.push(Verdict { seat, from, to, before, after, loss, proved, better });
        }
        Ok(Review { turns, total, next: None, hurried })
    }

    fn game_at(&self, ply: usize) -> Result<Match> {
        Ok(self.timeline.start().resumed(self.timeline.position_at(ply)?))
    }

    /// The position is at about this ply, and is one of so many that share a search.
    fn evaluate(
        &self,
        game: &Match,
        ply: usize,
        shares: usize,
        seed: usize,
        thinking: &mut Thinking,
    ) -> Result<Evaluation> {
        let turns_left = self.plies.len() - self.plies.partition_point(|&start| start < ply);
        let proof_work = if turns_left <= MAX_PROVED_TURNS && shares == 1 { PROOF_WORK } else { 0 };
        thinking.rng = Rng::new(seed as u64);
        evaluate(game, &format!("{}:sims={}", self.analyst, self.sims.div_ceil(shares)), proof_work, thinking)
    }

    /// The best move but the one played, and its chance. Short searches rank them, and full ones test the first few.
    fn best_other_move(
        &self,
        start: &Match,
        ply: usize,
        played: &[String],
        seat: Seat,
        thinking: &mut Thinking,
    ) -> Result<(f32, Vec<String>)> {
        let (legal, mut ranked) = (start.position().legal(), Vec::new());
        for other in legal.chunks(1).filter(|&other| other != played && legal.len() <= MAX_OTHER_MOVES) {
            ranked.push((self.win_chance(start, ply, other, seat, legal.len(), thinking)?, other));
        }
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (mut best, mut sound) = ((0.0, Vec::new()), 0);
        for (_, other) in ranked.into_iter().take(MAX_TESTED_MOVES) {
            let chance = self.win_chance(start, ply, other, seat, 1, thinking)?;
            if chance > best.0 {
                best = (chance, other.to_vec());
            }
            sound += usize::from(chance > 0.0);
            if sound == SOUND_MOVES_WANTED {
                break;
            }
        }
        Ok(best)
    }

    /// A seat's chance of winning after `moves`, which are one of so many alternatives that share a search.
    fn win_chance(
        &self,
        start: &Match,
        ply: usize,
        moves: &[String],
        seat: Seat,
        shares: usize,
        thinking: &mut Thinking,
    ) -> Result<f32> {
        let mut game = start.clone();
        moves.iter().try_for_each(|mv| game.advance(mv))?;
        let rolls = if game.position().turn() == Turn::Chance { SAMPLED_ROLLS } else { 1 };
        let chance = |roll| {
            let mut rolled = game.clone();
            rolled.settle(&mut Rng::new(roll as u64))?;
            Ok(self.evaluate(&rolled, ply, rolls * shares, roll, thinking)?.chances[seat] / rolls as f32)
        };
        (0..rolls).map(chance).sum()
    }
}
