//! The games that come with Quadrille.

pub mod hexeract;
pub mod proximity;
pub mod riskit;
pub mod sparklies;
#[cfg(feature = "testing")]
#[doc(hidden)]
pub mod testing;
pub mod tictactoe;
pub mod virus;

use quadrille_core::registry::Registry;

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

/// Trains the nets whose file's path contains `wanted`. It is for `examples/train.rs`, and is not part of the public
/// API.
#[doc(hidden)]
pub fn train(wanted: &str, report: &mut dyn FnMut(&str)) -> quadrille_core::Result<Vec<(String, Vec<u8>)>> {
    let mut trainer = quadrille_core::search::learning::Trainer { wanted, report, nets: Vec::new() };
    sparklies::train(&mut trainer)?;
    riskit::train(&mut trainer)?;
    Ok(trainer.nets)
}
