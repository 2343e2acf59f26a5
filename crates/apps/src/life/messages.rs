//! What a studio's page and the server say to each other.

use quadrille_core::{Result, refuse};
use quadrille_life::genetics::Heredity;
use quadrille_life::{Rect, RuleParts};
use serde::{Deserialize, Serialize};

use super::shelf::Exhibit;

/// Within this of the origin, a page's numbers are exact.
const FARTHEST: i64 = 1 << 51;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Kit {
    pub(super) shelf: &'static [Exhibit],
    /// Each one's name and string.
    pub(super) rules: Vec<(&'static str, String)>,
    /// Genetics' presets: each one's name, what it does, and its table.
    pub(super) tables: Vec<(&'static str, &'static str, Heredity)>,
}

/// A rectangle of cells.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Area {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) width: u64,
    pub(super) height: u64,
}

pub(super) fn reach() -> Rect {
    Rect::centred(2 * FARTHEST as u64, 2 * FARTHEST as u64)
}

impl Area {
    pub(super) fn of(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }

    pub(super) fn rect(self) -> Result<Rect> {
        let Self { x, y, width, height } = self;
        let is_near =
            |start: i64, length| length > 0 && start >= -FARTHEST && start.saturating_add_unsigned(length) <= FARTHEST;
        if !is_near(x, width) || !is_near(y, height) {
            refuse!("the studio reaches 2^{} cells from the origin, and an area is not empty", FARTHEST.ilog2());
        }
        Ok(Rect { x, y, width, height })
    }
}

/// One cell, if the studio reaches it.
pub(super) fn cell([x, y]: [i64; 2]) -> Result<Rect> {
    Area { x, y, width: 1, height: 1 }.rect()
}

/// A binary message is a piece of the file for the next `open` or `paste`. Each command but `look` and `seen` is answered, in order.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub(super) enum Command {
    /// From now on, send this window, with 2 to the power `zoom` cells along a pixel's side.
    Look {
        area: Area,
        zoom: u8,
    },
    /// A shot has been drawn. With two unseen, no more are sent.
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
    /// Back to the generation that it began with.
    Restart,
    Undo,
    Redo,
    /// A stroke rubs out if its first cell already has the pen's state. In two layers, the pen is a set of layers.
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
    /// These four act on the selection, or else on everything.
    Shift {
        by: [i32; 2],
        continues: bool,
    },
    Turn {
        way: Way,
    },
    Erase,
    Soup {
        size: u16,
        density: f64,
    },
    Shelf {
        name: String,
    },
    /// Replaces everything.
    Open,
    /// Puts it around a cell, and selects it. On an empty plane it brings its rule.
    Paste {
        at: [i64; 2],
    },
    /// Of the selection, or else of everything. The file comes in pieces before the answer.
    Export {
        extension: String,
    },
    /// The answer has its end, from the `#`: to the cells as they are now, or as they were after the last edit.
    Link {
        is_of_now: bool,
    },
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Way {
    Clockwise,
    Anticlockwise,
    LeftRight,
    TopBottom,
}

/// A text message, or for the last two the heading of a packet.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "snake_case")]
pub(super) enum News {
    Done {
        text: String,
    },
    Refused {
        error: String,
    },
    /// It answers no command: the run has stopped, or the socket is about to close.
    Halted {
        error: String,
    },
    Piece,
    Shot(Box<Shot>),
}

/// Its pixels follow in reading order, `bits` each, from the lowest of each byte. At zoom 0 a pixel is a state, and
/// beyond that it is from 0 for empty to 3 for dense.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Shot {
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
    /// Whether the cells that are shown are the dead ones, on a live background.
    pub(super) is_inverted: bool,
    pub(super) comments: Vec<String>,
    /// The generation that it is on its way to, if that is taking a while.
    pub(super) goal: Option<String>,
    pub(super) is_running: bool,
    /// Whether the visitor has used up its time, and is being made to wait.
    pub(super) is_slowed: bool,
    pub(super) can_go_back: bool,
    pub(super) can_undo: bool,
    pub(super) can_redo: bool,
    /// These go up with each edit, and with each new pattern.
    pub(super) edits: u32,
    pub(super) openings: u32,
}

#[test]
fn the_page_knows_these_types() {
    use super::rows::{GeneticsRun, GeneticsWanted, LineRun, LineWanted};
    let all = quadrille_core::testing::Declarations::default().with::<Kit>().with::<Command>().with::<News>();
    let all = all.with::<LineWanted>().with::<LineRun>().with::<GeneticsWanted>().with::<GeneticsRun>();
    all.check("web/apps/life/messages.generated.d.ts");
}
