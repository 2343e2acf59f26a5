//! Shorthand for tests that may play any of the games. Each function panics where the test should fail.

use quadrille_core::game::Record;
use quadrille_core::registry::Match;
pub use quadrille_sparklies::SAVES;

use crate::registry;

pub fn start(game: &str, options: &[(&str, &str)]) -> Match {
    registry().replay(&Record::new(game).with(options.iter().copied())).unwrap()
}

pub fn try_load(text: impl AsRef<[u8]>) -> quadrille_core::Result<Match> {
    registry().replay(&registry().read(text.as_ref())?)
}

pub fn load(text: &str) -> Match {
    try_load(text).unwrap()
}
