//! HashLife's garbage collector, which marks the reachable nodes and leaves and then compacts both lists.

use super::store::{EMPTY, Id, LEAF, Node, Store};

/// An entry for each node and each leaf. It is first the mark (`EMPTY` for garbage), and then the new id.
struct Forwarding([Vec<Id>; 2]);

impl Forwarding {
    fn of(&mut self, id: Id) -> &mut Id {
        &mut self.0[usize::from(id & LEAF != 0)][(id & !LEAF) as usize]
    }
}

impl Store {
    /// Keeps `roots`, their results and the descendants of both, and updates `roots` to their new ids.
    ///
    /// Unless `is_aggressive` is set, it also keeps the result of every node that it keeps.
    pub(super) fn collect(&mut self, roots: &mut [Id], is_aggressive: bool) {
        self.drop_tables();
        let mut forwarding =
            Forwarding([self.nodes.len(), self.leaves.len() / self.planes].map(|count| vec![EMPTY; count]));
        let mut pending: Vec<Id> = roots.iter().flat_map(|&root| [root, self.nodes[root as usize].result]).collect();
        while let Some(id) = pending.pop() {
            if id != EMPTY && std::mem::replace(forwarding.of(id), 1) == EMPTY && id & LEAF == 0 {
                let node = self.nodes[id as usize];
                pending.extend(node.quarters);
                pending.extend(Some(node.result).filter(|_| !is_aggressive));
            }
        }
        let mut counts = [1, 1];
        for ((forwarding, count), kind) in forwarding.0.iter_mut().zip(&mut counts).zip([0, LEAF]) {
            for entry in forwarding.iter_mut().filter(|entry| **entry != EMPTY) {
                (*entry, *count) = (kind | *count, *count + 1);
            }
        }
        for id in 1..self.nodes.len() {
            let (new_id, Node { quarters, result, stamp }) = (*forwarding.of(id as Id), self.nodes[id]);
            if new_id != EMPTY {
                let stamp = if result != EMPTY && *forwarding.of(result) == EMPTY { 0 } else { stamp };
                self.nodes[new_id as usize] =
                    Node { quarters: quarters.map(|id| *forwarding.of(id)), result: *forwarding.of(result), stamp };
            }
        }
        for (id, &new_id) in forwarding.0[1].iter().enumerate().filter(|(_, new_id)| **new_id != EMPTY) {
            self.leaves.copy_within(id * self.planes..(id + 1) * self.planes, (new_id & !LEAF) as usize * self.planes);
        }
        roots.iter_mut().for_each(|root| *root = *forwarding.of(*root));
        drop(forwarding);
        self.nodes.truncate(counts[0] as usize);
        self.leaves.truncate(counts[1] as usize * self.planes);
        // Release the spare capacity, since the other list may be the one that grows next.
        self.nodes.shrink_to_fit();
        self.leaves.shrink_to_fit();
        self.rebuild_node_table();
        self.rebuild_leaf_table();
    }
}
