//! All that `strong` does to get ready for a game, within a budget of work.
//!
//! 1. With enough work, two evaluations are begun: one of patterns alone, and a slower one that counts moves too. They
//!    play a match, and the winner goes on.
//! 2. It learns by self-play.
//! 3. Each other style of search plays a match against the best so far.
//!
//! Nothing here reads a clock, except to stop. So the same work always gives the same player.

use std::sync::Arc;

use super::contest::{Contest, Player};
use super::searcher::Style;
use super::self_play::Learner;
use super::survey::Survey;
use crate::play::RuleGame;

/// With less work than this, a match would tell too little, and there is only self-play.
const MIN_WORK_FOR_STYLES: u64 = 1 << 20;
const MIN_WORK_FOR_MOBILITY: u64 = 1 << 24;
const MAX_WORK_IF_TINY: u64 = 1 << 15;

pub(super) struct Training {
    work: u64,
    /// There are two until their match has been played.
    learners: Vec<Learner>,
    /// The best so far, and those that are still to play against it.
    style: Style,
    challengers: Vec<Style>,
    work_per_style: u64,
    contest: Option<Contest>,
}

impl Training {
    /// With `is_guide` it is for ordering the solver's moves, and learns only patterns.
    pub(super) fn new(game: &RuleGame, survey: &Arc<Survey>, work: u64, is_guide: bool) -> Self {
        let work = if survey.is_tiny { work.min(MAX_WORK_IF_TINY) } else { work };
        let is_pair = game.rules.seats.len() == 2;
        let mut learners = vec![Learner::new(game, survey, false)];
        learners
            .extend((is_pair && !is_guide && work >= MIN_WORK_FOR_MOBILITY).then(|| Learner::new(game, survey, true)));
        let style = if is_pair && !survey.has_dice { Style::AlphaBeta } else { Style::Evaluations };
        let has_matches = !is_guide && work >= MIN_WORK_FOR_STYLES;
        let challengers = if has_matches { vec![Style::Playouts, Style::Rave] } else { Vec::new() };
        Self {
            work,
            learners,
            style,
            challengers,
            work_per_style: if has_matches { work / 8 } else { 0 },
            contest: None,
        }
    }

    /// Goes on to its end, or gives `None` if it is late first.
    pub(super) fn run(&mut self, game: &RuleGame, is_late: &dyn Fn() -> bool) -> Option<()> {
        let style = self.style;
        if let [plain, mobile] = &mut self.learners[..] {
            let trial = self.work / 8;
            plain.learn(game, trial, is_late).and_then(|()| mobile.learn(game, trial, is_late))?;
            let players =
                || [&*plain, &*mobile].map(|learner| Player { evaluation: Arc::clone(&learner.evaluation), style });
            let winner = self.contest.get_or_insert_with(|| Contest::new(players(), trial / 2)).play(game, is_late)?;
            self.learners.retain(|learner| Arc::ptr_eq(&learner.evaluation, &winner.evaluation));
            (self.contest, self.work) = (None, self.work - trial - trial / 2);
        }
        self.learners[0].learn(game, self.work - 2 * self.work_per_style, is_late)?;
        while let Some(&challenger) = self.challengers.last() {
            let players = [self.style, challenger].map(|style| Player { style, ..self.player() });
            self.style = self
                .contest
                .get_or_insert_with(|| Contest::new(players, self.work_per_style))
                .play(game, is_late)?
                .style;
            self.contest = None;
            self.challengers.pop();
        }
        Some(())
    }

    /// The best that it has so far.
    pub(super) fn player(&self) -> Player {
        Player { evaluation: Arc::clone(&self.learners[0].evaluation), style: self.style }
    }

    pub(super) fn bytes(&self) -> usize {
        self.learners.iter().map(Learner::bytes).sum()
    }
}
