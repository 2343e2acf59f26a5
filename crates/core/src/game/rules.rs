//! The trait that a game's rules implement.

use std::fmt::Debug;
use std::hash::Hash;

use serde::Serialize;

use super::{Advice, Encoding, Export, Kit, Random, Reporting, Seat, Seats};
use crate::{Error, Result};

/// Who acts next. Moves that are made at once are turns that [`Game::hides`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A player moves. One seat may move many times in a row.
    Seat(Seat),
    /// Something is dealt or rolled.
    Chance,
    /// The game has ended.
    Over,
}

impl Turn {
    /// The player to move, if there is one.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Chance | Self::Over => None,
        }
    }
}

/// One game's rules, with its options already chosen. Rules do no I/O and read no clock.
///
/// All that a player, a spectator or a bot is shown is made from a [`Game::View`], so a secret that
/// is not in the view cannot leak. `examples/domineering.rs` is a whole game.
pub trait Game: Send + Sync + Sized + 'static {
    /// The whole truth about a position, secrets included.
    type State: Clone + Eq + Debug + Send + Sync;
    /// One player's move.
    type Move: Copy + Eq + Debug + Send + Sync;
    /// What one viewer knows. In a game without secrets this is the state itself.
    type View: Clone + Eq + Hash + Debug + Send + Sync;
    /// What the game's page draws. It serialises as an object, whose fields `show --json` prints.
    type Scene: Serialize;

    /// The players' names in seat order: from one to [`MAX_SEATS`](super::MAX_SEATS) of them.
    fn seat_names(&self) -> &[impl AsRef<str>];

    /// The position before any move or chance.
    fn start(&self) -> Self::State;

    /// Who acts next.
    fn turn(&self, state: &Self::State) -> Turn;

    /// Reads a move's text, whether or not it is legal now.
    fn read_move(&self, text: &str) -> Result<Self::Move>;

    /// Writes a move as one word that does not start with `@` and holds no `#`.
    fn write_move(&self, mv: Self::Move) -> String;

    /// Like [`Game::read_move`], for a notation that leaves out what the position makes plain.
    fn read_move_at(&self, _state: &Self::State, text: &str) -> Result<Self::Move> {
        self.read_move(text)
    }

    /// Like [`Game::write_move`], for a legal move. It may leave out what [`Game::read_move_at`] can tell.
    fn write_move_at(&self, _state: &Self::State, mv: Self::Move) -> String {
        self.write_move(mv)
    }

    /// [`Game::write_move_at`] for all the legal moves at once, for a game that can do that more quickly.
    #[doc(hidden)]
    fn write_legal_moves(&self, state: &Self::State, moves: &[Self::Move]) -> Vec<String> {
        moves.iter().map(|&mv| self.write_move_at(state, mv)).collect()
    }

    /// Says why the seat to move may not make this move, if it may not.
    fn check(&self, state: &Self::State, mv: Self::Move) -> Result<()>;

    /// Makes a move that [`Game::check`] allows.
    fn apply(&self, state: &mut Self::State, mv: Self::Move);

    /// A seat's standing, which everybody may know. More is better.
    fn score(&self, state: &Self::State, seat: Seat) -> i64;

    /// Who won a finished game. Several winners share a draw; none means that everybody lost.
    fn winners(&self, state: &Self::State) -> Seats {
        Seats::leading(self.seat_names().len(), |seat| self.score(state, seat))
    }

    /// What a seat knows, or a spectator when `viewer` is `None`.
    fn view(&self, state: &Self::State, viewer: Option<Seat>) -> Self::View;

    /// A view with no secret left out, for a player who asks to export the game.
    fn open_view(&self, state: &Self::State) -> Self::View {
        self.view(state, None)
    }

    /// The position, for the game's page.
    fn scene(&self, view: &Self::View) -> Self::Scene;

    /// The position, for a terminal.
    fn diagram(&self, view: &Self::View) -> String;

    /// The position, as an SVG document.
    fn picture(&self, view: &Self::View) -> String;

    /// At a [`Turn::Chance`], draws what happens, as one word for [`Game::apply_chance`].
    fn draw_chance(&self, _state: &Self::State, _random: &mut dyn Random) -> String {
        String::new()
    }

    /// At a [`Turn::Chance`], makes an outcome happen. An impossible one changes nothing.
    fn apply_chance(&self, _state: &mut Self::State, _outcome: &str) -> Result<()> {
        Err(Error::input("this game has no chance in it"))
    }

    /// Whether `viewer` must not yet be told a move or outcome that was made by `mover`.
    fn hides(&self, _now: &Self::State, _mover: Turn, _text: &str, _viewer: Option<Seat>) -> bool {
        false
    }

    /// Whether this word is only the start of a move that people write with a space in it.
    fn continues(&self, _word: &str) -> bool {
        false
    }

    /// If `text` is a shortcut, the moves that it stands for. Only those moves are recorded.
    fn expand(&self, _view: &Self::View, _text: &str) -> Option<Result<Vec<Self::Move>>> {
        None
    }

    /// The position in each other format that can hold it.
    fn exports(&self, _view: &Self::View) -> Vec<Export> {
        Vec::new()
    }

    /// A hint for the seat to move, if the game has any to give.
    fn advise(&self, _view: &Self::View) -> Option<Advice> {
        None
    }

    /// Whether a seat has been knocked out. Tournaments report on knock-outs, in games that have them.
    fn is_out(&self, _state: &Self::State, _seat: Seat) -> bool {
        false
    }

    /// What the game adds to the lab's reports. A game that implements [`Reporting`] gives `self`.
    fn reporting(&self) -> &dyn Reporting<Self> {
        &()
    }

    /// Numbers for its moves and views. A game that implements [`Encoding`] gives `Some(self)`.
    fn encoding(&self) -> Option<&dyn Encoding<Self>> {
        None
    }

    /// The state itself, in a game without secrets, which saves copying it into a view.
    #[doc(hidden)]
    fn as_view<'a>(&self, _state: &'a Self::State) -> Option<&'a Self::View> {
        None
    }

    /// The rules in words, a paragraph at a time, for a game that has no page of its own to tell them.
    fn rules_text(&self) -> Vec<String> {
        Vec::new()
    }

    /// A board, pieces and rules to print.
    #[doc(hidden)]
    fn kit(&self) -> Option<Kit> {
        None
    }

    /// Tells apart different games that share this type. Their options are no part of it.
    fn identity(&self) -> u64 {
        0
    }

    /// How many moves a runner allows before it calls the game unfinished.
    fn move_cap(&self) -> usize {
        10_000
    }
}
