//! A position as data, with all that it takes to draw it. One page of the app shows every game that gives this.

mod picture;

use std::collections::BTreeMap;

use quadrille_core::game::Seat;
use quadrille_core::grid::{Board, Surface};
use quadrille_core::text::unknown;
use quadrille_core::{Result, refuse};
use serde::Serialize;

use crate::limits::MAX_SIDE;
use crate::look::{Colour, Layer, Shape, Style};

/// What is on the board and beside it, by the names in the rule file.
///
/// A game in Rust may give one too, and say so with [`About::with_common_page`](quadrille_core::registry::About).
///
/// ```
/// let mut scene = quadrille_rules::Scene::squares(3, 3, &["red", "blue"])?;
/// scene.put("b2", "star", 0)?;
/// assert!(scene.picture("A star").contains("<path"));
/// # Ok::<(), quadrille_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Scene {
    /// Each cell that has something on it, by name.
    pub(crate) cells: BTreeMap<String, SceneCell>,
    /// One value for a counter that is shared, and otherwise one for each seat.
    pub(crate) counters: BTreeMap<String, Vec<i64>>,
    pub(crate) hands: BTreeMap<String, Vec<i64>>,
    /// The seats that have lost.
    pub(crate) out: Vec<Seat>,
    /// Why the game is over, and the cells that show it.
    pub(crate) ending: Option<String>,
    pub(crate) decisive: Vec<String>,
    /// What the rules warn the player to move of, and the cells that it concerns.
    pub(crate) warnings: Vec<String>,
    pub(crate) warned: Vec<String>,
    /// The turn, and the move in it, each counted from 1.
    pub(crate) step: (i64, i64),
    /// The rules of the moves that can be made now, if there are few.
    pub(crate) prompt: Option<String>,
    /// The kinds of the legal moves, in their order.
    pub(crate) kinds: Vec<MoveKind>,
    /// The pieces that a move of one cell would add, each so many columns right of that cell and rows down.
    pub(crate) placing: Vec<(i16, i16, Sprite)>,
    pub(crate) look: Look,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct SceneCell {
    pub(crate) piece: Option<String>,
    pub(crate) owner: Option<Seat>,
    pub(crate) marks: Vec<String>,
    /// Those that are not 0.
    pub(crate) numbers: BTreeMap<String, i64>,
    /// How the piece is drawn, and the marks that have shapes, and the colour of any that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sprite: Option<Sprite>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) signs: Vec<Sprite>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tint: Option<&'static str>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub(crate) struct MoveKind {
    pub(crate) name: String,
    /// Its rule, if that is short enough for a prompt.
    pub(crate) text: Option<String>,
    /// How many of the legal moves are of this kind.
    pub(crate) count: usize,
}

/// A shape and a colour by name, turned clockwise by some degrees.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub(crate) struct Sprite {
    pub(crate) shape: &'static str,
    pub(crate) colour: &'static str,
    pub(crate) angle: i16,
}

/// How a game is drawn, apart from what is on its cells.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub(crate) struct Look {
    #[serde(skip)]
    pub(crate) board: Board,
    width: u16,
    height: u16,
    pub(crate) surface: Surface,
    /// Whether row 1 is the bottom one.
    upwards: bool,
    holes: Vec<String>,
    pub(crate) style: Style,
    pub(crate) wrapped: bool,
    /// The colours of regions, by cell.
    pub(crate) tints: BTreeMap<String, &'static str>,
    /// The coloured sides of cells, each by the degrees clockwise from the top.
    pub(crate) edges: BTreeMap<String, Vec<(i16, &'static str)>>,
    /// Each seat's colour.
    pub(crate) seats: Vec<&'static str>,
    /// The seats that start at the top, and so like the board turned round.
    pub(crate) far_seats: Vec<Seat>,
    /// Without a `score` line there is none to show.
    pub(crate) has_scores: bool,
    /// The counters to show, and whether each is a die.
    pub(crate) counters: Vec<(String, bool)>,
    /// Pictures for the pieces in hand, and for the words that a move may choose, by their names in lower case.
    pub(crate) icons: BTreeMap<String, Sprite>,
    /// The directions among those words, each so many columns right and rows down.
    pub(crate) ways: BTreeMap<&'static str, (i16, i16)>,
    shapes: BTreeMap<&'static str, &'static [Layer]>,
    colours: BTreeMap<&'static str, Shades>,
}

