//! The games that come with Quadrille.

pub mod sparklies;

use crate::registry::Registry;

/// A registry of all of them.
pub fn registry() -> Registry {
    Registry::default().with(sparklies::Sparklies)
}
