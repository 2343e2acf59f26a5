//! Monte Carlo tree search, for any number of seats and for dice.
//!
//! The evaluation gives each move a prior (PUCT). A new position is judged by its best move's evaluation, or by a random
//! playout. Proved results are backed up. Positions are found by their keys, so transpositions share a node, each throw
//! of the dice has its own, and the tree lasts from one move to the next.
//!
//! Compiled playouts do not tell their moves. So the all-moves-as-first statistics (RAVE) count a move as made if its
//! cell is the mover's when the playout ends.

use std::ops::Range;

use quadrille_core::game::{Game, Reporting, Rng, Seat, Seats, Turn};
use quadrille_core::search::vectorised;
use rustc_hash::FxHashMap;

use super::evaluation::Chances;
use super::lookahead::{Lookahead, fraction, shares};
use super::searcher::{Candidate, Found, Style};
use crate::play::{Move, State};

const NONE: u32 = u32::MAX;
const NO_CELL: u16 = u16::MAX;
/// A walk down the tree ends here, in case positions repeat.
const MAX_DEPTH: usize = 200;
/// Moves that it would take more work than this to reach are not evaluated.
const MAX_WORK_PER_NODE: u64 = 200_000;
/// The guess for a move that is proved to lose, and the votes for one that is proved to win.
const LOST: f32 = -1e12;
const PROVED: f32 = 1e20;
/// Counts in 32-bit floats stop being exact a little above this.
const MAX_VISITS: f32 = 16_000_000.0;

/// Priors are a softmax of the moves' log odds, at this temperature.
const TEMPERATURE: f32 = 0.5;
/// All-moves-as-first statistics are never worth more than so many real visits.
const RAVE_VISITS: f32 = 300.0;
/// Evaluating so many moves costs about as much as a playout.
const MOVES_PER_PLAYOUT: f32 = 3.0;

struct Settings {
    /// PUCT's constant, and the part of the priors that is spread evenly.
    explore: f32,
    even_share: f32,
    /// The visits that a move's evaluation is worth. It is never 0, since a proved loss is marked there.
    trust: f32,
    visits_to_expand: f32,
    /// The evaluation's part in a simulation's result. The rest is the playout's.
    evaluation_share: f32,
}

impl Settings {
    fn of(style: Style) -> Self {
        match style {
            Style::Rave => {
                Self { explore: 0.5, even_share: 0.3, trust: 0.01, visits_to_expand: 8.0, evaluation_share: 0.25 }
            }
            Style::Playouts => {
                Self { explore: 1.5, even_share: 0.5, trust: 1.0, visits_to_expand: 4.0, evaluation_share: 0.0 }
            }
            _ => Self { explore: 1.0, even_share: 0.3, trust: 1.0, visits_to_expand: 1.0, evaluation_share: 1.0 },
        }
    }

    /// A new node evaluates all its moves, so where there are many it waits for playouts that have cost as much.
    #[inline(always)]
    fn visits_to_expand(&self, moves: usize) -> f32 {
        let for_playouts = if self.evaluation_share < 1.0 { moves as f32 / MOVES_PER_PLAYOUT } else { 0.0 };
        self.visits_to_expand.max(for_playouts)
    }
}

struct Node {
    edges: Range<u32>,
    visits: f32,
    /// The mover's share of the visits' results.
    wins: f32,
    seat: u8,
    /// Who wins from here with best play, once that is known.
    proof: Option<Seats>,
}

#[derive(Clone, Copy)]
struct Edge {
    mv: Move,
    /// Unless dice lie between.
    child: u32,
    proof: Option<Seats>,
}

/// What is known of each edge, in lists that can be compared many at a time.
#[derive(Default)]
struct Statistics {
    priors: Vec<f32>,
    /// The mover's chance as the evaluation has it, or far below 0 for a move that is proved to lose.
    guesses: Vec<f32>,
    visits: Vec<f32>,
    wins: Vec<f32>,
    cells: Vec<u16>,
    amaf_visits: Vec<f32>,
    amaf_wins: Vec<f32>,
}

const BYTES_PER_EDGE: usize = size_of::<Edge>() + 6 * size_of::<f32>() + size_of::<u16>();
const BYTES_PER_NODE: usize = size_of::<Node>() + 32;

