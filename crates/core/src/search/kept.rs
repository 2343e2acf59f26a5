//! The states that a tree keeps at some of its nodes, so that a simulation need not start from the root.

use super::Search;

pub(super) struct Kept<S> {
    states: Vec<S>,
    /// For each node, the index of its state.
    indices: Vec<Option<u32>>,
    /// One that a playout has finished with, whose allocations can be used again.
    spare: Option<S>,
    pub(super) bytes: usize,
}

impl<S: Clone> Kept<S> {
    pub(super) fn new() -> Self {
        Self { states: Vec::new(), indices: Vec::new(), spare: None, bytes: 0 }
    }

    #[inline(always)]
    pub(super) fn at(&self, node: usize) -> Option<&S> {
        self.states.get((*self.indices.get(node)?)? as usize)
    }

    /// Does nothing for a game that gains nothing by it.
    #[inline(always)]
    pub(super) fn keep(&mut self, game: &impl Search<State = S>, node: usize, state: &S) {
        let Some(bytes) = game.bytes_to_keep(state) else { return };
        let more = (node + 1).saturating_sub(self.indices.len());
        self.indices.resize(self.indices.len() + more, None);
        self.indices[node] = Some(self.states.len() as u32);
        self.states.push(state.clone());
        self.bytes += bytes + more * size_of::<Option<u32>>();
    }

    #[inline(always)]
    pub(super) fn copy_of(&mut self, node: usize) -> Option<S> {
        let (spare, kept) = (self.spare.take(), self.at(node)?);
        let mut copy = spare.unwrap_or_else(|| kept.clone());
        copy.clone_from(kept);
        Some(copy)
    }

    #[inline(always)]
    pub(super) fn recycle(&mut self, state: S) {
        self.spare = Some(state);
    }
}
