//! The games, through the public interface. One binary keeps the build quick.

mod conformance;
mod hexeract;
mod proximity;
mod riskit;
mod sparklies;
mod thinking;
mod tictactoe;
mod virus;
