//! Collecting HashLife's garbage.

use super::store::{EMPTY, Id, LEAF, Node, Store};

/// For each node and each leaf, first whether it is kept, and then where it goes.
struct Fates([Vec<Id>; 2]);

impl Fates {
    fn of(&mut self, id: Id) -> &mut Id {
        &mut self.0[usize::from(id & LEAF != 0)][(id & !LEAF) as usize]
    }
}

impl Store {
    /// Keeps only what `roots` are made of, with their futures, and gives them their new ids.
    ///
    /// Unless it is `lean`, it keeps the futures of their parts too, and of those futures' parts.
    pub(super) fn collect(&mut self, roots: &mut [Id], lean: bool) {
        self.drop_indexes();
        let mut fates = Fates([self.nodes.len(), self.leaves.len() / self.planes].map(|count| vec![EMPTY; count]));
        let mut pending: Vec<Id> = roots.iter().flat_map(|&root| [root, self.nodes[root as usize].future]).collect();
        while let Some(id) = pending.pop() {
            if id != EMPTY && std::mem::replace(fates.of(id), 1) == EMPTY && id & LEAF == 0 {
                let node = self.nodes[id as usize];
                pending.extend(node.quarters);
                pending.extend(Some(node.future).filter(|_| !lean));
            }
        }
        let mut counts = [1, 1];
        for ((fates, count), kind) in fates.0.iter_mut().zip(&mut counts).zip([0, LEAF]) {
            for fate in fates.iter_mut().filter(|fate| **fate != EMPTY) {
                (*fate, *count) = (kind | *count, *count + 1);
            }
        }
        for id in 1..self.nodes.len() {
            let (place, Node { quarters, future, stamp }) = (*fates.of(id as Id), self.nodes[id]);
            if place != EMPTY {
                let stamp = if future != EMPTY && *fates.of(future) == EMPTY { 0 } else { stamp };
                self.nodes[place as usize] =
                    Node { quarters: quarters.map(|id| *fates.of(id)), future: *fates.of(future), stamp };
            }
        }
        for (id, &place) in fates.0[1].iter().enumerate().filter(|(_, place)| **place != EMPTY) {
            self.leaves.copy_within(id * self.planes..(id + 1) * self.planes, (place & !LEAF) as usize * self.planes);
        }
        roots.iter_mut().for_each(|root| *root = *fates.of(*root));
        drop(fates);
        self.nodes.truncate(counts[0] as usize);
        self.leaves.truncate(counts[1] as usize * self.planes);
        // What one list no longer needs, the other may.
        self.nodes.shrink_to_fit();
        self.leaves.shrink_to_fit();
        self.index_nodes();
        self.index_leaves();
    }
}
