//! The game's types. The bots, the scene and the trait impls in `rules.rs` all build on them.

use super::fight::{Dish, Outcome};
use super::traits::Virus;

pub(super) struct Rules {
    pub(super) players: usize,
    pub(super) dish: Dish,
    pub(super) is_match: bool,
}

/// The picks and fights so far. In a view, a pick that is still secret is `None`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Progress<Pick> {
    pub(super) picks: Vec<Pick>,
    pub(super) fights: Vec<Outcome>,
}

pub(super) type View = Progress<Option<Virus>>;
pub(super) type State = Progress<Virus>;
