//! What can happen in a room, as the database keeps it.
//!
//! Results are events too, so that replaying an old room never has to decide anything again.

use quadrille_core::game::Seat;
use serde::{Deserialize, Serialize};

use super::messages::{OfferKind, Outcome, Reason, TimeControl};
use crate::token::Digest;

#[derive(Serialize, Deserialize)]
pub(crate) struct Event {
    #[serde(flatten)]
    pub(super) deed: Deed,
    /// Who asked for it, and a digest of the request, by which a repeat is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) receipt: Option<(Option<Seat>, String)>,
}

impl From<Deed> for Event {
    fn from(deed: Deed) -> Self {
        Self { deed, receipt: None }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(super) enum Deed {
    /// The entries are any first deal.
    Opened {
        terms: Terms,
        holders: Vec<Holder>,
        entries: String,
    },
    Seated {
        seat: Seat,
        holder: Holder,
    },
    Renamed {
        seat: Seat,
        nickname: String,
    },
    Played {
        seat: Seat,
        entries: String,
    },
    Said {
        seat: Option<Seat>,
        nickname: String,
        text: String,
    },
    Offered {
        seat: Seat,
        kind: OfferKind,
    },
    Accepted {
        seat: Seat,
    },
    Declined {
        seat: Seat,
    },
    TookBack {
        to: usize,
        /// The first release let players keep them, and its rooms must replay as they were played.
        #[serde(default)]
        returns_increments: bool,
    },
    Retired {
        seat: Seat,
        reason: Reason,
    },
    Ended {
        outcome: Outcome,
    },
    Rematched {
        room: String,
    },
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Terms {
    pub(super) name: Option<String>,
    pub(super) listed: bool,
    pub(super) clock: Option<TimeControl>,
    pub(super) host: Seat,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Holder {
    Free,
    Person { nickname: String, token: Digest },
    Bot(String),
}
