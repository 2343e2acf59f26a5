//! The history of a table or a room: earlier positions, saves and what-ifs.

use std::sync::Arc;

use quadrille_core::game::{Rng, Seat};
use quadrille_core::registry::{Frame, Match};
use quadrille_core::text::quoted;
use quadrille_core::{Error, Result, refuse};
use serde::Deserialize;

use super::messages::Saves;
use super::timeline::Timeline;

const MAX_FRAMES: usize = 64;

/// The `at` field of a query or a message: a ply, or a list of plies.
#[derive(Deserialize)]
pub(super) struct AtPly<T = Option<usize>> {
    pub(super) at: T,
}

/// A snapshot of a game for one viewer. It holds no lock, so reading it does not delay the next move.
pub(super) struct History {
    pub(super) timeline: Arc<Timeline>,
    pub(super) viewer: Option<Seat>,
    /// Whether the game has ended, by its rules or by resignation, agreement or the clock.
    pub(super) is_over: bool,
}

impl History {
    /// The frames at a comma-separated list of plies.
    pub(super) fn frames(&self, list: &str) -> Result<Vec<Frame>> {
        if list.split(',').count() > MAX_FRAMES {
            refuse!("at: that is over the limit of {MAX_FRAMES} plies in one request");
        }
        let frame_at = |ply: &str| {
            let invalid = |_| Error::input(format!("at: expected a number of moves, not {}", quoted(ply)));
            self.timeline.position_at(ply.parse().map_err(invalid)?)?.try_frame(self.viewer)
        };
        list.split(',').map(frame_at).collect()
    }

    pub(super) fn saves(&self, ply: Option<usize>) -> Result<Saves> {
        let past = self.timeline.match_at(self.ply_or_current(ply))?;
        let has_secret = self.timeline.has_secret(self.ply_or_current(ply), self.viewer);
        Ok(Saves::of((!has_secret).then(|| past.record()), past.position().exports(self.viewer)))
    }

    /// Forks the game at a ply for the viewer. Rolls are never drawn in advance, so the fork cannot reveal any.
    pub(super) fn what_if(&self, ply: Option<usize>) -> Result<Match> {
        self.timeline.check_ply(self.ply_or_current(ply))?;
        let whole = self.timeline.match_at(self.timeline.current_ply())?;
        whole.what_if(self.ply_or_current(ply), self.viewer, &mut Rng::new(rand::random()))
    }

    pub(super) fn ply_or_current(&self, ply: Option<usize>) -> usize {
        ply.unwrap_or(self.timeline.current_ply())
    }
}