pub(super) struct Tree {
    style: Style,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    statistics: Statistics,
    by_key: FxHashMap<u64, u32>,
    max_bytes: usize,
    /// The nodes of this simulation, and the edge that was taken from each.
    path: Vec<(u32, u32)>,
    moves: Vec<Move>,
    scores: Vec<f32>,
    settings: Settings,
}

impl Tree {
    pub(super) fn new(style: Style, bytes: usize) -> Self {
        let (nodes, edges, statistics, by_key, path, moves, scores) = Default::default();
        // A list's capacity may be twice its length.
        Self {
            style,
            nodes,
            edges,
            statistics,
            by_key,
            max_bytes: bytes / 2,
            path,
            moves,
            scores,
            settings: Settings::of(style),
        }
    }

    fn bytes(&self) -> usize {
        self.nodes.len() * BYTES_PER_NODE + self.edges.len() * BYTES_PER_EDGE
    }

    /// Searches until the work is spent or the result is known. A move's votes are its visits.
    pub(super) fn search(
        &mut self,
        lookahead: &mut Lookahead,
        start: &State,
        candidates: &[Candidate],
        rng: &mut Rng,
    ) -> Found {
        let key = lookahead.game.short_key(start);
        let is_worn = |&root: &u32| self.nodes[root as usize].visits > MAX_VISITS / 2.0;
        if self.bytes() > self.max_bytes / 2 || self.by_key.get(&key).is_some_and(is_worn) {
            *self = Self::new(self.style, 2 * self.max_bytes);
        }
        let root = self.by_key.get(&key).copied().unwrap_or_else(|| self.expand(lookahead, start, key, rng).0);
        let (mut state, mut chances, mut count) = (start.clone(), lookahead.chances(start), 0.0);
        while let Node { proof: None, visits: ..MAX_VISITS, .. } = self.nodes[root as usize]
            && !lookahead.is_spent()
        {
            state.clone_from(start);
            let result = vectorised(
                #[inline(always)]
                || self.simulate(lookahead, root, &mut state, rng),
            );
            // Later simulations count for more, since they follow better moves.
            count += 1.0;
            chances
                .iter_mut()
                .zip(result)
                .for_each(|(chance, result)| *chance += (result - *chance) * 3.0 / (count + 3.0));
        }
        let (node, all) = (&self.nodes[root as usize], &self.statistics);
        let bonuses: FxHashMap<_, _> = candidates.iter().map(|each| (each.mv, each.bonus)).collect();
        let votes = range(&node.edges).filter_map(|edge| {
            let Edge { mv, proof, .. } = self.edges[edge];
            let votes = (all.visits[edge] + all.priors[edge]) * libm::expf(4.0 * bonuses.get(&mv)?);
            Some((
                mv,
                match proof.map(|winners| shares(winners)[start.seat]) {
                    Some(share) if share == 1.0 || share > 0.0 && node.proof.is_some() => share * PROVED,
                    Some(0.0) => votes / PROVED,
                    _ => votes,
                },
            ))
        });
        Found { votes: votes.collect(), chances: node.proof.map_or(chances, shares) }
    }

    #[inline(always)]
    fn simulate(&mut self, lookahead: &mut Lookahead, root: u32, state: &mut State, rng: &mut Rng) -> Chances {
        let known = self.descend(lookahead, root, state, rng);
        let is_played_out = known.is_none() && self.style != Style::Evaluations;
        let mut result = known.unwrap_or_else(|| {
            if self.settings.evaluation_share > 0.0 { lookahead.chances(state) } else { Chances::default() }
        });
        if is_played_out {
            lookahead.play_out(state, rng);
            let ended = lookahead.chances(state);
            result
                .iter_mut()
                .zip(ended)
                .for_each(|(result, ended)| *result = ended + self.settings.evaluation_share * (*result - ended));
        }
        for &(node, edge) in &self.path {
            let (node, edge, all) = (&mut self.nodes[node as usize], edge as usize, &mut self.statistics);
            let share = result[usize::from(node.seat)];
            (node.visits, node.wins) = (node.visits + 1.0, node.wins + share);
            (all.visits[edge], all.wins[edge]) = (all.visits[edge] + 1.0, all.wins[edge] + share);
            if is_played_out && self.style == Style::Rave {
                let owned = &state.fields[lookahead.game.rules.equipment.players[usize::from(node.seat)].cells.word..];
                let edges = range(&node.edges);
                lookahead.spend(edges.len() / 8);
                let lists = all.amaf_visits[edges.clone()].iter_mut().zip(&mut all.amaf_wins[edges.clone()]);
                for ((visits, wins), &cell) in lists.zip(&all.cells[edges]) {
                    let is_made =
                        f32::from(owned.get(usize::from(cell / 64)).map_or(0, |word| word >> (cell % 64) & 1) as u8);
                    (*visits, *wins) = (*visits + is_made, *wins + is_made * share);
                }
            }
        }
        result
    }

