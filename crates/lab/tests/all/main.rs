//! The arena and its statistics, through the public interface. Studies are tested through the program.

mod arena;
mod statistics;
