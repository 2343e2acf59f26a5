//! What a player can do.

use serde::Serialize;

use super::shape::Place;

/// A person's number, whether or not they are a player. In a game it is their seat.
pub type Who = u32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub enum Currency {
    Fence,
    Fencehop,
    Movie,
    /// Of the outside balance, which is no asset of the Hexeract's.
    Point,
}

impl Currency {
    pub const PRODUCTS: [Self; 3] = [Self::Fence, Self::Fencehop, Self::Movie];

    pub(crate) fn name(self) -> &'static str {
        ["Fence", "Fencehop", "Movie", "point"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Amount(pub u64, pub Currency);

impl std::fmt::Display for Amount {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}{}", self.0, self.1.name(), if self.0 == 1 { "" } else { "s" })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Register,
    Deregister,
    Activate,
    Deactivate,
    Move(Place),
    Enter(Place),
    Hop(Place),
    Jump(Place),
    Ride(Place),
    Intend(Place),
    Object(Who),
    Withdraw(Who),
    Fence,
    /// A slice is across a dimension, from 0.
    HugeFence(Option<u8>),
    Swap(Place, Place),
    Grant(Currency, Who),
    /// With nobody to take them, they are destroyed.
    Give(Amount, Option<Who>),
    GiveVertoken(Place, Option<Who>),
    Climb,
    SeeTheTruth([Option<Who>; 3]),
    Dig,
    Buy(Amount),
    Sell(Amount),
    Store(Amount),
    Take(Amount),
    Break(Place),
    Toll(Place, u64),
    Reinforce,
    Claim(Place, Who),
}

impl Action {
    /// Where it takes the player.
    pub fn destination(self) -> Option<Place> {
        match self {
            Self::Move(to) | Self::Enter(to) | Self::Hop(to) | Self::Jump(to) | Self::Ride(to) => Some(to),
            _ => None,
        }
    }

    /// Whether it is one of those that share one use a week.
    pub fn is_weekly(self) -> bool {
        matches!(self, Self::Move(_) | Self::Enter(_) | Self::Hop(_) | Self::Jump(_))
    }
}
