//! Expressions on sets and numbers, as one graph in which equal expressions are one node.
//!
//! Every node is a pure function of its arguments, and has a value for all of them. So it can be worked out early,
//! late or not at all, and a rule about it holds wherever it stands. Nodes are simplified as they are made.

mod facts;
mod floods;
mod loops;
mod numbers;
mod sets;
mod subsets;
mod tables;
mod values;

use quadrille_core::grid::Cell;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::layout::{Cells, Layout};
use crate::program::Arithmetic;
pub(crate) use facts::Facts;
pub(crate) use loops::{Domain, Level, Loop};
pub(crate) use tables::TableId;

pub(crate) const EMPTY: Node = Node(0);
pub(crate) const FALSE: Node = Node(1);
pub(crate) const TRUE: Node = Node(2);
/// The work of making a node, where looking at one is 1.
const WORK_OF_A_NODE: usize = 300;
/// How many simplifications may be under way at once, each for a node that the one before makes.
const MAX_SIMPLIFYING: usize = 12;

/// A node's arguments always come before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Node(u32);

/// Where compiled code keeps a set or a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Place {
    /// The word at which a field of the position starts.
    Field(usize),
    /// A word that is shared with the caller.
    Frame(usize),
    /// It lasts for one call.
    Local(usize),
}

/// A cell is here a number, its index in reading order. The arguments are in brackets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    /// Its facts give its value.
    Constant,
    /// What a place held when the block of code began.
    Input(Place),
    /// A loop's member is its slot 0, and what it carries comes next.
    Variable {
        level: Level,
        slot: u32,
        is_cells: bool,
    },
    /// (number, domain) The number itself, which is known to be in the domain.
    Member,
    /// (index)
    Lookup(TableId),
    /// (condition, one, other)
    Select,

    Union,
    Intersection,
    Difference,
    /// (cells) Moves each so many bits up, with no regard for the board's edges.
    Shift(i32),
    /// (cells) Those that start a run of `length` members, each `by` bits above the last.
    Run {
        by: i32,
        length: u32,
    },
    /// (seeds, within, and for each step the cells that it may start from and how far it shifts them)
    Flood,
    /// (cells) Every bit up to the first member, and that too.
    ThroughFirst,

    Count,
    Any,
    /// (cells) The bits below the first member, which is that cell.
    TrailingZeros,
    /// (cells) The bits above the last member.
    LeadingZeros,
    /// (cells, rank) The member that has so many before it.
    Nth,
    /// (cells) Lays the set's words over each other, and says whether that one word has such a run, going round.
    HasFoldedRun {
        by: i32,
        length: u32,
    },
    Arithmetic(Arithmetic),
    WrappingAdd,
    /// (a generator's state, bound) What [`Wyrand`](crate::play::Wyrand) draws on reaching that state.
    RandomBelow,
    /// (hash, a set or a number)
    Mix,
    /// (hash, bits, a number that changes when the history does)
    Remembered,

    /// Its arguments are those of a [`Loop`].
    Loop(Level),
    /// (loop) One of the values that it carries, after the last round.
    Carried(u32),
    /// (domain, member, weight) The sum of the members' weights. It notes where each one's share starts.
    Tally(Level),
    /// (tally, rank) The member whose share has that rank, and above its 16 bits the rank within that share.
    Locate,
}

struct Entry {
    op: Op,
    arguments: Box<[Node]>,
    facts: Facts,
    /// A bit for the level of each loop whose variables it depends on.
    free: u128,
}

pub(crate) struct Graph<'a> {
    pub(crate) layout: &'a Layout,
    /// The machine words in a set.
    pub(crate) words: usize,
    /// Every bit of those words.
    all: Cells,
    entries: Vec<Entry>,
    made: FxHashMap<(Op, Box<[Node]>), Node>,
    constants: FxHashMap<(Cells, bool), Node>,
    inputs: FxHashMap<Place, Node>,
    tables: tables::Tables,
    /// Inputs that are part of another, each with a family whose members have no cell in common.
    parts: FxHashMap<Node, (Node, Option<u8>)>,
    /// For each `Select`, the first of those that can share its branch; and for each condition, the latest such first.
    branches: FxHashMap<Node, Node>,
    open_branches: FxHashMap<Node, Node>,
    simplifying: usize,
    /// It bounds both time and memory, and is counted the same on every machine.
    work_left: std::cell::Cell<usize>,
}