/// A colour for a piece, for a cell, and for what is written on such a piece.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
struct Shades {
    piece: &'static str,
    tint: &'static str,
    ink: &'static str,
}

impl Scene {
    /// An empty board of up to 26 squares a side. `colours` has one for each seat, named as in a rule file.
    pub fn squares(width: u16, height: u16, colours: &[&str]) -> Result<Self> {
        if ![width, height].iter().all(|&side| (1..=MAX_SIDE).contains(&side.into())) {
            refuse!("a board's side must be from 1 to {MAX_SIDE}");
        }
        let known = || Colour::all().map(|colour| colour.name);
        let colours = colours.iter().map(|name| Colour::called(name).ok_or_else(|| unknown("colour", name, known())));
        Ok(Self::empty(&Board::new(width, height), Surface::Flat, &colours.collect::<Result<Vec<_>>>()?))
    }

    /// Puts a seat's piece on a cell. Its shape is named as in a rule file.
    pub fn put(&mut self, cell: &str, shape: &str, seat: Seat) -> Result<()> {
        let known = || Shape::all().map(|shape| shape.name);
        let shape = Shape::called(shape).ok_or_else(|| unknown("shape", shape, known()))?;
        let Some(colour) = self.look.seats.get(seat).and_then(|name| Colour::called(name)) else {
            refuse!("there is no seat {seat}");
        };
        let cell = self.look.board.name(self.look.board.read_cell(cell)?);
        let (piece, sprite) = (Some(shape.name.to_owned()), self.look.sprite(shape, colour, 0));
        self.cells.insert(cell, SceneCell { piece, owner: Some(seat), sprite, ..SceneCell::default() });
        Ok(())
    }

    pub(crate) fn empty(board: &Board, surface: Surface, seats: &[Colour]) -> Self {
        let mut look = Look {
            board: board.clone(),
            width: board.width(),
            height: board.height(),
            surface,
            upwards: board.row_number(0) > 1,
            holes: board.names(board.cells().filter(|&cell| board.is_hole(cell))),
            style: Style::Tiles,
            wrapped: false,
            tints: BTreeMap::new(),
            edges: BTreeMap::new(),
            seats: Vec::new(),
            far_seats: Vec::new(),
            has_scores: true,
            counters: Vec::new(),
            icons: BTreeMap::new(),
            ways: BTreeMap::new(),
            shapes: BTreeMap::new(),
            colours: BTreeMap::new(),
        };
        look.seats = seats.iter().map(|&colour| look.colour(colour)).collect();
        let (cells, counters, hands, out, decisive, placing) = Default::default();
        Self {
            cells,
            counters,
            hands,
            out,
            ending: None,
            decisive,
            warnings: Vec::new(),
            warned: Vec::new(),
            step: (1, 1),
            prompt: None,
            kinds: Vec::new(),
            placing,
            look,
        }
    }
}

impl Look {
    /// Names a colour, and adds it to those that the page is told of.
    pub(crate) fn colour(&mut self, colour: Colour) -> &'static str {
        self.colours.insert(colour.name, Shades { piece: colour.piece, tint: colour.tint, ink: colour.contrast() });
        colour.name
    }

    /// Likewise, unless there is nothing to see.
    pub(crate) fn sprite(&mut self, shape: Shape, colour: Colour, angle: i16) -> Option<Sprite> {
        shape.is_seen().then(|| {
            self.shapes.insert(shape.name, shape.layers);
            Sprite { shape: shape.name, colour: self.colour(colour), angle }
        })
    }
}

#[test]
fn the_page_knows_these_types() {
    quadrille_core::testing::Declarations::default().with::<Scene>().check("web/games/common/scene.generated.d.ts");
}
