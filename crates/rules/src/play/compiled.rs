//! Playing by machine code: a state goes into a frame, and comes back from it.

use quadrille_core::game::Seats;

use super::Move;
use super::random::{Wyrand, one_of};
use super::turns::{Outcome, Stage, State};
use crate::compile::Machine;
use crate::optimise::frame::{self, Frame};
use crate::optimise::{Plan, Ranking};
use crate::program::Part;
use crate::rules::Rules;

/// What it takes to search a game quickly.
pub(super) struct Compiled {
    pub(super) machine: Option<Machine>,
    pub(super) ranking: Ranking,
    /// Whether the rules are small enough to compile, even if that was not wanted.
    pub(super) is_planned: bool,
}

impl std::fmt::Debug for Compiled {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(if self.machine.is_some() { "compiled" } else { "interpreted" })
    }
}

impl Compiled {
    pub(super) fn new(rules: &Rules, wants_code: bool, work: usize) -> Self {
        let plan = Plan::new(rules, work);
        let is_planned = plan.is_some();
        let ranking = plan.as_ref().map(|plan| plan.ranking.clone()).unwrap_or_default();
        Self {
            machine: plan.filter(|_| wants_code).and_then(|plan| Machine::new(plan, rules.start.len())),
            ranking,
            is_planned,
        }
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn list_moves(&self, state: &State, moves: &mut Vec<Move>) {
        self.list(&state.fields, &state.history, state.seat, moves);
    }

    #[inline(always)]
    pub(super) fn make(&self, rules: &Rules, state: &mut State, mv: Move) {
        let mut frame = Frame::default();
        self.run(rules, state, making(mv, &mut frame), &mut frame);
    }

    /// Plays on once the interpreter has run the stage's procedure with its dice. It says whether it could.
    pub(super) fn leave_stage(&self, rules: &Rules, state: &mut State) -> bool {
        let stage = match state.stage {
            _ if state.outcome.ended_by.is_some() => return false,
            Stage::BeforeTurn => frame::BEFORE_TURN,
            Stage::Making(_) => frame::MOVED,
            Stage::AfterTurn => frame::AFTER_TURN,
            Stage::Setup | Stage::Choosing | Stage::Over => return false,
        };
        self.run(rules, state, stage, &mut Frame::default());
        true
    }

    #[inline]
    pub(super) fn play_at_random(&self, rules: &Rules, state: &mut State, random: Wyrand, limit: usize) -> usize {
        let (mut frame, mut stage) = (Frame::default(), frame::CHOOSING);
        (frame[frame::RANDOM], frame[frame::ROLLS], frame[frame::MOVES_LEFT]) = (random.0, 1, limit as u64);
        while state.stage == Stage::Choosing {
            self.run(rules, state, stage, &mut frame);
            if state.stage != Stage::Choosing || frame[frame::MOVES_LEFT] == 0 {
                break;
            }
            // None of its tries was legal.
            let mut random = Wyrand(frame[frame::RANDOM]);
            stage = making(one_of(&mut random, |moves| self.list_moves(state, moves)), &mut frame);
            (frame[frame::RANDOM], frame[frame::MOVES_LEFT]) = (random.0, frame[frame::MOVES_LEFT] - 1);
        }
        limit - frame[frame::MOVES_LEFT] as usize
    }

    #[inline(always)]
    fn run(&self, rules: &Rules, state: &mut State, stage: usize, frame: &mut Frame) {
        frame[frame::STAGE] = frame::stage(state.seat, stage) as u64;
        frame[frame::HAPPENED] = state.outcome.happened;

        self.play(&mut state.fields, &mut state.history, frame);

        state.seat = frame[frame::STAGE] as usize / frame::STAGES;
        state.stage = match frame[frame::STAGE] as usize % frame::STAGES {
            frame::CHOOSING => Stage::Choosing,
            frame::OVER => Stage::Over,
            frame::BEFORE_TURN => Stage::BeforeTurn,
            frame::AFTER_TURN => Stage::AfterTurn,
            kind => Stage::Making(Move {
                kind: kind as u8,
                choices: std::array::from_fn(|index| Part(frame[frame::PARTS + index] as u16)),
            }),
        };
        state.outcome = Outcome {
            out: state.number(rules.equipment.progress.out) as u8,
            winners: Seats::from_bits(frame[frame::WINNERS] as u8),
            ended_by: (frame[frame::ENDING] as u8).checked_sub(1),
            happened: frame[frame::HAPPENED],
        };
    }
}

/// Puts a move in the frame, and gives the stage that makes it.
#[inline]
fn making(mv: Move, frame: &mut Frame) -> usize {
    frame[frame::PARTS..].copy_from_slice(&mv.choices.map(|part| part.0.into()));
    mv.kind.into()
}

#[cfg(test)]
mod tests {
    use super::Compiled;

    #[test]
    fn compiling_can_run_out_of_work_at_any_point() {
        for file in crate::library() {
            let rules = file.game(&file.settings([]).unwrap()).unwrap().rules;
            let mut allowances = std::iter::successors(Some(0), |work| Some(work + work / 8 + 1000));
            assert!(allowances.position(|work| Compiled::new(&rules, true, work).machine.is_some()) > Some(5));
        }
    }
}
