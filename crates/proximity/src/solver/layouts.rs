//! Rebuilds whole layouts of mines from the counts: one at random, or all of them.

use quadrille_core::game::{Random, Rng};
use quadrille_core::grid::Cell;

use super::super::random::place_mines;
use super::super::setup::Minefield;
use super::chain::{Edge, Group};
use super::{Knowledge, Odds, Status};

/// The mines among some cells, a bit for each.
pub(super) type Layout = u128;

impl Odds {
    pub(super) fn draw_layout(&self, rules: &Minefield, known: &Knowledge, rng: &mut Rng) -> Vec<bool> {
        let mut mines: Vec<_> = rules.board.cells().map(|cell| known.status(cell) == Status::Mine).collect();
        let mut taken = 0;
        for chain in 0..self.distributions.len() {
            let Some((mut node, extra)) = pick(self.ends(chain, taken), rng) else { continue };
            taken += extra;
            for group in self.frontier.groups[self.frontier.chains[chain].groups.clone()].iter().rev() {
                let weighed = |edge: Edge| (edge, self.frontier.nodes[edge.from as usize].ways * f64::from(edge.ways));
                let Some(edge) = pick(self.edges_into(group, node).map(weighed), rng) else { break };
                place_mines(&mut mines, &mut self.frontier.cells[group.cells.clone()].to_vec(), edge.mines.into(), rng);
                node = edge.from as usize;
            }
        }
        place_mines(&mut mines, &mut self.interior(rules, known), self.spare - taken, rng);
        mines
    }

    /// The unknown cells, which must fit in a [`Layout`], and every layout of them.
    pub(super) fn all_layouts(&self, rules: &Minefield, known: &Knowledge) -> (Vec<Cell>, Vec<Layout>) {
        let mut layouts = Vec::new();
        self.list_from(0, 0, 0, &mut layouts);
        ([self.frontier.cells.clone(), self.interior(rules, known)].concat(), layouts)
    }

    /// The nodes at which a chain can end once those before it have `taken` spare mines, each with
    /// the spare mines that it takes itself, and its weight.
    fn ends(&self, chain: usize, taken: usize) -> impl Iterator<Item = ((usize, usize), f64)> + Clone {
        let distribution = &self.distributions[chain];
        let weighed = move |end: usize| {
            let extra = self.frontier.nodes[end].mines() - distribution.fewest;
            (
                (end, extra),
                self.weights[distribution.own.start + extra] * self.weights[distribution.rest.start + taken + extra],
            )
        };
        self.frontier.chains[chain].ends.clone().map(weighed).filter(|(_, weight)| *weight > 0.0)
    }

    fn edges_into(&self, group: &Group, node: usize) -> impl Iterator<Item = Edge> + Clone {
        self.frontier.edges[group.edges.clone()].iter().copied().filter(move |edge| edge.to as usize == node)
    }

    fn list_from(&self, chain: usize, taken: usize, layout: Layout, all: &mut Vec<Layout>) {
        let Some(links) = self.frontier.chains.get(chain) else {
            let first = self.frontier.cells.len();
            return choices(first..first + self.interior_cells, self.spare - taken, layout, &mut |whole| {
                all.push(whole)
            });
        };
        for ((end, extra), _) in self.ends(chain, taken) {
            let groups = &self.frontier.groups[links.groups.clone()];
            self.walk_back(groups, end, layout, &mut |more| self.list_from(chain + 1, taken + extra, more, all));
        }
    }

    fn walk_back(&self, groups: &[Group], node: usize, layout: Layout, found: &mut dyn FnMut(Layout)) {
        let Some((group, earlier)) = groups.split_last() else { return found(layout) };
        for edge in self.edges_into(group, node) {
            let mut go_on = |more| self.walk_back(earlier, edge.from as usize, more, found);
            choices(group.cells.clone(), edge.mines.into(), layout, &mut go_on);
        }
    }
}

/// Calls `found` with each way to add `mines` mines to `layout` among `bits`.
fn choices(bits: std::ops::Range<usize>, mines: usize, layout: Layout, found: &mut dyn FnMut(Layout)) {
    let Some(others) = mines.checked_sub(1) else { return found(layout) };
    for bit in bits.start..bits.end - others {
        choices(bit + 1..bits.end, others, layout | 1 << bit, found);
    }
}

fn pick<T>(weighed: impl Iterator<Item = (T, f64)> + Clone, rng: &mut Rng) -> Option<T> {
    let mut left = weighed.clone().map(|(_, weight)| weight).sum::<f64>() * (rng.bits() as f64 / u64::MAX as f64);
    let mut chosen = None;
    for (item, weight) in weighed {
        chosen = Some(item);
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    chosen
}