    /// Walks down to the edge of the tree. It gives the chances there, if it has come to know them.
    #[inline(always)]
    fn descend(
        &mut self,
        lookahead: &mut Lookahead,
        mut node: u32,
        state: &mut State,
        rng: &mut Rng,
    ) -> Option<Chances> {
        self.path.clear();
        while self.path.len() < MAX_DEPTH {
            let edge = self.select(node);
            self.path.push((node, edge as u32));
            let moves = self.nodes[node as usize].edges.len();
            lookahead.spend(2 + moves / 8);
            if let Some(winners) = self.edges[edge].proof {
                return Some(shares(winners));
            }
            lookahead.make_unjudged(state, self.edges[edge].mv);
            let has_dice = lookahead.game.turn(state) == Turn::Chance;
            lookahead.settle(state, rng).seat()?;
            let mut chances = None;
            node = self.edges[edge].child;
            if node == NONE {
                let (key, visits_to_expand) = (lookahead.game.short_key(state), self.settings.visits_to_expand(moves));
                (node, chances) = match self.by_key.get(&key) {
                    Some(&known) => (known, None),
                    None if self.statistics.visits[edge] + 1.0 < visits_to_expand || self.bytes() >= self.max_bytes => {
                        return None;
                    }
                    None => {
                        let (new, chances) = self.expand(lookahead, state, key, rng);
                        (new, (self.style == Style::Evaluations).then_some(chances))
                    }
                };
                self.edges[edge].child = if has_dice { NONE } else { node };
            }
            if let Some(winners) = self.nodes[node as usize].proof {
                self.back_up_proof(node, winners);
                return Some(shares(winners));
            } else if chances.is_some() {
                return chances;
            }
        }
        None
    }

    /// The edge with the highest bound.
    #[inline(always)]
    fn select(&mut self, node: u32) -> usize {
        let (node, all) = (&self.nodes[node as usize], &self.statistics);
        let (edges, explore, mean) = (
            range(&node.edges),
            self.settings.explore * (node.visits + 1.0).sqrt(),
            (node.wins + 0.5) / (node.visits + 1.0),
        );
        self.scores.resize(edges.len(), 0.0);
        let (scores, trust, rave) = (&mut self.scores[..edges.len()], self.settings.trust, 1.0 / RAVE_VISITS);
        let (priors, guesses) =
            (&all.priors[edges.start..][..scores.len()], &all.guesses[edges.start..][..scores.len()]);
        let (visits, wins) = (&all.visits[edges.start..][..scores.len()], &all.wins[edges.start..][..scores.len()]);
        if self.style == Style::Rave {
            let (amaf_visits, amaf_wins) =
                (&all.amaf_visits[edges.start..][..scores.len()], &all.amaf_wins[edges.start..][..scores.len()]);
            for index in 0..scores.len() {
                // Gelly and Silver's weight, as the number of visits that the statistics are worth.
                let weight = 1.0 + amaf_visits[index] / (1.0 + amaf_visits[index] * rave);
                let amaf = (amaf_wins[index] + mean) / (amaf_visits[index] + 1.0);
                let value = (wins[index] + weight * amaf + trust * guesses[index]) / (visits[index] + weight + trust);
                scores[index] = value + explore * priors[index] / (1.0 + visits[index]);
            }
        } else {
            for index in 0..scores.len() {
                let value = (wins[index] + trust * guesses[index]) / (visits[index] + trust);
                scores[index] = value + explore * priors[index] / (1.0 + visits[index]);
            }
        }
        // Floats that are not negative sort as their bits do, and the others below them all.
        let top = scores.iter().map(|score| score.to_bits() as i32).max().unwrap_or(0);
        edges.start + scores.iter().position(|score| score.to_bits() as i32 == top).unwrap_or(0)
    }

