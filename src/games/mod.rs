//! The games that come with Quadrille.

pub mod hexeract;
pub mod proximity;
pub mod riskit;
pub mod sparklies;
pub mod tictactoe;
pub mod virus;

use crate::registry::Registry;

/// A registry of all of them.
pub fn registry() -> Registry {
    Registry::default()
        .with(sparklies::Sparklies)
        .with(tictactoe::TicTacToe)
        .with(proximity::Proximity)
        .with(riskit::RiskIt)
        .with(hexeract::Hexeract)
        .with(virus::Viruses)
}

/// For `examples/train.rs`, and no part of the promised interface: trains the nets whose file's name holds `wanted`.
#[doc(hidden)]
pub fn train(wanted: &str, report: &mut dyn FnMut(&str)) -> crate::Result<Vec<(String, Vec<u8>)>> {
    let mut trainer = crate::search::learning::Trainer { wanted, report, nets: Vec::new() };
    sparklies::train(&mut trainer)?;
    riskit::train(&mut trainer)?;
    Ok(trainer.nets)
}
