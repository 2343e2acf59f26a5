//! A position in any game, and a bot for it.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde_json::value::RawValue;

use super::erased::{Erased, Typed};
use super::{Entry, Guest};
use crate::game::{Advice, Curve, Export, Kit, Map, Rng, Seat, Seats, Turn};
use crate::search::{BotInfo, Budget, Search, Solution, Thinking, Value};
use crate::{Name, Result};

/// Rules and a state, of any game. A [`Match`](super::Match) moves it on.
///
/// A `viewer` is a seat, or `None` for a spectator.
pub struct Position {
    pub(super) game: Box<dyn Erased>,
    pub(super) guests: Option<Arc<[Guest]>>,
}

/// A bot, from [`Position::player`].
pub struct Player {
    pub(super) name: Name,
    /// The [`identity`](crate::game::Game::identity) of the game that it was made for.
    pub(super) game: u64,
    pub(super) bot: Box<dyn Any + Send>,
}

/// All that one viewer is told about a position.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS), ts(concrete(Scene = serde_json::Value)))]
#[non_exhaustive]
pub struct Frame<Scene = serde_json::Value> {
    /// Whether the game has ended.
    pub over: bool,
    /// The seat to move.
    pub to_move: Option<Seat>,
    /// That seat's moves, if the viewer may know them.
    pub legal: Vec<String>,
    /// Each seat's score.
    pub scores: Vec<i64>,
    /// Who won. Several share a draw.
    pub winners: Vec<Seat>,
    /// The game's own [`Scene`](crate::game::Game::Scene).
    #[cfg_attr(feature = "testing", ts(type = "unknown"))]
    pub scene: Scene,
}

impl Position {
    /// The first position of `game`.
    pub fn start<G: Search>(game: G) -> Self {
        Self { game: Box::new(Typed::start(game)), guests: None }
    }

    /// The players' names, in seat order.
    pub fn seat_names(&self) -> &[Name] {
        self.game.seat_names()
    }

    /// How many moves a runner allows before it calls the game unfinished.
    pub fn move_cap(&self) -> usize {
        self.game.move_cap()
    }

    /// Who acts next.
    pub fn turn(&self) -> Turn {
        self.game.turn()
    }

    /// Each seat's score.
    pub fn scores(&self) -> Vec<i64> {
        (0..self.seat_names().len()).map(|seat| self.game.score(seat)).collect()
    }

    /// Who won; nobody until the game is over. Several winners share a draw.
    pub fn winners(&self) -> Seats {
        self.game.winners()
    }

    /// The moves of the seat to move.
    pub fn legal(&self) -> Vec<String> {
        self.game.legal()
    }

    /// The position as data. It fails only if the game's scene cannot be written as JSON.
    pub fn try_frame(&self, viewer: Option<Seat>) -> Result<Frame> {
        self.game.frame(viewer, self)
    }

    /// [`Position::try_frame`], for a game that passes the conformance suite.
    ///
    /// # Panics
    ///
    /// If the game's scene cannot be written as JSON.
    pub fn frame(&self, viewer: Option<Seat>) -> Frame {
        self.try_frame(viewer).unwrap_or_else(|error| panic!("{error}"))
    }

    /// What a viewer knows, in the game's own type, if this is a position of `G`.
    pub fn view<G: Search>(&self, viewer: Option<Seat>) -> Option<G::View> {
        (&*self.game as &dyn Any).downcast_ref::<Typed<G>>().map(|typed| typed.view(viewer))
    }

    /// The position as text for a terminal.
    pub fn diagram(&self, viewer: Option<Seat>) -> String {
        self.game.diagram(viewer)
    }

    /// The position as an SVG document.
    pub fn picture(&self, viewer: Option<Seat>) -> String {
        self.game.picture(viewer)
    }

    /// The position in each other program's format that can hold it.
    pub fn exports(&self, viewer: Option<Seat>) -> Vec<Export> {
        self.game.exports(viewer)
    }

    /// The same, with any formats that give a secret away.
    pub fn open_exports(&self) -> Vec<Export> {
        self.game.open_exports()
    }

    /// Whether this is a game in which some view leaves something out.
    #[doc(hidden)]
    pub fn has_secrets(&self) -> bool {
        self.game.has_secrets()
    }

    /// A hint for the seat to move, from what that seat knows, if the game has any to give.
    pub fn advice(&self) -> Option<Advice> {
        self.game.advice()
    }

    /// The rules in words, a paragraph at a time, for a game that has no page of its own to tell them.
    pub fn rules_text(&self) -> Vec<String> {
        self.game.rules_text()
    }

    /// A board, pieces and rules to print, if the game has them.
    #[doc(hidden)]
    pub fn kit(&self) -> Option<Kit> {
        self.game.kit()
    }

