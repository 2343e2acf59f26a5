//! The apps: features that go beyond playing a game. Each has its own routes, and may have database tables.

#![allow(missing_docs, reason = "only Quadrille's own crates use it")]

mod calculator;
pub mod hexeract_log;
pub mod life;
pub mod print;
pub mod virus;
mod workshop;

use quadrille_server::App;

pub fn all() -> Vec<App> {
    vec![calculator::app(), virus::app(), hexeract_log::app(), life::app(), workshop::app(), print::app()]
}
