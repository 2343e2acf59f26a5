//! The messages between a studio's page and the server.

use quadrille_core::{Result, refuse};
use quadrille_life::picture::StateLook;
use quadrille_life::{Rect, RuleParts};
use serde::{Deserialize, Serialize};

use super::objects::Objects;

/// The limit on coordinates, within which JavaScript's numbers are exact.
const MAX_COORDINATE: i64 = 1 << 51;

/// A rectangle of cells.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Area {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) width: u64,
    pub(super) height: u64,
}

pub(super) fn coordinate_range() -> Rect {
    Rect::centred(2 * MAX_COORDINATE as u64, 2 * MAX_COORDINATE as u64)
}

impl Area {
    pub(super) fn of(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }

    pub(super) fn rect(self) -> Result<Rect> {
        let Self { x, y, width, height } = self;
        let is_near = |start: i64, length| {
            length > 0 && start >= -MAX_COORDINATE && start.saturating_add_unsigned(length) <= MAX_COORDINATE
        };
        if !is_near(x, width) || !is_near(y, height) {
            refuse!("the studio reaches 2^{} cells from the origin, and an area is not empty", MAX_COORDINATE.ilog2());
        }
        Ok(Rect { x, y, width, height })
    }
}

/// Returns the rectangle of one cell, or fails if it is beyond the limit on coordinates.
pub(super) fn cell([x, y]: [i64; 2]) -> Result<Rect> {
    Area { x, y, width: 1, height: 1 }.rect()
}

/// A text message from the page. Every command except `look` and `seen` is answered, in order.
///
/// A binary message is not a command, but a piece of the file for the next `open` or `paste`.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub(crate) enum Command {
    /// From now on, send this window, with 2 to the power `zoom` cells along a pixel's side.
    Look {
        area: Area,
        zoom: u8,
    },
    /// Acknowledges a snapshot. The server sends no more while two are unacknowledged.
    Seen,
    /// A step is 2 to the `power` generations.
    Speed {
        power: u8,
        steps_a_second: u8,
    },
    Run,
    Pause,
    Step,
    Back,
    Go {
        generation: String,
    },
    /// Goes back to the generation at which the pattern was opened. The current rule stays, if the cells fit it.
    Restart,
    Undo,
    Redo,
    /// A stroke erases if its first cell already has the pen's state. In two layers, the pen is a bit set of layers.
    Draw {
        cells: Vec<[i64; 2]>,
        pen: u8,
        continues: bool,
    },
    Rule {
        text: String,
    },
    Parts {
        parts: RuleParts,
    },
    Select {
        area: Option<Area>,
    },
    SelectAll,
    /// This command and the next three act on the selection, or on everything if there is none.
    Shift {
        by: [i32; 2],
        continues: bool,
    },
    Turn {
        way: Transform,
    },
    Erase,
    Soup {
        size: u16,
        density: f64,
    },
    #[serde(rename = "shelf")]
    Builtin {
        name: String,
    },
    /// Replaces everything with the uploaded file. A `.rule` file only sets the rule, and is the answer's text, unless
    /// the file before it was refused for lack of it. That is then opened.
    Open,
    /// Pastes the uploaded file, centred on a cell, and selects it. On an empty plane it is opened instead. The
    /// answer's text is the rule that the file names, if it names one.
    Paste {
        at: [i64; 2],
    },
    /// Exports the selection, or everything if there is none or `is_whole` is set. The file is sent in pieces before
    /// the answer.
    Export {
        extension: String,
        #[cfg_attr(test, ts(optional))]
        is_whole: Option<bool>,
    },
    /// Asks for a link's fragment, from the `#`. It holds the cells as they are now, or as the last edit left them.
    Link {
        is_of_now: bool,
    },
    /// Asks for the pattern as the last edit left it, for the page to keep.
    Draft,
    /// Asks for the objects in the selection, or in everything if there is none.
    Count,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Transform {
    Clockwise,
    Anticlockwise,
    LeftRight,
    TopBottom,
}

/// A message from the server. `piece` and `shot` are the headings of binary packets, and the rest are sent as text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "snake_case")]
pub(crate) enum ServerMessage {
    Done {
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        draft: Option<Draft>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        objects: Option<Objects>,
    },
    Refused {
        error: String,
    },
    /// An error that is not the answer to a command: the run has stopped, or the socket is about to close.
    Halted {
        error: String,
    },
    Piece,
    #[serde(rename = "shot")]
    Snapshot(Box<Snapshot>),
}

/// The pattern as the last edit left it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Draft {
    /// A link's fragment, which `open` takes. It is null if the pattern is too large.
    pub(super) text: Option<String>,
    /// Whether the text is short enough for an address.
    pub(super) is_link: bool,
    pub(super) generation: String,
    pub(super) population: String,
    pub(super) rule: String,
    /// As in a snapshot.
    pub(super) source: u32,
    pub(super) is_edited: bool,
}

/// What going back has done to the edits.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Rewind {
    /// As many `redo` commands restore them. `rule` is the rule that was left, if they changed it.
    Undone { edits: usize, rule: Option<String> },
    /// A restart has put the first cells under the current rule. One `undo` takes that back.
    KeptRule,
}

/// The heading of a snapshot. The pixels follow in reading order, `bits` bits each, starting from the lowest bit of
/// each byte. At zoom 0 a pixel is a state. At any other zoom it is a shade, from 0 for empty to 3 for dense.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Snapshot {
    pub(super) area: Area,
    pub(super) zoom: u8,
    pub(super) bits: u8,
    pub(super) generation: String,
    pub(super) population: String,
    /// Generations and their populations.
    pub(super) chart: Vec<[f64; 2]>,
    pub(super) bounds: Option<Area>,
    pub(super) surface: Option<Area>,
    pub(super) selection: Option<Area>,
    pub(super) rule: String,
    pub(super) parts: RuleParts,
    /// Each state's name and colour. It is sent only when the rule has changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) states: Option<Vec<StateLook>>,
    /// Whether the cells that are shown are the dead ones, on a live background.
    pub(super) is_inverted: bool,
    pub(super) comments: Vec<String>,
    /// The generation that the session is running towards, if it has not got there yet.
    pub(super) goal: Option<String>,
    pub(super) is_running: bool,
    /// Whether the visitor has used up their processor time, and is being throttled.
    pub(super) is_slowed: bool,
    pub(super) can_go_back: bool,
    pub(super) can_undo: bool,
    pub(super) can_redo: bool,
    /// Counts of the edits and of the patterns opened, by which the page notices each.
    pub(super) edits: u32,
    pub(super) openings: u32,
    /// Which of those openings the pattern descends from, and whether it has been edited since.
    pub(super) source: u32,
    pub(super) is_edited: bool,
    /// It lasts until the next edit.
    pub(super) rewind: Option<Rewind>,
}