    /// The seats that have been knocked out.
    #[doc(hidden)]
    pub fn knocked_out(&self) -> Seats {
        (0..self.seat_names().len()).filter(|&seat| self.game.is_out(seat)).collect()
    }

    /// What a seat is left with by the last move, as named amounts.
    pub fn holdings(&self, seat: Seat) -> Vec<(Name, i64)> {
        self.game.holdings(seat)
    }

    /// A seat's colour in charts, if its name calls for one.
    #[doc(hidden)]
    pub fn seat_colour(&self, seat: Seat) -> Option<[u8; 3]> {
        self.game.seat_colour(seat)
    }

    /// Curves that help to explain the rules.
    #[doc(hidden)]
    pub fn curves(&self) -> Vec<Curve> {
        self.game.curves()
    }

    /// Whether an earlier move or outcome is still a secret from the viewer.
    #[doc(hidden)]
    pub fn hides(&self, mover: Turn, text: &str, viewer: Option<Seat>) -> bool {
        self.game.hides(mover, text, viewer)
    }

    /// Counts the sequences of exactly `depth` players' moves, drawing any chance from `rng`.
    pub fn perft(&self, depth: usize, rng: &Rng) -> Result<u64> {
        self.game.perft(depth, rng)
    }

    /// Tries to prove the result of perfect play. It refuses all but a game of two with no chance or secrets left.
    ///
    /// It keeps to the threads and memory of `thinking`. A budget of units has one thread, and gives the same answer each time.
    pub fn solve(&self, budget: Budget, thinking: &mut Thinking) -> Result<Solution> {
        self.game.solve(budget, true, thinking)
    }

    /// The result alone, if the position can be solved in so many units of work, with every move allowed.
    #[doc(hidden)]
    pub fn proved_value(&self, work: u64, thinking: &mut Thinking) -> Option<Value> {
        let solution = self.game.solve(Budget::Sims(work), false, thinking).ok()?;
        solution.value.filter(|_| solution.left_out.is_none())
    }

    /// The result by plain minimax, if the first `limit` positions show it.
    #[cfg(feature = "testing")]
    #[doc(hidden)]
    pub fn plain_value(&self, limit: usize) -> Option<Value> {
        self.game.plain_value(limit)
    }

    /// Says why [`Position::solve`] would refuse it, if it would.
    #[doc(hidden)]
    pub fn check_solvable(&self) -> Result<()> {
        self.game.check_solvable()
    }

    /// The bots that can play this game.
    pub fn bots(&self) -> Vec<BotInfo> {
        self.game.bots()
    }

    /// Makes a bot from `NAME[:KEY=VALUE]...`. The first for a rule file compiles it.
    pub fn player(&self, spec: &str) -> Result<Player> {
        self.unprepared_player(spec).inspect(|_| self.prepare())
    }

    /// Does now what the first [`Position::player`] would.
    #[doc(hidden)]
    pub fn prepare(&self) {
        self.game.prepare();
    }

    /// Lets a bot do now any slow work that its first plan would begin with, such as learning the game.
    pub fn prepare_player(&self, player: &mut Player, thinking: &mut Thinking) {
        self.game.prepare_player(player, thinking);
    }

    /// Whether [`Position::player`] would make one. It takes no time to speak of.
    #[doc(hidden)]
    pub fn check_player(&self, spec: &str) -> Result<()> {
        self.unprepared_player(spec).map(drop)
    }

    fn unprepared_player(&self, spec: &str) -> Result<Player> {
        match self.guests.iter().flat_map(|guests| guests.iter()).find(|guest| guest.name == spec) {
            Some(guest) => Ok(Player { name: guest.name.clone(), game: 0, bot: Box::new(guest.clone()) }),
            None => self.game.player(spec),
        }
    }

    /// The shape of the board, if the game tells it.
    #[doc(hidden)]
    pub fn map(&self) -> Option<Map> {
        self.game.map()
    }

    /// The cell of the map that a move takes, if it takes one.
    #[doc(hidden)]
    pub fn cell_taken(&self, mv: &str) -> Option<u16> {
        self.game.cell_taken(mv)
    }

    /// Whether a bot plans all its moves in a row at once.
    #[doc(hidden)]
    pub fn budget_spans_turn(&self) -> bool {
        self.game.budget_spans_turn()
    }

    /// The frame as JSON, written directly, which avoids the allocations of a `Value`.
    #[doc(hidden)]
    pub fn frame_text(&self, viewer: Option<Seat>) -> Result<Box<RawValue>> {
        self.game.frame_text(viewer, self)
    }

    /// Makes one entry of a Record happen, or changes nothing.
    #[doc(hidden)]
    pub fn advance(&mut self, text: &str) -> Result<Entry> {
        self.game.advance(text)
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { game: self.game.duplicate(), guests: self.guests.clone() }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.game.same_state(&*other.game)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagram(None))
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