impl<'a> Graph<'a> {
    pub(crate) fn new(layout: &'a Layout, work: usize) -> Self {
        let words = layout.board.cell_count().div_ceil(64);
        let mut graph = Self {
            layout,
            words,
            all: (0..64 * words as Cell).collect(),
            entries: Vec::new(),
            made: FxHashMap::default(),
            constants: FxHashMap::default(),
            inputs: FxHashMap::default(),
            tables: tables::Tables::default(),
            parts: FxHashMap::default(),
            branches: FxHashMap::default(),
            open_branches: FxHashMap::default(),
            simplifying: 0,
            work_left: work.into(),
        };
        assert_eq!([graph.cells(Cells::EMPTY), graph.number(0), graph.number(1)], [EMPTY, FALSE, TRUE]);
        graph
    }

    /// Once it is, new nodes are mere stand-ins, and the graph must be thrown away.
    pub(crate) fn is_too_large(&self) -> bool {
        self.work_left.get() == 0
    }

    pub(crate) fn give_up(&self) {
        self.work_left.set(0);
    }

    fn spend(&self, work: usize) {
        self.work_left.update(|left| left.saturating_sub(work));
    }

    pub(crate) fn op(&self, node: Node) -> Op {
        self.entry(node).op
    }

    pub(crate) fn arguments(&self, node: Node) -> &[Node] {
        &self.entry(node).arguments
    }

    /// Its operation and its arguments, to match against.
    pub(crate) fn view(&self, node: Node) -> (Op, &[Node]) {
        (self.op(node), self.arguments(node))
    }

    pub(crate) fn cells(&mut self, cells: Cells) -> Node {
        self.constant(cells, true)
    }

    pub(crate) fn number(&mut self, number: i64) -> Node {
        self.constant(values::of_number(number), false)
    }

    /// The facts are those that were given first.
    pub(crate) fn input(&mut self, place: Place, facts: Facts) -> Node {
        self.input_at(place).unwrap_or_else(|| {
            let node = self.push(Op::Input(place), &[], facts);
            self.inputs.insert(place, node);
            node
        })
    }

    pub(crate) fn input_at(&self, place: Place) -> Option<Node> {
        self.inputs.get(&place).copied()
    }

    /// The simplest node that is known to have this value.
    pub(crate) fn make(&mut self, op: Op, arguments: &[Node]) -> Node {
        let mut key = (op, Box::<[Node]>::from(arguments));
        if op.commutes() {
            key.1.sort_unstable();
        }
        if let Some(&node) = self.made.get(&key) {
            return node;
        }
        let facts = self.facts_of(op, &key.1);
        if self.is_too_large() {
            return if facts.is_cells() { EMPTY } else { FALSE };
        }
        let node = (self.settled(op, facts))
            .or_else(|| self.tabulated(op, &key.1, facts.is_cells()))
            .or_else(|| self.simplified(op, &key.1))
            .unwrap_or_else(|| self.push(op, &key.1, facts));
        self.made.insert(key, node);
        node
    }

    /// Of the `Select`s on one condition, those with the same answer here can be worked out under one branch.
    pub(crate) fn branch_of(&self, select: Node) -> Node {
        self.branches[&select]
    }

    /// The nodes that can be reached from `roots` by way of `next`, in order.
    pub(crate) fn reachable(&self, roots: &[Node], mut next: impl FnMut(Node) -> Vec<Node>) -> Vec<Node> {
        let (mut seen, mut waiting) = (FxHashSet::default(), roots.to_vec());
        while let Some(node) = waiting.pop() {
            self.spend(2);
            if seen.insert(node) {
                waiting.extend(next(node));
            }
        }
        let mut nodes = Vec::from_iter(seen);
        nodes.sort_unstable();
        nodes
    }

    /// A node, and all that it is made from.
    pub(crate) fn parts_of(&self, node: Node) -> Vec<Node> {
        self.reachable(&[node], |node| self.arguments(node).to_vec())
    }

    /// Those that must be read to work these out.
    pub(crate) fn inputs_of(&self, roots: &[Node]) -> Vec<Node> {
        let read = |node| if self.op(node) == Op::Member { self.operands(node) } else { self.arguments(node).to_vec() };
        self.reachable(roots, read).into_iter().filter(|&node| matches!(self.op(node), Op::Input(_))).collect()
    }

