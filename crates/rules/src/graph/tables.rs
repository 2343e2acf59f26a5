//! Whatever depends on just one cell, or on one small number, is worked out for each in advance and looked up.

use std::rc::Rc;

use quadrille_core::grid::Cell;
use rustc_hash::FxHashMap;

use super::{Facts, Graph, Node, Op, values};
use crate::layout::Cells;

/// The highest chosen number that is used as an index.
const MAX_NUMBER_INDEX: i64 = 64;
/// Once tables of so many words have been worked out, no more expressions are turned into them.
const MAX_WORDS: usize = 2_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TableId(usize);

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    is_cells: bool,
    /// For each word of a value, that word of each entry.
    pub(crate) planes: Vec<Vec<u64>>,
}

#[derive(Default)]
pub(super) struct Tables {
    all: Vec<Rc<Table>>,
    ids: FxHashMap<Rc<Table>, TableId>,
    words: usize,
}

impl Table {
    pub(crate) fn entry(&self, index: i64) -> Cells {
        let mut value = Cells::EMPTY;
        for (word, plane) in value.0.iter_mut().zip(&self.planes) {
            *word = plane.get(index as usize).copied().unwrap_or(0);
        }
        value
    }
}

impl Graph<'_> {
    pub(crate) fn table(&self, TableId(index): TableId) -> &Table {
        self.spend(2);
        &self.tables.all[index]
    }

    /// The values that an index can have.
    pub(crate) fn indices(&self, index: Node) -> Vec<i64> {
        match self.view(index) {
            (Op::Member, &[_, cells, _]) if self.is_cells(cells) => {
                self.may(cells).into_iter().map(i64::from).collect()
            }
            _ => (self.range(index).0.max(0)..=self.range(index).1.min(Cells::CAPACITY as i64)).collect(),
        }
    }

    /// The index must be from 0 to [`Cells::CAPACITY`].
    pub(crate) fn lookup_cells(&mut self, index: Node, entry: impl Fn(&Self, i64) -> Cells) -> Node {
        self.lookup(index, true, |graph, index| Some(entry(graph, index))).unwrap_or(super::EMPTY)
    }

    pub(crate) fn lookup_number(&mut self, index: Node, entry: impl Fn(&Self, i64) -> i64) -> Node {
        self.lookup(index, false, |graph, index| Some(values::of_number(entry(graph, index)))).unwrap_or(super::FALSE)
    }

    /// The set of just this cell, or of none if it is past the last.
    pub(crate) fn only(&mut self, cell: Node) -> Node {
        let count = self.layout.board.cell_count() as i64;
        self.lookup_cells(cell, |_, cell| if cell < count { Cells::only(cell as Cell) } else { Cells::EMPTY })
    }

    /// Whether a lookup's entry passes a test at every index that it can have.
    pub(crate) fn every_entry(&self, lookup: Node, passes: impl Fn(i64, Cells) -> bool) -> bool {
        let (Op::Lookup(table), &[index]) = self.view(lookup) else { return false };
        self.indices(index).into_iter().all(|index| passes(index, self.table(table).entry(index)))
    }

    pub(super) fn facts_of_lookup(&self, table: TableId, index: Node) -> Facts {
        self.spend(10 * self.table(table).planes[0].len());
        let table = self.table(table);
        let facts = self.indices(index).into_iter().map(|index| Facts::exactly(table.entry(index), table.is_cells));
        facts.reduce(Facts::or).unwrap_or(Facts::exactly(Cells::EMPTY, table.is_cells))
    }

    /// A constant if the arguments all are, or a lookup if the rest follow from one index.
    pub(super) fn tabulated(&mut self, op: Op, arguments: &[Node], is_cells: bool) -> Option<Node> {
        let value = |graph: &Self, index: i64| {
            let at = |&node| match graph.op(node) {
                Op::Constant => graph.known_number(node).map_or(graph.may(node), values::of_number),
                Op::Lookup(table) => graph.table(table).entry(index),
                _ => values::of_number(index),
            };
            graph.value_of(op, &arguments.iter().map(at).collect::<Vec<_>>())
        };
        if let (Op::Lookup(table), &[index]) = (op, arguments)
            && self.op(index) == Op::Member
        {
            return if self.is_trimmed(table, index) { None } else { self.lookup(index, is_cells, value) };
        }
        let mut indices =
            arguments.iter().filter(|&&node| self.op(node) != Op::Constant).map(|&node| self.index_of(node));
        let Some(index) = indices.next() else { return value(self, 0).map(|value| self.constant(value, is_cells)) };
        if !indices.all(|other| other == index) || self.tables.words > MAX_WORDS {
            return None;
        }
        self.lookup(index?, is_cells, value)
    }

    /// Whether a table has entries only where this index can be. Equal lookups are one node only if theirs all are.
    fn is_trimmed(&self, table: TableId, index: Node) -> bool {
        let (planes, indices) = (&self.table(table).planes, self.indices(index));
        let is_used = |&(index, _): &(i64, _)| indices.binary_search(&index).is_ok();
        indices.last().is_none_or(|&last| planes[0].len() == last as usize + 1)
            && planes.iter().all(|plane| (0..).zip(plane).all(|entry| *entry.1 == 0 || is_used(&entry)))
    }

    /// The index from which its value follows.
    pub(super) fn index_of(&self, node: Node) -> Option<Node> {
        match self.view(node) {
            (Op::Lookup(_), &[index]) => Some(index),
            (Op::Member, _) if matches!(self.range(node), (0.., ..=MAX_NUMBER_INDEX)) => Some(node),
            _ => None,
        }
    }

    fn lookup(&mut self, index: Node, is_cells: bool, entry: impl Fn(&Self, i64) -> Option<Cells>) -> Option<Node> {
        let indices = self.indices(index);
        let entries: Vec<_> = indices.iter().map(|&index| entry(self, index)).collect::<Option<_>>()?;
        self.tables.words += entries.len() * self.words;
        self.spend(10 * entries.len() * self.words);
        if entries.iter().all(|entry| *entry == entries[0]) {
            return Some(self.constant(*entries.first()?, is_cells));
        } else if !is_cells && indices.iter().zip(&entries).all(|(&index, &entry)| values::to_number(entry) == index) {
            return Some(index);
        }
        let mut planes = vec![vec![0; *indices.last()? as usize + 1]; if is_cells { self.words } else { 1 }];
        for (&index, entry) in indices.iter().zip(&entries) {
            planes.iter_mut().zip(entry.0).for_each(|(plane, word)| plane[index as usize] = word);
        }
        let Tables { all, ids, .. } = &mut self.tables;
        let table = *ids.entry(Rc::new(Table { is_cells, planes })).or_insert_with_key(|table| {
            all.push(Rc::clone(table));
            TableId(all.len() - 1)
        });
        Some(self.make(Op::Lookup(table), &[index]))
    }
}
