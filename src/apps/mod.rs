//! What is more than a game. Each has routes of its own, and may have tables.

mod calculator;
pub(crate) mod championship;
pub(crate) mod hexor;
pub(crate) mod studio;

use crate::server::App;

pub(crate) fn all() -> Vec<App> {
    vec![calculator::app(), championship::app(), hexor::app(), studio::app()]
}
