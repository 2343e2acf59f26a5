//! Hints, and the review of a finished game, both by the game's analyst.

use std::sync::Arc;

use quadrille_core::game::{Rng, Seat, Turn};
use quadrille_core::registry::Match;
use quadrille_core::search::Thinking;
use quadrille_core::{Error, Name, Result, refuse};
use serde::{Deserialize, Serialize};

use super::Server;
use super::history::History;
use super::messages::Hint;
use super::refusal::ApiResult;
use super::timeline::Timeline;
use super::visitors::Visitor;

const HINT_MS: u32 = 600;
/// A review's work, which is shared among the game's turns within these bounds.
const REVIEW_SIMS: usize = 5_000_000;
const SIMS_A_POSITION: std::ops::RangeInclusive<usize> = 4000..=150_000;
/// One answer covers turns until it has taken this much.
const SIMS_AN_ANSWER: u64 = 250_000;
const TURNS_AN_ANSWER: usize = 50;
/// A move that calls for a roll is judged over so many rolls, and not by the one that it got.
const ROLLS: usize = 48;

#[derive(Deserialize)]
pub(super) struct Onwards {
    #[serde(default)]
    from: usize,
}

/// A stretch of a review.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Review {
    turns: Vec<Verdict>,
    /// How many turns the whole game has.
    total: usize,
    /// The place to ask for next, unless this was the end.
    next: Option<usize>,
    /// Whether the server was too busy to finish the first turn's searches, so that asking again may give other figures.
    hurried: bool,
}

/// What the analyst makes of one turn: a move, or all of a seat's moves in a row where they are planned together.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Verdict {
    seat: Seat,
    /// The places before and after it.
    from: usize,
    to: usize,
    /// Each seat's chance of winning before it, from 0 to 1,
    before: Vec<f32>,
    /// and after it.
    after: Vec<f32>,
    /// How much more chance the seat would have had after `better`.
    loss: f32,
    /// Empty unless there is a loss.
    better: Vec<String>,
}

pub(super) fn analyst_of(server: &Server, timeline: &Timeline) -> Result<Name> {
    let about = server.registry.kind(timeline.game())?.about();
    about.analyst.ok_or_else(|| Error::input(format!("no bot gives hints or reviews for {}", about.title)))
}

pub(super) async fn hint(server: &Server, visitor: &Visitor, analyst: &str, game: Match) -> ApiResult<Hint> {
    let bot = format!("{analyst}:ms={HINT_MS}");
    let think = move |thinking: &mut Thinking| {
        Ok(Hint { moves: opinion(&game, &bot, thinking)?.0, chances: thinking.chances.clone() })
    };
    server.think(visitor, think).await
}

pub(super) async fn review(
    server: &Server,
    visitor: &Visitor,
    history: History,
    Onwards { from }: Onwards,
) -> ApiResult<Review> {
    let (analyst, timeline) = (analyst_of(server, &history.timeline)?, history.timeline);
    if !history.is_over {
        return Err(Error::input("a game can be reviewed once it is over").into());
    }
    timeline.check_place(from)?;
    server.think(visitor, move |thinking| Reviewer::new(timeline, analyst).stretch(from, thinking)).await
}

/// The bot's next moves, as far as they can be known before any roll, and each seat's chances.
fn opinion(game: &Match, bot: &str, thinking: &mut Thinking) -> Result<(Vec<String>, Vec<f32>)> {
    let (mut game, position) = (game.clone(), game.position());
    if position.turn() == Turn::Over {
        let (seats, winners) = (0..position.seat_names().len(), position.winners());
        return Ok((
            Vec::new(),
            seats.map(|seat| f32::from(winners.contains(seat)) / winners.iter().count().max(1) as f32).collect(),
        ));
    }
    let (known, seats) = (game.log().len(), position.seat_names().len());
    thinking.chances.clear();
    game.let_play(&mut position.player(bot)?, thinking, position.move_cap())?;
    thinking.chances.resize(seats, 1.0 / seats as f32);
    Ok((game.log()[known..].iter().map(|entry| entry.text.clone()).collect(), thinking.chances.clone()))
}