    /// Adds a node, and gives the chances after its best move.
    #[inline(never)]
    fn expand(&mut self, lookahead: &mut Lookahead, state: &State, key: u64, rng: &mut Rng) -> (u32, Chances) {
        let (game, seat, first, all) = (lookahead.game, state.seat, self.edges.len(), &mut self.statistics);
        lookahead.list(state, &mut self.moves);
        let mut best = (f32::MIN, self.moves[0]);
        let last_work = lookahead.work() + MAX_WORK_PER_NODE;
        for &mv in &self.moves {
            let is_judged = !lookahead.is_late() && lookahead.work() < last_work;
            // The small noise breaks ties.
            let worth = if is_judged { lookahead.worth(state, mv, rng) } else { 0.0 } + fraction(rng) / 1024.0;
            let proof =
                (is_judged && game.turn(&lookahead.child) == Turn::Over).then_some(lookahead.child.outcome.winners);
            self.edges.push(Edge { mv, child: NONE, proof });
            all.priors.push(worth);
            all.guesses.push(if proof.is_some_and(|winners| !winners.contains(seat)) {
                LOST
            } else {
                quick_chance(worth)
            });
            all.cells.push(game.cell_taken(mv).unwrap_or(NO_CELL));
            if worth > best.0 {
                best = (worth, mv);
            }
        }
        let priors = &mut all.priors[first..];
        priors.iter_mut().for_each(|prior| *prior = quick_exp((*prior - best.0) / TEMPERATURE));
        let (total, even) = (priors.iter().sum::<f32>(), self.settings.even_share / priors.len() as f32);
        priors.iter_mut().for_each(|prior| *prior = (1.0 - self.settings.even_share) * *prior / total + even);
        for list in [&mut all.visits, &mut all.wins, &mut all.amaf_visits, &mut all.amaf_wins] {
            list.resize(self.edges.len(), 0.0);
        }
        let (edges, id) = (first as u32..self.edges.len() as u32, self.nodes.len() as u32);
        let proof = proof_of(&self.edges[first..], seat);
        self.nodes.push(Node { edges, visits: 0.0, wins: 0.0, seat: seat as u8, proof });
        self.by_key.insert(key, id);
        (id, lookahead.chances_after(state, best.1, rng))
    }

    /// The node at the end of the path is proved, and so perhaps are those above it, as far as any dice.
    #[cold]
    fn back_up_proof(&mut self, mut below: u32, mut winners: Seats) {
        for &(id, edge) in self.path.iter().rev() {
            let (node, edge) = (&mut self.nodes[id as usize], edge as usize);
            if self.edges[edge].child != below {
                return;
            }
            self.edges[edge].proof = Some(winners);
            if !winners.contains(node.seat.into()) {
                self.statistics.guesses[edge] = LOST;
            }
            node.proof = proof_of(&self.edges[range(&node.edges)], node.seat.into());
            let Some(proof) = node.proof else { return };
            (winners, below) = (proof, id);
        }
    }
}

fn range(edges: &Range<u32>) -> Range<usize> {
    edges.start as usize..edges.end as usize
}

/// A node is proved once a move wins, or once all its moves are proved.
fn proof_of(edges: &[Edge], seat: Seat) -> Option<Seats> {
    if edges.iter().any(|edge| edge.proof == Some(Seats::only(seat))) {
        return Some(Seats::only(seat));
    }
    let proofs: Option<Vec<_>> = edges.iter().map(|edge| edge.proof).collect();
    proofs?.into_iter().max_by(|&one, &other| shares(one)[seat].total_cmp(&shares(other)[seat]))
}

/// Near to `exp(x)`, for `x` of at most 0, with only arithmetic.
#[inline(always)]
fn quick_exp(x: f32) -> f32 {
    let small = 1.0 / (1.0 - x.max(-60.0) / 16.0 + x.max(-60.0) * x.max(-60.0) / 512.0);
    (0..4).fold(small, |power, _| power * power)
}

#[inline(always)]
fn quick_chance(log_odds: f32) -> f32 {
    let odds = quick_exp(-log_odds.abs());
    (if log_odds < 0.0 { odds } else { 1.0 }) / (1.0 + odds)
}
