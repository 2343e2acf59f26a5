//! Tic Tac Toe at any size, up to Gomoku. `docs/playing/tictactoe.md` gives the options and the bots.

mod encoding;
mod engine;
mod kind;
mod playout;
mod plays;
mod rules;
mod scene;
mod state;
mod strong;

pub use kind::TicTacToe;
