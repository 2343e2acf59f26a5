//! What holds for all the games together. Each has its own tests in its own crate.

mod conformance;
mod forms;
mod mbf;
mod saves;
mod solving;
mod templates;
mod thinking;
