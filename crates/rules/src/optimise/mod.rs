//! From a game's procedures to a plan for its machine code: blocks of steps, whose values are nodes of a [`Graph`].
//!
//! One routine lists the legal moves. The other is the whole order of play, from any stage: it makes moves, looks at the
//! endings, and picks random moves until it has made as many as it was asked to. Both do just what `play` does with
//! the interpreter.

mod bag;
mod choices;
mod endings;
pub(crate) mod frame;
mod listing;
mod offsets;
mod outcome;
mod picking;
mod shortcuts;
mod translate;
mod turns;
mod world;

use crate::graph::{Domain, Graph, Level, Node, Place};
use crate::interpreter::Choices;
use crate::limits::MAX_PLAYERS;
use crate::rules::Rules;

pub(crate) enum Step {
    /// Works these out here, so that the branches that follow share them.
    Evaluate(Vec<Node>),
    /// An input still stands for what its place held when the block began.
    Write(Vec<(Place, Node)>),
    If {
        condition: Node,
        is_rare: bool,
        then: Vec<Self>,
    },
    Each {
        level: Level,
        over: Domain,
        body: Vec<Self>,
    },
    /// Adds a hash to the history.
    Remember(Node),
    /// Lists a set's cells in its bag.
    FillBag(Node),
    /// Takes one from a set's bag, and puts the last in its place.
    Draw {
        bag: Node,
        rank: Node,
        last: Node,
        into: Place,
    },
    /// Adds a move to the list: its kind, and its parts.
    List(u8, [Node; size_of::<Choices>() / 2]),
    Jump(usize),
    /// Jumps to the block that has this index among these.
    Switch(Node, Vec<usize>),
    Return,
}

/// Each block ends in a jump or a return. The first is where it starts.
pub(crate) type Routine = Vec<Vec<Step>>;

pub(crate) struct Plan<'a> {
    pub(crate) graph: Graph<'a>,
    pub(crate) list: Routine,
    pub(crate) play: Routine,
    pub(crate) ranking: Ranking,
}

/// How the order in which random moves are ranked differs from that of the list. The interpreter follows it too.
#[derive(Default, Clone)]
pub(crate) struct Ranking {
    /// For each seat, a bit for each kind of move that is counted with one set for each distance that it can go.
    pub(crate) by_offset: [u64; MAX_PLAYERS],
    /// The kind that is drawn from a bag.
    pub(crate) from_bag: Option<u8>,
}

impl<'a> Plan<'a> {
    /// `None` if the rules need more of the [`Graph`]'s work than this.
    pub(crate) fn new(rules: &'a Rules, work: usize) -> Option<Self> {
        let mut graph = Graph::new(&rules.layout, work);
        let world = world::World::new(&mut graph, rules);
        let list = listing::routine(&mut graph, rules, &world);
        let (play, ranking) = turns::routine(&mut graph, rules, world);

        (!graph.is_too_large()).then_some(Self { graph, list, play, ranking })
    }
}

impl Step {
    fn when(condition: Node, then: Vec<Self>) -> Self {
        Self::If { condition, is_rare: false, then }
    }

    fn rarely(condition: Node, then: Vec<Self>) -> Self {
        Self::If { condition, is_rare: true, then }
    }
}
