//! What a player can do.

use serde::Serialize;

use super::shape::Point;

/// A person's index, whether or not they are registered. In a game it is their seat.
pub type Who = u32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub enum Currency {
    Fence,
    Fencehop,
    Movie,
    /// The outside balance of the `points` variant. It is not an asset, so a reset leaves it alone.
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
    Move(Point),
    Enter(Point),
    Hop(Point),
    Jump(Point),
    Ride(Point),
    Intend(Point),
    Object(Who),
    Withdraw(Who),
    Fence,
    /// With `huge=slice`, it holds the dimension (from 0) whose coordinate is the same throughout the slice.
    HugeFence(Option<u8>),
    Swap(Point, Point),
    Grant(Currency, Who),
    /// Transfers assets, or destroys them if there is no recipient.
    Give(Amount, Option<Who>),
    GiveVertoken(Point, Option<Who>),
    Climb,
    SeeTheTruth([Option<Who>; 3]),
    Dig,
    Buy(Amount),
    Sell(Amount),
    Store(Amount),
    Take(Amount),
    Break(Point),
    Toll(Point, u64),
    Reinforce,
    Claim(Point, Who),
}

impl Action {
    /// The point that the action moves the player to, if any.
    pub fn destination(self) -> Option<Point> {
        match self {
            Self::Move(to) | Self::Enter(to) | Self::Hop(to) | Self::Jump(to) | Self::Ride(to) => Some(to),
            _ => None,
        }
    }

    /// Whether the action uses up the weekly move.
    pub fn is_weekly(self) -> bool {
        matches!(self, Self::Move(_) | Self::Enter(_) | Self::Hop(_) | Self::Jump(_))
    }
}
