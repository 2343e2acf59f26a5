//! The program, run as a user would run it. One binary keeps the build quick.

mod cli;
mod hexeract;
mod lab;
mod life;
mod misreads;
mod program;
mod server;
mod virus;
#[cfg(unix)]
mod writing;
