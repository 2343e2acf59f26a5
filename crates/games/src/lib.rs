//! The games that come with Quadrille. [`registry`] has them all, or a program can pick its own:
//!
//! ```
//! use quadrille_core::game::{Record, Rng};
//! use quadrille_games::tictactoe::TicTacToe;
//! use quadrille_core::search::Thinking;
//!
//! let registry = quadrille_core::registry::Registry::default().with(TicTacToe);
//! registry.check_conformance(&Record::new("tictactoe"), 1)?;
//!
//! let mut game = registry.replay(&Record::new("tictactoe"))?;
//! game.play("a1 a2 b1 b2", &mut Rng::new(1))?;
//! let mut bot = game.position().player("mcts:sims=500")?;
//! game.let_play(&mut bot, &mut Thinking::new(Rng::new(1)), 1)?;
//! assert_eq!(game.position().winners().sole(), Some(0));
//!
//! let saved = game.record().to_string();
//! assert_eq!(registry.replay(&registry.read(saved.as_bytes())?)?.log().len(), 5);
//! # Ok::<(), quadrille_core::Error>(())
//! ```

#[cfg(feature = "testing")]
#[doc(hidden)]
pub mod testing;

use std::sync::Arc;

use quadrille_core::registry::Registry;
#[doc(inline)]
pub use quadrille_hexeract as hexeract;
#[doc(inline)]
pub use quadrille_proximity as proximity;
#[doc(inline)]
pub use quadrille_riskit as riskit;
#[doc(inline)]
pub use quadrille_rules as rules;
#[doc(inline)]
pub use quadrille_sparklies as sparklies;
#[doc(inline)]
pub use quadrille_tictactoe as tictactoe;
#[doc(inline)]
pub use quadrille_virus as virus;

/// A registry of all of them, and of the library of rule files. It reads any other rule file too.
pub fn registry() -> Registry {
    let own = Registry::default()
        .with(sparklies::Sparklies)
        .with(tictactoe::TicTacToe)
        .with(proximity::Proximity)
        .with(riskit::RiskIt)
        .with(hexeract::Hexeract)
        .with(virus::Viruses);
    // Reading the library would double the time that a short command takes.
    rules::library_names()
        .enumerate()
        .fold(own, |registry, (at, name)| registry.with_lazy(name.into(), move || rules::library()[at].clone()))
        .reading_rules(|text| Ok(Arc::new(rules::RuleFile::read(text)?)))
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
