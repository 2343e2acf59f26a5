//! A room's events, in the form in which the database stores them.
//!
//! Results are events too, so that replaying an old room never has to decide anything again.

use quadrille_core::game::Seat;
use serde::{Deserialize, Serialize};

use super::messages::{OfferKind, Outcome, Reason, TimeControl};
use crate::token::Digest;

#[derive(Serialize, Deserialize)]
pub(crate) struct Event {
    #[serde(flatten)]
    pub(super) kind: EventKind,
    /// The seat that sent the request, and the request's digest, which is used to detect a retry.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) receipt: Option<(Option<Seat>, String)>,
}

impl From<EventKind> for Event {
    fn from(kind: EventKind) -> Self {
        Self { kind, receipt: None }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(super) enum EventKind {
    /// `entries` holds the initial chance outcomes, if any.
    Opened {
        terms: Terms,
        holders: Vec<Holder>,
        entries: String,
    },
    Seated {
        seat: Seat,
        holder: Holder,
        /// The milliseconds on the clock of a person who had left, and has come back.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        time_left: Option<i64>,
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
    /// The host deleted the remark that was event `number`, which has become a `Blank`.
    Erased {
        number: usize,
    },
    Blank,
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
        /// Whether the undone turns' clock increments are taken away. Events from the first release lack this field,
        /// and must replay as they were played.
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
