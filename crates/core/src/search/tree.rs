//! The tree of plain UCT, with one random playout for each simulation.
//!
//! Each simulation samples a state from the bot's view and replays the path, or starts from a state that is [`Kept`]. A
//! node's moves are listed on its second visit, since most nodes never get one. They are kept as *leaves*,
//! of a few bytes each, until all have been tried, and only then are expanded into consecutive nodes.
//!
//! Where chance or a secret lets one move lead to positions that the next mover can tell apart,
//! the node *forks*, and each such view gets a subtree of its own. So no subtree is ever tuned to a
//! roll that has not happened yet.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::Search;
use super::bounds::{Bounds, reserve_large};
use super::kept::Kept;
use super::playout::{playout_until, reward, settle};
use crate::game::{MAX_SEATS, Random, Rng, Seat, Seats, Turn};

type NodeId = usize;

struct Node<M> {
    /// The move that leads here; the root and the branches of a fork have none.
    mv: Option<M>,
    visits: u32,
    /// The sum of rewards to the seat that made the move.
    reward: i32,
    /// Where its children start, among the leaves or the nodes.
    first_child: u32,
    children: u32,
    /// The leaves that have been tried come first, and there are this many.
    tried: u32,
    /// The child to visit next, or 0 while they are leaves.
    next: u32,
}

impl<M> Node<M> {
    fn new(mv: Option<M>, visits: u32, reward: i32) -> Self {
        Self { mv, visits, reward, first_child: 0, children: 0, tried: 0, next: 0 }
    }

    fn tried_children(&self) -> std::ops::Range<usize> {
        self.first_child as usize..(self.first_child + self.tried) as usize
    }
}

pub(super) struct Tree<G: Search> {
    nodes: Vec<Node<G::Move>>,
    /// Each move, with the reward of its one playout.
    leaves: Vec<(G::Move, i8)>,
    root: NodeId,
    forks: FxHashMap<(NodeId, u64), NodeId>,
    /// A full tree stops growing and goes on sampling.
    max_bytes: usize,
    bounds: Bounds,
    /// At the root, and at expanded nodes that no chance lies before.
    kept: Kept<G::State>,
    /// How many playouts each seat has won, and in the last entry how many had no sole winner.
    pub(super) wins: [u32; MAX_SEATS + 1],
    /// The nodes of this simulation, and the seat that chose each.
    path: Vec<(u32, u32)>,
    moves: Vec<G::Move>,
}

impl<G: Search> Tree<G> {
    pub(super) fn new(explore: f32) -> Self {
        let (nodes, leaves, forks, wins, path, moves) = Default::default();
        let (bounds, kept) = (Bounds::new(explore), Kept::new());
        Self { nodes, leaves, root: 0, forks, max_bytes: 0, bounds, kept, wins, path, moves }
    }

    /// Empties the tree but keeps its allocations. It may now grow to `bytes`.
    pub(super) fn restart(&mut self, bytes: usize) {
        self.max_bytes = bytes.min(i32::MAX as usize);
        self.nodes.clear();
        self.leaves.clear();
        self.forks.clear();
        self.kept = Kept::new();
        self.wins.fill(0);
        self.root = self.add_node();
    }

    /// The moves that have been tried at the root, with their visits and rewards.
    pub(super) fn tried_moves(&self) -> Vec<(G::Move, u64, i64)> {
        let root = &self.nodes[self.root];
        let grown = |child: &Node<G::Move>| Some((child.mv?, child.visits.into(), child.reward.into()));
        match root.next {
            0 => self.leaves[root.tried_children()].iter().map(|&(mv, reward)| (mv, 1, reward.into())).collect(),
            _ => self.nodes[root.tried_children()].iter().filter_map(grown).collect(),
        }
    }

    /// Makes the subtree below `mv` the whole tree.
    pub(super) fn advance(&mut self, mv: G::Move) {
        let root = &self.nodes[self.root];
        match root.tried_children().filter(|_| root.next > 0).find(|&child| self.nodes[child].mv == Some(mv)) {
            Some(child) => self.root = child,
            None => self.restart(self.max_bytes),
        }
    }

    /// Runs one simulation from `view`, which the root stands for.
    #[inline(always)]
    pub(super) fn simulate(&mut self, game: &G, view: &G::View, rng: &mut Rng, is_late: impl Fn() -> bool) {
        let (mut state, start, depth) = self.start(game, view, rng);
        let (depth, leaf) = self.descend(game, &mut state, (start, depth), rng);
        playout_until(game, &mut state, rng, is_late);
        // A playout that was cut short says nothing about who is winning.
        let winners = (game.turn(&state) == Turn::Over).then(|| game.winners(&state));
        if game.bytes_to_keep(&state).is_some() {
            self.kept.recycle(state);
        }
        let reward_to = |seat| winners.map_or(0, |winners| reward(winners, seat));
        self.wins[winners.and_then(Seats::sole).unwrap_or(MAX_SEATS)] += 1;
        if let Some((leaf, mover)) = leaf {
            self.leaves[leaf].1 = reward_to(mover) as i8;
            let parent = self.path[depth - 1].0 as NodeId;
            if self.nodes[parent].tried == self.nodes[parent].children {
                self.expand(parent);
            }
        }
        let (nodes, path, mut bounds) = (&mut self.nodes[..], &self.path[..depth], self.bounds.lists());
        for &(id, mover) in path {
            let node = &mut nodes[id as NodeId];
            node.visits += 1;
            node.reward += reward_to(mover as Seat);
            bounds.update(id as NodeId, node.reward, node.visits);
        }
        // Choosing now, and not on the way down, lets the processor work on every level at once.
        for &(id, _) in path {
            let node = &mut nodes[id as NodeId];
            if node.next > 0 {
                node.next = node.first_child + bounds.highest(node.tried_children(), node.visits) as u32;
            }
        }
    }

