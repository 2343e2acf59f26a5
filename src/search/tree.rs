//! The tree of plain UCT, with one random playout a leaf.
//!
//! Nodes hold no state: each simulation samples one from the bot's view and replays the path. A
//! node's children lie side by side, and are listed on its second visit, since most leaves never
//! get one. Where chance or a secret lets one move lead to positions that the next mover can tell
//! apart, the node *forks*, and each such view gets a subtree of its own. So no subtree is ever
//! tuned to a roll that has not happened yet.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::Search;
use super::playout::{playout, reward, settle};
use crate::game::{Random, Rng, Seat, Turn};

/// A tree that outgrows the first size is given the second at once, which costs nothing until it is used. glibc maps
/// so large a block apart and gives it back when it is freed, whereas smaller ones would leave holes in a server's heap.
const SMALL_BYTES: usize = 1 << 20;
const LARGE_BYTES: usize = 33 << 20;

type NodeId = usize;

struct Node<M> {
    /// The move that leads here; the root and the branches of a fork have none.
    mv: Option<M>,
    visits: u32,
    /// The sum of rewards to the seat that made the move.
    reward: i32,
    first_child: u32,
    children: u32,
    /// The children that have been visited come first, and there are this many.
    tried: u32,
}

impl<M> Node<M> {
    fn new(mv: Option<M>) -> Self {
        Self { mv, visits: 0, reward: 0, first_child: 0, children: 0, tried: 0 }
    }

    fn tried_children(&self) -> std::ops::Range<NodeId> {
        self.first_child as NodeId..(self.first_child + self.tried) as NodeId
    }
}

pub(super) struct Tree<G: Search> {
    nodes: Vec<Node<G::Move>>,
    root: NodeId,
    forks: FxHashMap<(NodeId, u64), NodeId>,
    /// A full tree stops growing and goes on sampling.
    most_nodes: usize,
    explore: f32,
    path: Vec<(NodeId, Seat)>,
    moves: Vec<G::Move>,
}

impl<G: Search> Tree<G> {
    pub(super) fn new(explore: f32) -> Self {
        let nodes = vec![Node::new(None)];
        let forks = FxHashMap::default();
        Self { nodes, root: 0, forks, most_nodes: usize::MAX, explore, path: Vec::new(), moves: Vec::new() }
    }

    pub(super) fn keep_within(&mut self, bytes: usize) {
        self.most_nodes = (bytes / size_of::<Node<G::Move>>()).min(i32::MAX as usize);
    }

    /// Forgets everything but keeps the memory.
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.forks.clear();
        self.root = self.add(None);
    }

    /// The most visited move at the root.
    pub(super) fn best_move(&self) -> Option<G::Move> {
        let tried = &self.nodes[self.nodes[self.root].tried_children()];
        tried.iter().max_by_key(|child| (child.visits, child.reward))?.mv
    }

    /// Makes the subtree below `mv` the whole tree.
    pub(super) fn advance(&mut self, mv: G::Move) {
        match self.nodes[self.root].tried_children().find(|&child| self.nodes[child].mv == Some(mv)) {
            Some(child) => self.root = child,
            None => self.clear(),
        }
    }

    /// Runs one simulation from `state`, which the root stands for.
    pub(super) fn simulate(&mut self, game: &G, mut state: G::State, rng: &mut Rng) {
        self.descend(game, &mut state, rng);
        playout(game, &mut state, rng);
        // A playout that reached the move cap says nothing about who is winning.
        let winners = (game.turn(&state) == Turn::Over).then(|| game.winners(&state));
        for &(id, mover) in &self.path {
            self.nodes[id].visits += 1;
            self.nodes[id].reward += winners.map_or(0, |winners| reward(winners, mover));
        }
    }

    /// Walks down to a new leaf, noting the path and bringing `state` along.
    fn descend(&mut self, game: &G, state: &mut G::State, rng: &mut Rng) {
        self.path.clear();
        let Turn::Seat(mut seat) = game.turn(state) else { return };
        let mut id = self.root;
        self.path.push((id, seat));
        while self.nodes[id].children > 0 || self.expand(id, game, state) {
            id = self.select(id, rng);
            self.path.push((id, seat));
            let Some(mv) = self.nodes[id].mv else { return };
            game.apply(state, mv);
            if self.nodes[id].visits == 0 {
                return;
            }
            let forks = game.has_secrets() || game.turn(state) == Turn::Chance;
            let Turn::Seat(next) = settle(game, state, rng) else { return };
            seat = next;
            if forks {
                let Some(branch) = self.branch(id, &game.view(state, Some(seat))) else { return };
                id = branch;
                self.path.push((id, seat));
                if self.nodes[id].visits == 0 {
                    return;
                }
            }
        }
    }

    fn add(&mut self, mv: Option<G::Move>) -> NodeId {
        self.nodes.push(Node::new(mv));
        self.nodes.len() - 1
    }

    fn is_full(&self) -> bool {
        self.nodes.len() + self.forks.len() >= self.most_nodes
    }

    /// Lists a node's children, if there is room.
    fn expand(&mut self, id: NodeId, game: &G, state: &G::State) -> bool {
        if self.is_full() && id != self.root {
            return false;
        }
        let node_bytes = size_of::<Node<G::Move>>();
        if (SMALL_BYTES..LARGE_BYTES).contains(&(self.nodes.capacity() * node_bytes)) {
            self.nodes.reserve(LARGE_BYTES / node_bytes);
        }
        self.moves.clear();
        game.moves(state, &mut self.moves);
        self.nodes[id].first_child = self.nodes.len() as u32;
        self.nodes[id].children = self.moves.len() as u32;
        self.nodes.extend(self.moves.iter().map(|&mv| Node::new(Some(mv))));
        !self.moves.is_empty()
    }

    fn branch(&mut self, id: NodeId, view: &G::View) -> Option<NodeId> {
        let mut hasher = DefaultHasher::new();
        view.hash(&mut hasher);
        let key = (id, hasher.finish());
        if !self.forks.contains_key(&key) && !self.is_full() {
            let branch = self.add(None);
            self.forks.insert(key, branch);
        }
        self.forks.get(&key).copied()
    }

    /// An untried child at random, or else the one with the highest upper confidence bound.
    fn select(&mut self, id: NodeId, rng: &mut Rng) -> NodeId {
        let node = &mut self.nodes[id];
        let tried = node.tried_children();
        if node.tried < node.children {
            let chosen = tried.end + rng.below((node.children - node.tried) as usize);
            node.tried += 1;
            self.nodes.swap(tried.end, chosen);
            return tried.end;
        }
        let curiosity = self.explore * (node.visits as f32).ln().sqrt();
        let mut best = (f32::NEG_INFINITY, tried.start);
        for (id, child) in tried.clone().zip(&self.nodes[tried]) {
            let visits = child.visits as f32;
            let bound = (child.reward as f32 + curiosity * visits.sqrt()) / visits;
            if bound > best.0 {
                best = (bound, id);
            }
        }
        best.1
    }
}
