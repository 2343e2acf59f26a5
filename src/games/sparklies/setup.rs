//! Sparklies' options, and the starting position that they describe.

use super::colour::Colour;
use super::engine::Engine;
use super::field::SEATS;
use super::save;
use crate::error::{Result, refuse};
use crate::game::{OptionSpec, Record, Seat, Settings};
use crate::grid::{Bits, Board};
use crate::registry::{About, Kind, Position};
use crate::text::{counted, quoted};

pub(super) const NAME: &str = "sparklies";
pub(super) const MIN_SIZE: u16 = 3;
pub(super) const MAX_SIZE: u16 = 26;

/// Sparklies, for a [`Registry`](crate::registry::Registry).
#[derive(Debug, Clone, Copy)]
pub struct Sparklies;

impl Kind for Sparklies {
    fn about(&self) -> About {
        const USUAL_BOT: &str = "chain:sims=300";
        About::new(
            NAME,
            "Sparklies",
            "Claim one cell, change one colour, and set off a chain of captures that can sweep the board.",
            "Douglas Reay and Alex Churchill",
        )
        .against(&[("Easy", "greedy"), ("Medium", USUAL_BOT), ("Hard", "chain:ms=500")], USUAL_BOT)
    }

    fn options(&self) -> Vec<OptionSpec> {
        let sizes = MIN_SIZE.into()..=MAX_SIZE.into();
        let seats = SEATS as i64;
        vec![
            OptionSpec::choice("board", &["square"], "The shape of the board"),
            OptionSpec::integer("size", sizes, "Cells along each side").default(9),
            OptionSpec::integer("players", seats..=seats, "How many play").default(seats),
            OptionSpec::text("colours", "R, G or B for each cell, row by row; otherwise they are dealt at random")
                .advanced(),
            OptionSpec::text(
                "owners",
                "0 (free), 1 (Black) or 2 (White) for each cell, row by row; otherwise all are free",
            )
            .advanced(),
        ]
    }

    fn start(&self, settings: &Settings) -> Result<Position> {
        let mut setup = Setup::dealt(settings.get("size")?);
        setup.colours = settings.read_text("colours", |text| read_colours(text, &setup.board))?;
        if let Some(owners) = settings.read_text("owners", |text| read_owners(text, &setup.board))? {
            setup.owners = owners;
        }
        // Each width is another copy of all the search code to compile, so there are only three.
        Ok(match setup.board.len() {
            cells if cells <= Bits::<2>::CAPACITY => Position::start(Engine::<2>::new(setup)),
            cells if cells <= Bits::<4>::CAPACITY => Position::start(Engine::<4>::new(setup)),
            _ => Position::start(Engine::<11>::new(setup)),
        })
    }

    fn import(&self, bytes: &[u8]) -> Option<Result<Record>> {
        save::read(&crate::text::decode(bytes).ok()?)
    }
}

/// The board before the first move.
#[derive(Debug)]
pub(super) struct Setup {
    pub(super) board: Board,
    /// `None` leaves them to chance.
    pub(super) colours: Option<Vec<Colour>>,
    pub(super) owners: Vec<Option<Seat>>,
}

impl Setup {
    /// An empty board whose colours are still to be dealt.
    pub(super) fn dealt(size: u16) -> Self {
        let board = Board::square(size);
        Self { colours: None, owners: vec![None; board.len()], board }
    }
}

pub(super) fn read_colours(text: &str, board: &Board) -> Result<Vec<Colour>> {
    read_cells(text, board, "R, G or B", Colour::from_letter)
}

fn read_owners(text: &str, board: &Board) -> Result<Vec<Option<Seat>>> {
    read_cells(text, board, "0, 1 or 2", |digit| Some((digit.to_digit(SEATS as u32 + 1)? as Seat).checked_sub(1)))
}

/// Reads one character for each cell. Spaces and slashes may part the rows.
pub(super) fn read_cells<T>(
    text: &str,
    board: &Board,
    expected: &str,
    read: impl Fn(char) -> Option<T>,
) -> Result<Vec<T>> {
    let marks = || text.chars().filter(|&mark| !mark.is_whitespace() && mark != '/');
    let mut values = Vec::with_capacity(board.len());
    for (cell, mark) in board.cells().zip(marks()) {
        let Some(value) = read(mark) else {
            refuse!("cell {} is {}, but must be {expected}", board.name(cell), quoted(&mark.to_string()));
        };
        values.push(value);
    }
    let given = marks().count();
    if given != board.len() {
        let (width, height) = (board.width(), board.height());
        let fault = if given < board.len() { "short" } else { "long" };
        refuse!("too {fault}: it gives {}, but a {width}×{height} board has {}", counted(given, "cell"), board.len());
    }
    Ok(values)
}