    /// Walks down for as long as states are kept. Gives the state there, its node, and the path's length.
    #[inline(always)]
    fn start(&mut self, game: &G, view: &G::View, rng: &mut Rng) -> (G::State, NodeId, usize) {
        let (mut id, mut depth) = (self.root, 0);
        let seat_at = |tree: &Self, id| tree.kept.at(id).and_then(|state| game.turn(state).seat());
        if let Some(mut seat) = seat_at(self, id) {
            self.add_to_path(&mut depth, id, seat);
            while let child @ 1.. = self.nodes[id].next as NodeId
                && let Some(next) = seat_at(self, child)
            {
                self.add_to_path(&mut depth, child, seat);
                (id, seat) = (child, next);
            }
            if let Some(state) = self.kept.copy_of(id) {
                return (state, id, depth);
            }
        }
        let state = game.sample(view, rng);
        if let Turn::Seat(seat) = game.turn(&state) {
            self.kept.keep(game, id, &state);
            self.add_to_path(&mut depth, id, seat);
        }
        (state, id, depth)
    }

    /// Walks on, applying each move to `state`. Gives the path's length, and any leaf that it tried with its mover.
    #[inline(always)]
    fn descend(
        &mut self,
        game: &G,
        state: &mut G::State,
        (mut id, mut depth): (NodeId, usize),
        rng: &mut Rng,
    ) -> (usize, Option<(usize, Seat)>) {
        let Turn::Seat(mut seat) = game.turn(state) else { return (0, None) };
        let mut may_keep = game.bytes_to_keep(state).is_some();
        while self.nodes[id].next > 0 {
            id = self.nodes[id].next as NodeId;
            self.add_to_path(&mut depth, id, seat);
            let Some(mv) = self.nodes[id].mv else { return (depth, None) };
            game.apply(state, mv);
            let forks = game.has_secrets() || game.turn(state) == Turn::Chance;
            let Turn::Seat(next) = settle(game, state, rng) else { return (depth, None) };
            seat = next;
            may_keep = may_keep && !forks && self.nodes[id].next > 0 && !self.is_full();
            if may_keep {
                self.kept.keep(game, id, state);
            } else if forks {
                let Some(branch) = self.branch(id, &game.view(state, Some(seat))) else { return (depth, None) };
                id = branch;
                self.add_to_path(&mut depth, id, seat);
                if self.nodes[id].visits == 0 {
                    return (depth, None);
                }
            }
        }
        // The copy lets a small state stay in registers.
        if self.nodes[id].children == 0 && !self.list_leaves(id, game, &state.clone()) {
            return (depth, None);
        }
        let node = &mut self.nodes[id];
        let leaf = node.tried_children().end;
        let chosen = leaf + rng.below((node.children - node.tried) as usize);
        node.tried += 1;
        let mv = self.leaves[chosen].0;
        (self.leaves[chosen].0, self.leaves[leaf].0) = (self.leaves[leaf].0, mv);
        game.apply(state, mv);
        (depth, Some((leaf, seat)))
    }

    #[inline(always)]
    fn add_to_path(&mut self, depth: &mut usize, id: NodeId, mover: Seat) {
        let step = (id as u32, mover as u32);
        match self.path.get_mut(*depth) {
            Some(old) => *old = step,
            None => self.path.push(step),
        }
        *depth += 1;
    }

    fn add_node(&mut self) -> NodeId {
        self.nodes.push(Node::new(None, 0, 0));
        self.bounds.resize(self.nodes.len());
        self.nodes.len() - 1
    }

    fn is_full(&self) -> bool {
        let node_bytes = size_of::<Node<G::Move>>() + Bounds::BYTES_PER_NODE;
        (self.nodes.len() + self.forks.len()) * node_bytes + size_of_val(&*self.leaves) + self.kept.bytes
            >= self.max_bytes
    }

    /// Lists a node's moves, if there is room.
    #[inline(never)]
    fn list_leaves(&mut self, id: NodeId, game: &G, state: &G::State) -> bool {
        if self.is_full() && id != self.root {
            return false;
        }
        reserve_large(&mut self.leaves);
        self.moves.clear();
        game.moves(state, &mut self.moves);
        (self.nodes[id].first_child, self.nodes[id].children) = (self.leaves.len() as u32, self.moves.len() as u32);
        self.leaves.extend(self.moves.iter().map(|&mv| (mv, 0)));
        !self.moves.is_empty()
    }

    /// Makes nodes of leaves that have all been tried. Without room for that, they are tried again.
    #[inline(never)]
    fn expand(&mut self, id: NodeId) {
        if self.is_full() && id != self.root {
            return self.nodes[id].tried = 0;
        }
        reserve_large(&mut self.nodes);
        let (leaves, first) = (&self.leaves[self.nodes[id].tried_children()], self.nodes.len());
        self.nodes.extend(leaves.iter().map(|&(mv, reward)| Node::new(Some(mv), 1, reward.into())));
        self.bounds.resize(self.nodes.len());
        let mut bounds = self.bounds.lists();
        (first..).zip(leaves).for_each(|(child, &(_, reward))| bounds.update(child, reward.into(), 1));
        (self.nodes[id].first_child, self.nodes[id].next) = (first as u32, first as u32);
    }

    fn branch(&mut self, id: NodeId, view: &G::View) -> Option<NodeId> {
        let mut hasher = DefaultHasher::new();
        view.hash(&mut hasher);
        let key = (id, hasher.finish());
        if !self.forks.contains_key(&key) && !self.is_full() {
            let branch = self.add_node();
            self.forks.insert(key, branch);
        }
        self.forks.get(&key).copied()
    }
}