    /// The same expression with some nodes replaced, which are outside any loop. `replaced` learns every result.
    pub(crate) fn substitute(&mut self, root: Node, replaced: &mut FxHashMap<Node, Node>) -> Node {
        self.rebuilt(root, replaced, |_, _| true)
    }

    fn rebuilt(
        &mut self,
        root: Node,
        replaced: &mut FxHashMap<Node, Node>,
        may_change: impl Fn(&Self, Node) -> bool,
    ) -> Node {
        let is_open = |graph: &Self, replaced: &FxHashMap<_, _>, node| {
            !replaced.contains_key(&node) && !graph.arguments(node).is_empty() && may_change(graph, node)
        };
        let inner = |node| if is_open(self, replaced, node) { self.arguments(node).to_vec() } else { Vec::new() };
        for node in self.reachable(&[root], inner) {
            if is_open(self, replaced, node) {
                let arguments: Vec<_> =
                    self.arguments(node).iter().map(|old| *replaced.get(old).unwrap_or(old)).collect();
                let new = if arguments == self.arguments(node) { node } else { self.make(self.op(node), &arguments) };
                replaced.insert(node, new);
            }
        }
        *replaced.get(&root).unwrap_or(&root)
    }

    fn entry(&self, node: Node) -> &Entry {
        self.spend(1);
        &self.entries[node.0 as usize]
    }

    fn constant(&mut self, value: Cells, is_cells: bool) -> Node {
        self.constants.get(&(value, is_cells)).copied().unwrap_or_else(|| {
            let node = self.push(Op::Constant, &[], Facts::exactly(value, is_cells));
            self.constants.insert((value, is_cells), node);
            node
        })
    }

    /// The constant that the facts leave.
    fn settled(&mut self, op: Op, facts: Facts) -> Option<Node> {
        match facts {
            _ if matches!(op, Op::Loop(_) | Op::Tally(_)) => None,
            Facts::Cells { most: 0, .. } => Some(EMPTY),
            Facts::Number(low, high) if low == high => Some(self.number(low)),
            _ => None,
        }
    }

    fn simplified(&mut self, op: Op, arguments: &[Node]) -> Option<Node> {
        if self.simplifying == MAX_SIMPLIFYING {
            return None;
        }
        self.simplifying += 1;
        let simpler = match (op, arguments) {
            (Op::Union, &[a, b]) => self.simpler_union(a, b).or_else(|| self.simpler_union(b, a)),
            (Op::Intersection, &[a, b]) => self.simpler_intersection(a, b).or_else(|| self.simpler_intersection(b, a)),
            (Op::Difference, &[a, b]) => self.simpler_difference(a, b),
            (Op::Shift(by), &[cells]) => self.simpler_shift(cells, by),
            (Op::Flood, _) => self.simpler_flood(arguments),
            (Op::Any, &[cells]) => self.simpler_any(cells),
            (Op::Select, &[condition, one, other]) => self.simpler_select(condition, one, other),
            (Op::Arithmetic(how), &[a, b]) => self.simpler_arithmetic(how, a, b),
            (Op::Member, &[number, ..]) if self.op(number) == Op::Constant => Some(number),
            (Op::Carried(index), &[each]) => self.simpler_carried(each, index as usize),
            _ => None,
        };
        self.simplifying -= 1;
        simpler
    }

    /// For a simplification whose result has the node itself in it.
    fn as_written(&mut self, op: Op, arguments: &[Node]) -> Node {
        self.push(op, arguments, self.facts_of(op, arguments))
    }

    fn push(&mut self, op: Op, arguments: &[Node], facts: Facts) -> Node {
        let (node, free) = (Node(self.entries.len() as u32), self.free_levels(op, arguments));
        self.spend(WORK_OF_A_NODE);
        self.entries.push(Entry { op, arguments: arguments.into(), facts, free });
        if let (Op::Select, &[condition, one, other]) = (op, arguments) {
            // What is older than a branch cannot depend on it.
            let first = self.open_branches.entry(condition).or_insert(node);
            *first = if one.max(other) < *first { *first } else { node };
            self.branches.insert(node, *first);
        }
        node
    }
}

impl Op {
    fn commutes(self) -> bool {
        use Arithmetic::{Add, And, Equal, Max, Min, Multiply, Or};
        matches!(
            self,
            Self::Union | Self::Intersection | Self::Arithmetic(Add | Multiply | Min | Max | Equal | And | Or)
        )
    }
}
