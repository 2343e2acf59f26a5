//! The `board` lines.

use quadrille_core::grid::{Board, Surface};

use super::{Lowerer, Place};
use crate::build::{FAULTY_CELLS, YES};
use crate::fault::Fault;
use crate::layout::{Cells, Layout};
use crate::limits::MAX_SIDE;
use crate::look::Style;
use crate::operations::Inputs;
use crate::syntax::tree::{self, Expression};

const SHAPES: [(&str, &str); 5] = [
    ("square", "side"),
    ("rectangle", "columns, rows"),
    ("hexagon", "side"),
    ("rhombus", "columns, rows"),
    ("triangle", "side"),
];

impl<'a> Lowerer<'a> {
    /// The first whose condition holds is the board. Without one, checking goes on with the largest board.
    pub(super) fn declare_board(&mut self) {
        let (mut chosen, mut has_chosen) = (None, false);
        for board in &self.file.boards {
            let applies = self.optional_truth(board.condition.as_ref());
            if applies == YES && !has_chosen {
                (chosen, has_chosen) = (self.outline(board).map(|layout| (layout, board)), true);
            } else {
                self.check_only(|this| this.outline(board));
            }
        }
        if let Some([_, unreachable]) = self.file.boards.array_windows().find(|[board, _]| board.condition.is_none()) {
            let help = "to choose between boards, end each but the last with `if` and an option";
            self.report(Fault::new(unreachable.span, "there is already a board above").help(help));
        }
        if !has_chosen && self.faults.is_empty() {
            self.report_missing("there is no board", "add a line such as `board square(8)`");
        }
        self.place = Place::Equipment;
        let Some((layout, board)) = chosen else {
            self.is_dead = true;
            return self.build.set_layout(Layout::new(
                Board::square(MAX_SIDE as u16),
                Surface::Flat,
                false,
                Cells::EMPTY,
            ));
        };
        self.build.set_layout(layout);
        self.equipment.style = board.style;
        if let Some(holes) = &board.holes {
            let (holes, whole) = (self.fixed_cells(holes), self.build.layout());
            self.build.set_layout(Layout::new(whole.board.clone(), whole.surface, whole.wrapped, holes));
        }
        if self.build.layout().cells.is_empty() {
            self.report(Fault::new(board.span, "the holes leave this board with no cells"));
        }
    }

    pub(super) fn fixed_cells(&mut self, expression: &'a Expression) -> Cells {
        let cells = self.cells(expression);
        self.build.cells_value(cells).unwrap_or_else(|| {
            if cells != FAULTY_CELLS {
                self.report(
                    Fault::new(expression.span, "these cells must be the same all through the game")
                        .help("use `define` for cells that change, or that take long to work out"),
                );
            }
            Cells::EMPTY
        })
    }

    fn outline(&mut self, board: &'a tree::Board) -> Option<Layout> {
        let shape = &*board.shape.key;
        let Some(&(_, parameters)) = SHAPES.iter().find(|(name, _)| *name == shape) else {
            let names = SHAPES.map(|(name, _)| name);
            let fault = Fault::new(
                board.shape.span,
                format!("a board is a grid, and `{}` is not the shape of one", board.shape.written),
            );
            self.report(fault.help(format!("choose from {}", names.join(", "))).suggesting(shape, names));
            return None;
        };
        // A square that is given two sides is plainly meant for a rectangle.
        if board.sides.len() != parameters.split(',').count() && (shape, board.sides.len()) != ("square", 2) {
            self.wrong_count(shape, parameters, board.span);
            return None;
        }
        let most = if shape == "hexagon" { (MAX_SIDE + 1) / 2 } else { MAX_SIDE };
        let sides: Vec<_> =
            board.sides.iter().map(|side| self.number_within(side, 1..=most, "a side of this board")).collect();
        let (width, height) = (sides[0]? as u16, sides[sides.len() - 1]? as u16);
        if board.wrapped && matches!(shape, "hexagon" | "triangle") {
            self.report(Fault::new(board.span, "only a square, a rectangle or a rhombus can be wrapped"));
        }
        if board.style == Style::Standing && !matches!(shape, "square" | "rectangle") {
            self.report(Fault::new(board.span, "only a square or a rectangle can be standing"));
        }
        let (outline, surface) = match shape {
            "hexagon" => (Board::square(2 * width - 1), Surface::Hexagon),
            "rhombus" | "triangle" => (Board::new(width, height), Surface::Rhombus),
            _ => (Board::new(width, height), Surface::Flat),
        };
        let is_cut_off = |&cell: &u16| shape == "triangle" && cell % width + cell / width >= width;
        let holes = outline.cells().filter(is_cut_off).collect();
        Some(Layout::new(outline.numbered_upwards(board.upwards), surface, board.wrapped, holes))
    }

    pub(super) fn number_within(
        &mut self,
        expression: &'a Expression,
        range: std::ops::RangeInclusive<i64>,
        what: &str,
    ) -> Option<i64> {
        let number = self.number(expression);
        let number = self.fixed_number(number, expression.span)?;
        if !range.contains(&number) {
            let message = format!("{what} must be from {} to {}, and this is {number}", range.start(), range.end());
            self.report_if_live(Fault::new(expression.span, message));
        }
        range.contains(&number).then_some(number)
    }
}
