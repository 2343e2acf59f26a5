//! Studies: the same bots on many rule sets, and what their games show. `docs/designing/studies.md` gives the format.
//!
//! A study is a fixed sequence of games, each with its own seeds. The games are written to a journal in that order, and
//! everything else is computed from the journal. So the result does not depend on threads, interruptions, shards or
//! clusters.

mod advice;
mod combination;
mod contrast;
mod csv;
mod entries;
mod file;
mod findings;
mod flags;
mod game_metrics;
mod heat_map;
mod interval_chart;
mod journal;
mod measures;
mod merge;
mod plan;
mod proof;
mod report;
mod results;
mod row;
mod run;
mod schedule;
mod shard;
mod slurm;
mod slurm_job;
mod summary;
mod tally;
mod tuning;
mod verdict;

pub use advice::Step;
pub use file::{GameFinder, MAX_BYTES};
pub use measures::Measure;
pub use merge::merge;
pub use plan::Study;
pub use proof::Proof;
pub use results::{Progress, Results};
pub use row::{Row, by_fairness};
pub use run::{CSV, Run, catch_up};
pub use shard::Shard;
pub use slurm::Slurm;
pub use summary::Summary;
pub use tuning::Best;
