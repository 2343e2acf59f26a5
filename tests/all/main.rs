//! Tests of the public interface and the program. One binary keeps the build quick.

mod arena;
mod cli;
mod conformance;
mod proximity;
mod riskit;
mod server;
mod sparklies;
mod support;
mod thinking;
mod tictactoe;
