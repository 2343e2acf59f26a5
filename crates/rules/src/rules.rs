//! A rule file with its options chosen: what a position holds, and the procedures that change it.

use crate::build::Bounds;
use crate::layout::{Direction, Layout};
use crate::look::{Colour, Shape, Style};
use crate::program::{Instruction, Part, Procedure, walk};
use crate::syntax::tree::Verdict;

/// One set of cells, or one number, in a position.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Field {
    /// Among the fields.
    pub(crate) index: usize,
    /// Where it starts among the position's words.
    pub(crate) word: usize,
}

/// What a position holds.
#[derive(Debug, Default)]
pub(crate) struct Equipment {
    pub(crate) players: Vec<Player>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) numbers: Vec<Number>,
    pub(crate) counters: Vec<Counter>,
    pub(crate) regions: Vec<Region>,
    pub(crate) style: Style,
    pub(crate) occupied: Field,
    pub(crate) progress: Progress,
}

/// The fields that say how far the game has come.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Progress {
    pub(crate) turn: Field,
    pub(crate) move_in_turn: Field,
    /// A bit for each seat that has lost.
    pub(crate) out: Field,
    /// The last move: the last cell that it chose, its kind counted from 1, and its seat.
    pub(crate) last_cell: Field,
    pub(crate) last_kind: Field,
    pub(crate) last_mover: Field,
    /// A bit for each kind of move with which the turn may go on.
    pub(crate) followups: Field,
    /// The seat that the turn is handed to, counted from 1, or 0 for the next.
    pub(crate) handed_to: Field,
    pub(crate) stuck: Field,
    /// The line of a `shift … to` that has been given several pieces or targets, or 0. `check` warns of it.
    pub(crate) crowded_shift: Field,
}

#[derive(Debug)]
pub(crate) struct Player {
    pub(crate) name: String,
    pub(crate) facing: Vec<Direction>,
    pub(crate) colour: Colour,
    pub(crate) cells: Field,
}

#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) name: String,
    pub(crate) shape: Shape,
    /// For one that nobody owns.
    pub(crate) colour: Colour,
    pub(crate) neutral: bool,
    /// The way that it is drawn, if that is not its owner's.
    pub(crate) facing: Option<Direction>,
    /// With one kind of piece, this is the field of the occupied cells.
    pub(crate) cells: Field,
    /// One for each seat, or none.
    pub(crate) hands: Vec<Field>,
}

#[derive(Debug)]
pub(crate) struct Mark {
    pub(crate) name: String,
    /// Without one it tints its cell.
    pub(crate) shape: Option<Shape>,
    pub(crate) colour: Colour,
    pub(crate) on_pieces: bool,
    pub(crate) cells: Field,
}

/// A number on each cell, kept as a set of cells for each of its bits.
#[derive(Debug)]
pub(crate) struct Number {
    pub(crate) name: String,
    pub(crate) most: i64,
    pub(crate) on_pieces: bool,
    pub(crate) bits: Vec<Field>,
}

#[derive(Debug)]
pub(crate) struct Counter {
    pub(crate) name: String,
    /// Just one, or one for each seat.
    pub(crate) values: Vec<Field>,
    pub(crate) is_die: bool,
    pub(crate) is_seen: bool,
}

#[derive(Debug)]
pub(crate) struct Region {
    pub(crate) colour: Option<Colour>,
    pub(crate) edge: Option<Colour>,
    pub(crate) cells: crate::layout::Cells,
}

/// A kind of move, or a way to end: what `check` watches for.
#[derive(Debug)]
pub(crate) struct Rule {
    /// A move's name, or an ending's words.
    pub(crate) name: String,
    pub(crate) text: Option<String>,
    pub(crate) line: usize,
    pub(crate) rare: bool,
    /// Whether the options leave it in the game.
    pub(crate) applies: bool,
}

/// Why a choice or a requirement refuses a move.
#[derive(Debug)]
pub(crate) struct Reason {
    pub(crate) line: usize,
    /// The designer's own words.
    pub(crate) text: Option<String>,
    /// The rule as it is written.
    pub(crate) rule: String,
    /// The name of what is chosen, for a choice or its `where`.
    pub(crate) choice: Option<String>,
}

#[derive(Debug)]
pub(crate) struct MoveProcedures {
    pub(crate) legality: Procedure,
    /// The same without its late requirements, if it has any. A random move is tried from these.
    pub(crate) candidates: Option<Procedure>,
    pub(crate) effects: Procedure,
    pub(crate) choices: Vec<Choice>,
}

/// What one `choose` could ever offer.
#[derive(Debug)]
pub(crate) struct Choice {
    /// `None` stands for any cell.
    pub(crate) parts: Option<Vec<Part>>,
    /// Whether it is under an `if`.
    pub(crate) is_optional: bool,
}

/// Each seat has its own procedures, in which `me` and `forward` are constants.
#[derive(Debug, Default)]
pub(crate) struct SeatProcedures {
    /// One for each kind of move.
    pub(crate) moves: Vec<MoveProcedures>,
    pub(crate) before_turn: Option<Procedure>,
    pub(crate) after_turn: Option<Procedure>,
    /// The endings, as they are looked at when this seat has moved.
    pub(crate) endings: Procedure,
    /// Those that mention `stuck`, for the start of this seat's turn.
    pub(crate) stuck_endings: Procedure,
    pub(crate) score: Option<Procedure>,
    /// For each ending at the left margin, by its index: the cells that show it to hold for this seat.
    pub(crate) evidence: Vec<(usize, Procedure)>,
    /// For each `warn` line, its words. The procedure gives whether it holds in one word, and its cells in the next.
    pub(crate) alerts: Vec<(String, Procedure)>,
}

#[derive(Debug)]
pub(crate) struct Rules {
    pub(crate) title: String,
    pub(crate) layout: Layout,
    pub(crate) equipment: Equipment,
    /// The word at which each field starts, and what it can hold.
    pub(crate) fields: Vec<(usize, Bounds)>,
    /// The fields before the set-up.
    pub(crate) start: Vec<u64>,
    pub(crate) setup: Option<Procedure>,
    pub(crate) seats: Vec<SeatProcedures>,
    /// The position's hash, if any rule counts repetitions.
    pub(crate) hash: Option<Procedure>,
    /// The most operations that any one procedure, or listing the moves, can take.
    pub(crate) cost: u64,
    /// Roughly the memory that the procedures take.
    pub(crate) bytes: usize,
    /// Whether the players start on their own sides and go forwards, so that each likes to see the board from theirs.
    pub(crate) has_sides: bool,
    pub(crate) moves: Vec<Rule>,
    /// A bit for each kind of move that can start a turn.
    pub(crate) opening_moves: u64,
    pub(crate) endings: Vec<(Verdict, Rule)>,
    pub(crate) reasons: Vec<Reason>,
    /// The words that can be chosen or drawn.
    pub(crate) words: Vec<String>,
    /// The rules for players, in paragraphs.
    pub(crate) text: Vec<String>,
}

impl Rules {
    /// Whether chance has a part after the set-up.
    pub(crate) fn has_dice(&self) -> bool {
        let mut has_dice = false;
        for seat in &self.seats {
            for procedure in
                seat.moves.iter().map(|each| &each.effects).chain(&seat.before_turn).chain(&seat.after_turn)
            {
                walk(&mut procedure.body.clone(), &mut |instruction| {
                    has_dice |= matches!(instruction, Instruction::Draw(..))
                });
            }
        }
        has_dice
    }
}
