//! Proximity as a [`Game`] that bots can [`Search`].

use quadrille_core::Result;
use quadrille_core::game::{Advice, Encoding, Export, Game, Map, Random, Reporting, Rng, Seat, Seats, Turn};
use quadrille_core::search::{BotKind, Search};

use super::field::{Field, Stage};
use super::laying::NOT_FOUND;
use super::notation::Move;
use super::scene::Scene;
use super::setup::Minefield;
use super::{drawing, hint, mbf, solver};

impl Game for Minefield {
    type State = Field;
    type Move = Move;
    type View = Field;
    type Scene = Scene;

    fn seat_names(&self) -> &[impl AsRef<str>] {
        &["Player"]
    }

    fn start(&self) -> Field {
        self.initial_field()
    }

    fn turn(&self, field: &Field) -> Turn {
        match field.stage {
            Stage::Unlaid | Stage::Playing => Turn::Seat(0),
            Stage::Laying(_) => Turn::Chance,
            Stage::Won | Stage::Lost => Turn::Over,
        }
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        Move::read(text, &self.board)
    }

    fn write_move(&self, mv: Move) -> String {
        mv.write(&self.board)
    }

    fn check(&self, field: &Field, mv: Move) -> Result<()> {
        self.check_move(field, mv)
    }

    fn apply(&self, field: &mut Field, mv: Move) {
        self.make(field, mv);
    }

    fn score(&self, field: &Field, _: Seat) -> i64 {
        field.opened as i64
    }

    fn winners(&self, field: &Field) -> Seats {
        if field.stage == Stage::Won { Seats::only(0) } else { Seats::NONE }
    }

    fn view(&self, field: &Field, _: Option<Seat>) -> Field {
        let mines = if field.is_over() { field.mines.clone() } else { Vec::new() };
        Field { mines, tiles: field.tiles.clone(), ..*field }
    }

    fn open_view(&self, field: &Field) -> Field {
        field.clone()
    }

    fn scene(&self, view: &Field) -> Scene {
        Scene::of(self, view)
    }

    fn diagram(&self, view: &Field) -> String {
        drawing::diagram(self, view)
    }

    fn picture(&self, view: &Field) -> String {
        drawing::picture(self, view)
    }

    fn draw_chance(&self, field: &Field, random: &mut dyn Random) -> String {
        let Ok(mines) = self.draw_mines(field, random) else { return NOT_FOUND.to_owned() };
        self.board.names(self.board.cells().filter(|&cell| mines[usize::from(cell)])).join(",")
    }

    fn apply_chance(&self, field: &mut Field, outcome: &str) -> Result<()> {
        self.read_mines(field, outcome).map(|mines| self.lay(field, mines))
    }

    fn hides(&self, now: &Field, mover: Turn, _: &str, _: Option<Seat>) -> bool {
        mover == Turn::Chance && !now.is_over()
    }

    fn exports(&self, view: &Field) -> Vec<Export> {
        mbf::write(self, view).into_iter().collect()
    }

    fn advise(&self, view: &Field) -> Option<Advice> {
        Some(hint::advise(self, view))
    }

    fn encoding(&self) -> Option<&dyn Encoding<Self>> {
        Some(self)
    }

    fn reporting(&self) -> &dyn Reporting<Self> {
        self
    }
}

impl Reporting<Self> for Minefield {
    fn map(&self) -> Option<Map> {
        Some(Map::of(&self.board, self.surface))
    }

    fn cell_taken(&self, mv: Move) -> Option<u16> {
        if let Move::Open(cell) = mv { Some(cell) } else { None }
    }
}

impl Search for Minefield {
    /// Flags and chords only save a person effort, so they are accepted but not listed.
    fn moves(&self, field: &Field, moves: &mut Vec<Move>) {
        moves.extend(self.board.cells().filter(|&cell| field.tile(cell).is_closed()).map(Move::Open));
    }

    fn sample(&self, view: &Field, rng: &mut Rng) -> Field {
        match view.stage {
            Stage::Playing => Field { mines: solver::sample_mines(self, view, rng), ..view.clone() },
            _ => view.clone(),
        }
    }

    fn roll(&self, field: &mut Field, rng: &mut Rng) {
        // For a playout, a board that needs a guess is good enough.
        let (Ok(mines) | Err(mines)) = self.draw_mines(field, rng);
        self.lay(field, mines);
    }

    fn has_secrets(&self) -> bool {
        true
    }

    fn secrets_behind(&self, sample: &Field, _: Option<Seat>) -> Vec<String> {
        vec![self.board.names(sample.mine_cells()).join(",")]
    }

    fn own_bots(&self) -> Vec<BotKind<Self>> {
        solver::kinds()
    }
}
