//! Studies: the same bots on many rule sets, and what their games show. `docs/designing/studies.md` gives the format.
//!
//! A study is a fixed sequence of games, each with seeds of its own. They are written to a journal in that order,
//! and all else is worked out from the journal. So threads, stops, shards and clusters cannot change the result.

mod advice;
mod combination;
mod contrast;
mod course;
mod entries;
mod file;
mod findings;
mod journal;
mod ledger;
mod measures;
mod merge;
mod plan;
mod run;
mod schedule;
mod sheet;
mod slurm;
mod slurm_job;
mod summary;
mod tally;
mod verdict;

pub(crate) use advice::Step;
pub(in crate::lab) use contrast::Pick;
pub(crate) use file::MAX_BYTES;
pub(crate) use ledger::{Ledger, Progress};
pub(crate) use measures::Measure;
pub(in crate::lab) use measures::Unit;
pub(crate) use merge::merge;
pub(crate) use plan::Study;
pub(crate) use run::{CSV, JSON, REPORT, Run, catch_up};
pub(crate) use schedule::Shard;
pub(crate) use slurm::Slurm;
pub(in crate::lab) use summary::Cells;
pub(crate) use summary::{Row, Summary, by_fairness};
