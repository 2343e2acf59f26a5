//! A position's moves and views as numbers, with its type erased.

use super::batch::{self, Games};
use super::erased::Typed;
use super::{Entry, Match, Position};
use crate::game::{Encoding, Plane, Planes, Seat, Turn};
use crate::search::Search;
use crate::search::solver::Key;
use crate::{Error, Result, refuse};

/// A mask has a byte for each.
const MAX_ACTIONS: usize = 1 << 22;

/// The sizes of a game's actions and observations. They are the same in all its positions.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Spaces {
    /// Actions are numbered from 0 up to this.
    pub action_count: usize,
    /// What each plane of an observation shows.
    pub planes: Vec<Plane>,
    /// The sides of one plane.
    pub plane_shape: Vec<usize>,
}

impl Spaces {
    /// The numbers in one plane.
    pub fn plane_length(&self) -> usize {
        self.plane_shape.iter().product()
    }

    /// The numbers in one observation.
    pub fn observation_length(&self) -> usize {
        self.planes.len() * self.plane_length()
    }
}

/// These are described on [`Position`] and [`Match`].
pub(super) trait Encoded {
    fn key(&self) -> u128;
    fn spaces(&self) -> Result<Spaces>;
    fn list_actions(&self, actions: &mut Vec<u32>) -> Result<bool>;
    fn observe(&self, seat: Seat, spaces: &Spaces, values: &mut [f32]);
    fn advance_by_index(&mut self, index: usize) -> Result<Turn>;
    fn games(&self, count: usize, seed: u64) -> Result<Box<dyn Games>>;
}

pub(super) fn encoding_of<G: Search>(game: &G) -> Result<&dyn Encoding<G>> {
    game.encoding().ok_or_else(|| Error::input("this game has no numbers for its moves and positions"))
}

pub(super) fn spaces_of<G: Search>(game: &G, state: &G::State) -> Result<Spaces> {
    let (encoding, mut planes) = (encoding_of(game)?, Vec::new());
    if encoding.action_count() > MAX_ACTIONS {
        refuse!(
            "this game's moves need over the limit of {MAX_ACTIONS} numbers; split a move in two with a `followup`"
        );
    }
    encoding.observe(&game.view(state, Some(0)), 0, &mut Planes::listing(&mut planes));
    Ok(Spaces { action_count: encoding.action_count(), planes, plane_shape: encoding.plane_shape() })
}

#[inline(always)]
pub(super) fn observe<G: Search>(game: &G, state: &G::State, seat: Seat, cells: usize, values: &mut [f32]) {
    let (Some(encoding), planes) = (game.encoding(), &mut Planes::writing(cells, values)) else { return };
    match game.as_view(state) {
        Some(view) => encoding.observe(view, seat, planes),
        None => encoding.observe(&game.view(state, Some(seat)), seat, planes),
    }
}

impl<G: Search> Encoded for Typed<G> {
    fn key(&self) -> u128 {
        let ending = (self.game.turn(&self.state) == Turn::Over).then(|| self.game.winners(&self.state));
        Key::of(&(self.game.key(&self.state), ending)).into()
    }
    fn spaces(&self) -> Result<Spaces> {
        spaces_of(&*self.game, &self.state)
    }

    fn list_actions(&self, actions: &mut Vec<u32>) -> Result<bool> {
        let (encoding, moves) = (encoding_of(&*self.game)?, self.moves());
        actions.clear();
        encoding.actions(&moves, actions);
        Ok(encoding.has_fixed_notation(&moves))
    }

    fn observe(&self, seat: Seat, spaces: &Spaces, values: &mut [f32]) {
        observe(&*self.game, &self.state, seat, spaces.plane_length(), values);
    }

    fn advance_by_index(&mut self, index: usize) -> Result<Turn> {
        let (mover, Some(&mv)) = (self.game.turn(&self.state), self.moves().get(index)) else {
            refuse!("there is no such move")
        };
        self.game.apply(&mut self.state, mv);
        Ok(mover)
    }

    fn games(&self, count: usize, seed: u64) -> Result<Box<dyn Games>> {
        batch::games(&self.game, &self.state, count, seed)
    }
}

impl Position {
    /// A hash that positions share if the game goes on alike from them, as far as a spectator can tell.
    #[doc(hidden)]
    pub fn key(&self) -> u128 {
        self.game.key()
    }
    /// The sizes of its actions and observations. It fails if the game has no [`Encoding`].
    pub fn spaces(&self) -> Result<Spaces> {
        self.game.spaces()
    }

    /// The numbers of the [`Position::legal`] moves, in the same order.
    pub fn legal_actions(&self) -> Result<Vec<u32>> {
        let mut actions = Vec::new();
        self.list_actions(&mut actions).map(|_| actions)
    }

    /// Like [`Position::legal_actions`]. It says whether their text is the same wherever this gives true.
    #[doc(hidden)]
    pub fn list_actions(&self, actions: &mut Vec<u32>) -> Result<bool> {
        self.game.list_actions(actions)
    }

    /// What a seat sees, one plane after another. `spaces` must be this game's.
    pub fn observation(&self, seat: Seat, spaces: &Spaces) -> Result<Vec<f32>> {
        if seat >= self.seat_names().len() {
            refuse!("there is no seat {seat}: they are numbered from 0 to {}", self.seat_names().len() - 1);
        }
        let mut values = vec![0.0; spaces.observation_length()];
        self.game.observe(seat, spaces, &mut values);
        Ok(values)
    }
}

impl Match {
    /// Makes one of the [`Position::legal`] moves, whose text the caller knows, with no reading or checking.
    #[doc(hidden)]
    pub fn advance_by_index(&mut self, index: usize, text: String) -> Result<()> {
        self.entries_left()?;
        let mover = self.position.game.advance_by_index(index)?;
        self.log.push(Entry { mover, text });
        Ok(())
    }
}
