//! A new game, written against the public API alone: Göran Andersson's Domineering.
//!
//! Down lays dominoes upright and Across lays them flat. Whoever cannot lay one loses.
//!
//! `cargo run --release --example domineering` plays an arena. With arguments it is the whole command line, as in
//! `cargo run --release --example domineering -- sweep domineering --vary size=4,5,6`.

use std::process::ExitCode;

use quadrille::game::{Game, OptionSpec, Record, Rng, Seat, Seats, Settings, Turn};
use quadrille::lab::Arena;
use quadrille::registry::{About, Kind, Position, Registry};
use quadrille::rules::Scene;
use quadrille::search::{Bot, BotKind, Search, Thinking};
use quadrille::{Error, Result};

const SEATS: [&str; 2] = ["Down", "Across"];

struct Domineering;

impl Kind for Domineering {
    fn about(&self) -> About {
        About::new("domineering", "Domineering", "Lay dominoes until your rival has no room.", "Göran Andersson")
            .with_common_page()
    }

    fn options(&self) -> Vec<OptionSpec> {
        vec![OptionSpec::integer("size", 2..=8, "Cells along each side").default(6)]
    }

    fn start(&self, settings: &Settings) -> Result<Position> {
        Ok(Position::start(Rules { size: settings.get("size")? }))
    }
}

struct Rules {
    size: u8,
}

/// A bit for each cell, with eight to a row.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
struct Board {
    covered: [u64; 2],
    mover: Seat,
}

impl Board {
    fn owner(&self, cell: u8) -> Option<Seat> {
        self.covered.iter().position(|cells| cells >> cell & 1 == 1)
    }
}

impl Rules {
    /// The cells of the domino that starts at a cell, if it fits.
    fn domino(&self, board: &Board, seat: Seat, cell: u8) -> Option<u64> {
        let other = cell + [8, 1][seat];
        let is_inside = |cell: u8| cell % 8 < self.size && cell / 8 < self.size;
        let fits = is_inside(cell) && is_inside(other) && (seat == 0 || cell % 8 < 7);
        fits.then(|| 1 << cell | 1 << other).filter(|cells| cells & (board.covered[0] | board.covered[1]) == 0)
    }

    fn places(&self, board: &Board, seat: Seat) -> impl Iterator<Item = u8> {
        (0..64).filter(move |&cell| self.domino(board, seat, cell).is_some())
    }
}

impl Game for Rules {
    type State = Board;
    type View = Board;
    /// The domino's top or left cell.
    type Move = u8;
    type Scene = Scene;

    fn seat_names(&self) -> &[impl AsRef<str>] {
        &SEATS
    }

    fn start(&self) -> Board {
        Board::default()
    }

    fn turn(&self, board: &Board) -> Turn {
        self.places(board, board.mover).next().map_or(Turn::Over, |_| Turn::Seat(board.mover))
    }

    fn read_move(&self, text: &str) -> Result<u8> {
        match *text.to_ascii_lowercase().as_bytes() {
            [column @ b'a'..=b'h', row @ b'1'..=b'8'] => Ok((row - b'1') * 8 + (column - b'a')),
            _ => Err(Error::input("a move is a cell, such as b3")),
        }
    }

    fn write_move(&self, cell: u8) -> String {
        format!("{}{}", char::from(b'a' + cell % 8), cell / 8 + 1)
    }

    fn check(&self, board: &Board, cell: u8) -> Result<()> {
        self.domino(board, board.mover, cell).map(drop).ok_or_else(|| Error::input("there is no room for it there"))
    }

    fn apply(&self, board: &mut Board, cell: u8) {
        board.covered[board.mover] |= self.domino(board, board.mover, cell).unwrap_or(0);
        board.mover = 1 - board.mover;
    }

    fn score(&self, board: &Board, seat: Seat) -> i64 {
        (self.turn(board) == Turn::Over && self.winners(board).contains(seat)).into()
    }

    fn winners(&self, board: &Board) -> Seats {
        Seats::only(1 - board.mover)
    }

    fn view(&self, board: &Board, _: Option<Seat>) -> Board {
        board.clone()
    }

    /// This kind of scene has a page in the app, and a picture.
    fn scene(&self, board: &Board) -> Scene {
        let mut scene = Scene::squares(self.size.into(), self.size.into(), &["blue", "red"]).expect("the size fits");
        for (cell, seat) in (0..64).filter_map(|cell| Some((cell, board.owner(cell)?))) {
            scene.put(&self.write_move(cell), "square", seat).expect("a covered cell is on the board");
        }
        scene
    }

    fn diagram(&self, board: &Board) -> String {
        let mark = |cell| board.owner(cell).map_or('.', |seat| ['|', '-'][seat]);
        (0..self.size).flat_map(|y| (0..self.size).map(move |x| mark(8 * y + x)).chain(['\n'])).collect()
    }

    fn picture(&self, board: &Board) -> String {
        self.scene(board).picture("A position in Domineering")
    }
}

impl Search for Rules {
    fn moves(&self, board: &Board, moves: &mut Vec<u8>) {
        moves.extend(self.places(board, board.mover));
    }

    fn sample(&self, board: &Board, _: &mut Rng) -> Board {
        board.clone()
    }

    fn own_bots(&self) -> Vec<BotKind<Self>> {
        vec![BotKind::new("roomy", "Keeps the most room, and leaves the least", Vec::new(), |_| Ok(Box::new(Roomy)))]
    }
}

struct Roomy;

impl Bot<Rules> for Roomy {
    fn plan(&mut self, rules: &Rules, board: &Board, seat: Seat, _: &mut Thinking) -> Vec<u8> {
        let lead = |&cell: &u8| {
            let mut after = board.clone();
            rules.apply(&mut after, cell);
            rules.places(&after, seat).count() as i64 - rules.places(&after, 1 - seat).count() as i64
        };
        rules.places(board, seat).max_by_key(lead).into_iter().collect()
    }
}

fn registry() -> Registry {
    quadrille::games::registry().with(Domineering)
}

fn wins(bots: &[&str], games: u64) -> Result<Vec<u64>> {
    let start = registry().replay(&Record::new("domineering"))?;
    Ok(Arena::new(start, bots.iter().copied(), games).run(|_| Ok(()))?.wins)
}

fn main() -> Result<ExitCode> {
    if std::env::args().len() > 1 {
        return Ok(quadrille::cli::run(registry()));
    }
    let bots = ["mcts:sims=1000", "roomy", "random"];
    bots.iter().zip(wins(&bots, 100)?).for_each(|(bot, wins)| println!("{bot} wins {wins}"));
    Ok(ExitCode::SUCCESS)
}

#[test]
fn it_conforms_and_its_bots_beat_chance() -> Result<()> {
    for size in ["2", "5", "8"] {
        registry().check_conformance(&Record::new("domineering").with([("size", size)]), 1)?;
    }
    for bot in ["mcts:sims=200", "roomy"] {
        assert!(wins(&[bot, "random"], 40)?[0] > 30, "{bot}");
    }
    Ok(())
}
