//! Tests of the public interface and the program. One binary keeps the build quick.

mod cli;
mod conformance;
mod hexeract;
mod lab;
mod life;
mod misreads;
mod program;
mod proximity;
mod riskit;
mod server;
mod sparklies;
mod support;
mod thinking;
mod tictactoe;
mod virus;
#[cfg(unix)]
mod writing;
