//! The program, run as a user would run it. One binary keeps the build quick.

mod cli;
mod hexeract;
mod lab;
mod life;
mod life_census;
mod life_films;
mod life_rules;
mod limits;
mod manual;
mod misreads;
mod program;
mod rule_files;
mod server;
mod virus;
#[cfg(unix)]
mod writing;
