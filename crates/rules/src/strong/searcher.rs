//! The ways of searching, behind one interface.

use quadrille_core::game::Rng;
use quadrille_core::search::alphabeta::Table;

use super::alphabeta::AlphaBeta;
use super::evaluation::Chances;
use super::lookahead::Lookahead;
use super::tree::Tree;
use crate::play::{Move, State};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// For two seats and no dice.
    AlphaBeta,
    /// A tree search that judges a new position by its best move's evaluation.
    Evaluations,
    /// One that judges it by its evaluation and a playout, with all-moves-as-first statistics.
    Rave,
    /// One that judges it by a playout alone.
    Playouts,
}

impl Style {
    pub(super) const ALL: [Self; 4] = [Self::AlphaBeta, Self::Evaluations, Self::Rave, Self::Playouts];
    pub(super) const NAMES: [&str; 4] = ["alphabeta", "evaluations", "rave", "playouts"];
}

/// A move that a search may choose, and the log odds that are added to its worth.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) bonus: f32,
}

pub(super) struct Found {
    /// How well each move did, for adding up over threads. The most is the best.
    pub(super) votes: Vec<(Move, f32)>,
    pub(super) chances: Chances,
}

/// One thread's search, with what it keeps from move to move.
pub(super) enum Searcher {
    AlphaBeta(std::sync::Arc<Table>),
    Tree(Box<Tree>),
}

impl Searcher {
    /// One for each thread. Each search will do about so much work, and they may fill so many bytes in all.
    pub(super) fn team(style: Style, threads: usize, work: u64, bytes: usize) -> Vec<Self> {
        if style == Style::AlphaBeta {
            let table = std::sync::Arc::new(Table::new(work.saturating_mul(threads as u64) / 2, bytes));
            return (0..threads).map(|_| Self::AlphaBeta(table.clone())).collect();
        }
        (0..threads).map(|_| Self::Tree(Box::new(Tree::new(style, bytes / threads)))).collect()
    }

    pub(super) fn search(
        &mut self,
        lookahead: &mut Lookahead,
        state: &State,
        candidates: &[Candidate],
        thread: usize,
        rng: &mut Rng,
    ) -> Found {
        match self {
            Self::AlphaBeta(table) => AlphaBeta::new(lookahead, table).deepen(state, candidates, thread),
            Self::Tree(tree) => tree.search(lookahead, state, candidates, rng),
        }
    }
}

impl Found {
    pub(super) fn best(&self) -> Option<Move> {
        self.votes.iter().max_by(|one, other| one.1.total_cmp(&other.1)).map(|&(mv, _)| mv)
    }

    pub(super) fn add(&mut self, other: Self) {
        for (mv, votes) in other.votes {
            match self.votes.iter_mut().find(|(known, _)| *known == mv) {
                Some((_, known)) => *known += votes,
                None => self.votes.push((mv, votes)),
            }
        }
    }
}
