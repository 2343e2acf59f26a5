//! Looking back through a table or a room: earlier positions, saves and what-ifs.

use std::sync::Arc;

use quadrille_core::game::{Rng, Seat};
use quadrille_core::registry::{Frame, Match};
use quadrille_core::text::quoted;
use quadrille_core::{Error, Result, refuse};
use serde::Deserialize;

use super::messages::Saves;
use super::timeline::Timeline;

const MAX_FRAMES: usize = 64;

/// A place in the log, or a list of them, as a query or a message gives it.
#[derive(Deserialize)]
pub(super) struct At<T = Option<usize>> {
    pub(super) at: T,
}

/// A game as one viewer may see it. Reading it does not hold up the next move.
pub(super) struct History {
    pub(super) timeline: Arc<Timeline>,
    pub(super) viewer: Option<Seat>,
    /// On the board, or by resignation, agreement or the clock.
    pub(super) is_over: bool,
}

impl History {
    /// The positions at a list of places, parted by commas.
    pub(super) fn frames(&self, list: &str) -> Result<Vec<Frame>> {
        if list.split(',').count() > MAX_FRAMES {
            refuse!("at: that is over the limit of {MAX_FRAMES} places in one request");
        }
        let frame_at = |place: &str| {
            let unfit = |_| Error::input(format!("at: expected a number of moves, not {}", quoted(place)));
            self.timeline.position_at(place.parse().map_err(unfit)?)?.try_frame(self.viewer)
        };
        list.split(',').map(frame_at).collect()
    }

    pub(super) fn saves(&self, place: Option<usize>) -> Result<Saves> {
        let past = self.timeline.match_at(self.place(place))?;
        let has_secret = self.timeline.has_secret(self.place(place), self.viewer);
        Ok(Saves::of((!has_secret).then(|| past.record()), past.position().exports(self.viewer)))
    }

    /// A game of the viewer's own, from a place on. Rolls are never drawn ahead, so there are none to give away.
    pub(super) fn what_if(&self, place: Option<usize>) -> Result<Match> {
        self.timeline.check_place(self.place(place))?;
        let whole = self.timeline.match_at(self.timeline.standing())?;
        whole.what_if(self.place(place), self.viewer, &mut Rng::new(rand::random()))
    }

    /// The place that was asked for, or else the last.
    pub(super) fn place(&self, asked: Option<usize>) -> usize {
        asked.unwrap_or(self.timeline.standing())
    }
}
