//! The games that come with Quadrille.

pub mod proximity;
pub mod riskit;
pub mod sparklies;
pub mod tictactoe;

use crate::registry::Registry;

/// A registry of all of them.
pub fn registry() -> Registry {
    Registry::default()
        .with(sparklies::Sparklies)
        .with(tictactoe::TicTacToe)
        .with(proximity::Proximity)
        .with(riskit::RiskIt)
}
