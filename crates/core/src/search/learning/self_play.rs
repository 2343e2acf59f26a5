//! The games that a net learns from, and those that it is judged by.

use std::sync::Arc;

use super::fit::Example;
use super::{Net, TrainingPlan, TrainingTask};
use crate::game::{Game, Random, Rng, Seat, Turn};
use crate::search::playout::settle;
use crate::search::{Search, Thinking};
use crate::{Error, Result};

/// This much of a game's result is the seat's share of the score, so that a decided game still has better and worse moves.
const MARGIN_WEIGHT: f32 = 0.2;

/// Plays one game, and gives its positions with their targets, by TD(λ).
pub(super) fn examples<C: TrainingTask>(
    task: &C,
    training: TrainingPlan,
    net: &Arc<Net>,
    mut rng: Rng,
) -> Result<Vec<Example>> {
    let game = &task.variants()[rng.below(task.variants().len())];
    let (mut learner, mut explorer) = (task.learner(net), task.explorer(net));
    let (mut thinking, mut seen) = (Thinking::new(Rng::new(rng.bits())), Vec::new());
    let end = play(game, training.move_cap, &mut rng, |state, seat| {
        let view = game.view(state, Some(seat));
        let plan = learner.plan(game, &view, seat, &mut thinking);
        let explores = thinking.rng.below(training.explore_one_in) == 0;
        seen.push((state.clone(), thinking.chances.clone(), explores));
        if explores { explorer.plan(game, &view, seat, &mut thinking) } else { plan }
    })?;
    let mut targets: Vec<_> = seats(game).map(|seat| task.result(game, &end, seat)).collect();
    let mut examples = Vec::new();
    for (state, chances, explored) in seen.into_iter().rev() {
        // What followed the explorer's move says nothing about the position before it.
        let lambda = if explored { 0.0 } else { training.lambda };
        for (seat, (target, chance)) in targets.iter_mut().zip(chances).enumerate() {
            *target = lambda * *target + (1.0 - lambda) * chance;
            let target = task.target(game, &state, seat, target);
            examples.extend(task.inputs(game, &state, seat).map(|inputs| Example { inputs, target }));
        }
    }
    Ok(examples)
}

/// The challenger takes each seat in turn, with the same dice and deals. Gives how far above an even share it scored.
pub(super) fn rotation<C: TrainingTask>(
    task: &C,
    training: TrainingPlan,
    challenger: &Arc<Net>,
    incumbent: &Arc<Net>,
    rng: &Rng,
) -> Result<f32> {
    let mut rng = rng.clone();
    let game = &task.variants()[rng.below(task.variants().len())];
    let score = |challenger_seat| {
        let mut bots: Vec<_> = seats(game)
            .map(|seat| task.learner(if seat == challenger_seat { challenger } else { incumbent }))
            .collect();
        let mut thinking = Thinking::new(Rng::new(rng.clone().bits()));
        let plan = |state: &_, seat: Seat| bots[seat].plan(game, &game.view(state, Some(seat)), seat, &mut thinking);
        Ok(share_of_win(game, &play(game, training.move_cap, &mut rng.clone(), plan)?, challenger_seat))
    };
    Ok((seats(game).map(score).sum::<Result<f32>>()? - 1.0) / seats(game).len() as f32)
}

/// Treats each plan as a match does: every move is checked, and the rest is dropped once the seat is no longer to move.
fn play<G: Search>(
    game: &G,
    move_cap: usize,
    rng: &mut Rng,
    mut plan: impl FnMut(&G::State, Seat) -> Vec<G::Move>,
) -> Result<G::State> {
    let (mut state, mut made) = (game.start(), 0);
    while let Turn::Seat(seat) = settle(game, &mut state, rng)
        && made < move_cap
    {
        let moves = plan(&state, seat);
        if moves.is_empty() {
            return Err(Error::system("a bot in training found no move"));
        }
        for mv in moves {
            if game.turn(&state) != Turn::Seat(seat) {
                break;
            }
            let illegal = |why| Error::system(format!("a bot in training played {}, but {why}", game.write_move(mv)));
            game.check(&state, mv).map_err(illegal)?;
            game.apply(&mut state, mv);
            made += 1;
        }
    }
    Ok(state)
}

fn seats(game: &impl Game) -> std::ops::Range<Seat> {
    0..game.seat_names().len()
}

/// An unfinished game goes to whoever would win if it ended there.
fn share_of_win<G: Game>(game: &G, end: &G::State, seat: Seat) -> f32 {
    let winners = game.winners(end);
    f32::from(winners.contains(seat)) / winners.iter().count().max(1) as f32
}

/// Mostly the seat's share of the win, and a little its share of the score.
pub fn chance_result<G: Game>(game: &G, end: &G::State, seat: Seat) -> f32 {
    let total: i64 = seats(game).map(|seat| game.score(end, seat)).sum();
    let share_of_score = game.score(end, seat) as f32 / total.max(1) as f32;
    (1.0 - MARGIN_WEIGHT) * share_of_win(game, end, seat) + MARGIN_WEIGHT * share_of_score
}

#[test]
fn a_plan_is_checked_and_ends_with_its_turn() {
    use crate::toy_game::{Cups, ROLL, TAKE};

    let played = |plan: &[usize]| play(&Cups { flaw: "none" }, 2, &mut Rng::new(1), |_, _| plan.to_vec());
    // Only the first seat may take, so each `TAKE` that follows a roll must be dropped.
    assert_eq!(played(&[ROLL, TAKE]), played(&[ROLL]));
    assert_eq!(played(&[]).unwrap_err().to_string(), "a bot in training found no move");
    let mut plans = [ROLL, TAKE].into_iter();
    let illegal = play(&Cups { flaw: "none" }, 2, &mut Rng::new(1), |_, _| plans.next().into_iter().collect());
    assert_eq!(illegal.unwrap_err().to_string(), "a bot in training played take, but only the first seat may take");
}
