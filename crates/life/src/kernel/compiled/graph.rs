//! A netlist, unrolled over several rows of vectors. Equal values are one node, so the rows share what they can.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::synthesis::{Netlist, Op};

pub(super) type Id = usize;
pub(super) type Inputs = ArrayVec<Id, 3>;

/// A routine's parameters, which are all addresses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Base {
    From,
    To,
    Spills,
    /// Two lists of lanes, which rotate a vector's rows up and down.
    Rotations,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Load(Base, usize),
    Gate(Op, Id, Id),
    /// Any function of three values, as its truth table.
    Ternary(u8, [Id; 3]),
    /// By one bit in each lane, upwards if true.
    Shift(bool, Id),
    /// The lanes to take, and the value.
    Permute(Id, Id),
}

impl Node {
    pub(super) fn inputs(self) -> Inputs {
        match self {
            Self::Load(..) => Inputs::new(),
            Self::Gate(_, one, other) | Self::Permute(one, other) => Inputs::from_iter([one, other]),
            Self::Ternary(_, inputs) => inputs.into(),
            Self::Shift(_, input) => Inputs::from_iter([input]),
        }
    }
}

/// In order, if they fit.
fn union(one: &Inputs, other: &Inputs) -> Option<Inputs> {
    let mut all = one.clone();
    other.iter().filter(|input| !one.contains(input)).try_for_each(|&input| all.try_push(input)).ok()?;
    all.sort_unstable();
    Some(all)
}

#[derive(Default)]
pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    ids: FxHashMap<Node, Id>,
    /// Each result, and where it goes.
    pub(super) stores: Vec<(Id, usize)>,
}

impl Graph {
    /// For `rows` rows of a grid, which are `pitch` bytes apart. Both addresses are of the word before the row above.
    pub(super) fn of_grid(netlist: &Netlist, is_symmetric: bool, rows: usize, pitch: usize) -> Self {
        let mut graph = Self::default();
        let cells: Vec<_> = (0..rows + 2)
            .map(|row| [0, 8, 16].map(|column| graph.add(Node::Load(Base::From, row * pitch + column))))
            .collect();
        graph.unroll(netlist, is_symmetric, &cells, |row| (row + 1) * pitch + 8);
        graph
    }

    /// For the four vectors of a window.
    pub(super) fn of_window(netlist: &Netlist, is_symmetric: bool) -> Self {
        let mut graph = Self::default();
        let own = [0, 32, 64, 96].map(|offset| {
            let middle = graph.add(Node::Load(Base::From, offset));
            [graph.add(Node::Shift(true, middle)), middle, graph.add(Node::Shift(false, middle))]
        });
        let [above, below] = [(0, own[3]), (32, own[0])].map(|(offset, cells)| {
            let lanes = graph.add(Node::Load(Base::Rotations, offset));
            cells.map(|cell| graph.add(Node::Permute(lanes, cell)))
        });
        graph.unroll(netlist, is_symmetric, &[&[above], &own[..], &[below]].concat(), |row| 32 * row);
        graph
    }

    /// If the rule is the same upside down, every other row is computed so, and shares a pair of rows with the last.
    fn unroll(&mut self, netlist: &Netlist, is_symmetric: bool, cells: &[[Id; 3]], offset: impl Fn(usize) -> usize) {
        for (row, three) in cells.windows(3).enumerate() {
            let mut wires =
                if is_symmetric && row % 2 == 1 { [three[2], three[1], three[0]].concat() } else { three.concat() };
            for &(op, one, other) in &netlist.gates {
                wires.push(self.gate(op, wires[one], wires[other]));
            }
            // A rule may just copy a cell. That needs a value of its own, since a window overwrites what it has loaded.
            let output = wires[netlist.output];
            let is_loaded = matches!(self.nodes[output], Node::Load(..));
            let output = if is_loaded { self.gate(Op::And, output, output) } else { output };
            self.stores.push((output, offset(row)));
        }
    }

    fn add(&mut self, node: Node) -> Id {
        *self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    fn gate(&mut self, op: Op, one: Id, other: Id) -> Id {
        match (self.nodes[one], self.nodes[other]) {
            // The gate has probably been computed already, before the lanes were moved.
            (Node::Permute(lanes, one), Node::Permute(same, other)) if lanes == same => {
                let gate = self.gate(op, one, other);
                self.add(Node::Permute(lanes, gate))
            }
            _ if op == Op::AndNot => self.add(Node::Gate(op, one, other)),
            _ => self.add(Node::Gate(op, one.min(other), one.max(other))),
        }
    }

    /// Each value that is needed, after its inputs. A result comes as soon as it can.
    pub(super) fn order(&self) -> Vec<Id> {
        fn visit(nodes: &[Node], id: Id, is_done: &mut [bool], order: &mut Vec<Id>) {
            if !std::mem::replace(&mut is_done[id], true) {
                nodes[id].inputs().into_iter().for_each(|input| visit(nodes, input, is_done, order));
                order.push(id);
            }
        }
        let (mut is_done, mut order) = (vec![false; self.nodes.len()], Vec::new());
        self.stores.iter().for_each(|&(id, _)| visit(&self.nodes, id, &mut is_done, &mut order));
        order
    }

    /// Replaces the gates with fewer of three inputs. Each takes the inputs that are cheapest, when a shared value's
    /// cost is divided among its users.
    pub(super) fn fuse(&mut self) {
        let (order, mut users) = (self.order(), vec![0f32; self.nodes.len()]);
        order.iter().flat_map(|&id| self.nodes[id].inputs()).for_each(|input| users[input] += 1.0);
        let (mut cuts, mut costs, mut fused) =
            (vec![Vec::<Inputs>::new(); self.nodes.len()], vec![0.0; self.nodes.len()], self.nodes.clone());
        for id in order {
            if let Node::Gate(_, one, other) = self.nodes[id] {
                let pairs = cuts[one].iter().flat_map(|first| cuts[other].iter().map(move |second| (first, second)));
                let mut own: Vec<_> = pairs.filter_map(|(first, second)| union(first, second)).collect();
                let cost = |cut: &[Id]| 1.0 + cut.iter().map(|&input| costs[input] / users[input]).sum::<f32>();
                own.sort_by(|one, other| cost(one).total_cmp(&cost(other)).then(one.cmp(other)));
                own.dedup();
                let inputs = [0, 1, 2].map(|at| own[0][at.min(own[0].len() - 1)]);
                costs[id] = cost(&own[0]);
                // A plain gate overwrites no input, and so needs no copy.
                if own[0][..] != [one.min(other), one.max(other)] {
                    fused[id] = Node::Ternary(self.truth(id, inputs) as u8, inputs);
                }
                cuts[id] = own;
            }
            cuts[id].push(Inputs::from_iter([id]));
        }
        self.nodes = fused;
    }

    fn truth(&self, id: Id, inputs: [Id; 3]) -> u64 {
        match (inputs.iter().position(|&input| input == id), self.nodes[id]) {
            (None, Node::Gate(op, one, other)) => op.apply(self.truth(one, inputs), self.truth(other, inputs)),
            (at, _) => TERNARY_INPUTS[at.unwrap_or(0)].into(),
        }
    }
}

/// The truth tables of a ternary instruction's own three inputs.
pub(super) const TERNARY_INPUTS: [u8; 3] = [0xF0, 0xCC, 0xAA];
