//! The Hexeract's own bots.

pub(super) mod climber;
pub(super) mod strong;