/// Every search starts from the same seed, so a game always gets the same review.
struct Reviewer {
    timeline: Arc<Timeline>,
    analyst: Name,
    sims: usize,
    /// Where each turn starts, and last where the game ends.
    places: Vec<usize>,
}

impl Reviewer {
    fn new(timeline: Arc<Timeline>, analyst: Name) -> Self {
        let mut places: Vec<_> = (0..timeline.standing()).filter(|&place| timeline.mover(place).is_some()).collect();
        if timeline.position().budget_spans_turn() {
            places.dedup_by_key(|&mut place| timeline.mover(place));
        }
        places.push(timeline.standing());
        let sims = (REVIEW_SIMS / (2 * places.len())).clamp(*SIMS_A_POSITION.start(), *SIMS_A_POSITION.end());
        Self { timeline, analyst, sims, places }
    }

    fn stretch(&self, from: usize, thinking: &mut Thinking) -> Result<Review> {
        let places = &self.places[self.places.partition_point(|&place| place < from)..];
        let (mut turns, mut known, total) = (Vec::new(), None, self.places.len() - 1);
        let mut hurried = false;
        for &[from, to] in places.array_windows() {
            if thinking.simulations > SIMS_AN_ANSWER || turns.len() == TURNS_AN_ANSWER {
                return Ok(Review { turns, total, next: Some(from), hurried });
            }
            let [start, end] = [self.game_at(from)?, self.game_at(to)?];
            let Some(seat) = start.position().turn().seat() else { refuse!("nobody is to move at place {from}") };
            let (best, before) = known.take().map_or_else(|| self.opinion(&start, self.sims, 0, thinking), Ok)?;
            let after = known.insert(self.opinion(&end, self.sims, 0, thinking)?).1.clone();
            // Only what was chosen before the first roll can be set against another choice.
            let played = self.timeline.moves_before_chance(from..to);
            let loss = match played.starts_with(&best) {
                true => 0.0,
                false if played.len() == to - from => self.worth(&start, &best, seat, thinking)? - after[seat],
                false => self.worth(&start, &best, seat, thinking)? - self.worth(&start, &played, seat, thinking)?,
            };
            // Searches that were cut short cannot be compared. A first turn is given all the same, or none ever might be.
            let is_cut_short = thinking.must_stop();
            if is_cut_short && !turns.is_empty() {
                return Ok(Review { turns, total, next: Some(from), hurried });
            }
            hurried = is_cut_short;
            let (loss, better) = if loss > 0.0 && !hurried { (loss, best) } else { (0.0, Vec::new()) };
            turns.push(Verdict { seat, from, to, before, after, loss, better });
        }
        Ok(Review { turns, total, next: None, hurried })
    }

    fn game_at(&self, place: usize) -> Result<Match> {
        Ok(self.timeline.start().resumed(self.timeline.position_at(place)?))
    }

    fn opinion(
        &self,
        game: &Match,
        sims: usize,
        seed: usize,
        thinking: &mut Thinking,
    ) -> Result<(Vec<String>, Vec<f32>)> {
        thinking.rng = Rng::new(seed as u64);
        opinion(game, &format!("{}:sims={sims}", self.analyst), thinking)
    }

    /// A seat's chance after some moves.
    fn worth(&self, start: &Match, moves: &[String], seat: Seat, thinking: &mut Thinking) -> Result<f32> {
        let mut game = start.clone();
        moves.iter().try_for_each(|mv| game.advance(mv))?;
        let rolls = if game.position().turn() == Turn::Chance { ROLLS } else { 1 };
        let chance = |roll| {
            let mut rolled = game.clone();
            rolled.settle(&mut Rng::new(roll as u64))?;
            Ok(self.opinion(&rolled, self.sims.div_ceil(rolls), roll, thinking)?.1[seat] / rolls as f32)
        };
        (0..rolls).map(chance).sum()
    }
}
