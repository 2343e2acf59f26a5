//! A table's transitions, arranged so that 64 are tested at once.

use quadrille_core::grid::set_bits;

use crate::rule::Nine;

/// A set of states, with a bit for each.
pub(crate) type States = [u64; 4];

/// The states that each input may be in, as indices into a list of sets, and the next state.
#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub(crate) inputs: [u32; 9],
    pub(crate) output: u8,
}

pub(crate) struct Transitions {
    /// Which of the nine cells each input is.
    cells: &'static [usize],
    states: usize,
    /// For each block of 64 transitions, each input and each state, the transitions that allow it.
    allowed: Vec<u64>,
    outputs: Vec<u8>,
}

impl Transitions {
    pub(crate) fn new(list: &[Transition], sets: &[States], cells: &'static [usize], states: usize) -> Self {
        let (mut allowed, mut users) = (vec![0; list.len().div_ceil(64) * cells.len() * states], Vec::new());
        let inputs = list.chunks(64).flat_map(|block| (0..cells.len()).map(move |input| (block, input)));
        for ((block, input), allowed) in inputs.zip(allowed.chunks_mut(states)) {
            users.clear();
            users.extend((0..).zip(block).map(|(at, transition)| (transition.inputs[input], 1u64 << at)));
            users.sort_unstable();
            for alike in users.chunk_by(|one, other| one.0 == other.0) {
                let bits = alike.iter().fold(0, |bits, user| bits | user.1);
                for (word, allowed) in sets[alike[0].0 as usize].into_iter().zip(allowed.chunks_mut(64)) {
                    set_bits(word).for_each(|state| allowed[state as usize] |= bits);
                }
            }
        }
        Self { cells, states, allowed, outputs: list.iter().map(|transition| transition.output).collect() }
    }

    pub(crate) fn bytes_for(count: usize, inputs: usize, states: usize) -> usize {
        count * inputs * states / 8 + count
    }

    pub(super) fn bytes(&self) -> usize {
        Self::bytes_for(self.len(), self.cells.len(), self.states)
    }

    pub(super) fn len(&self) -> usize {
        self.outputs.len()
    }

    pub(super) fn first_match(&self, nine: Nine) -> Option<u8> {
        self.allowed.chunks(self.cells.len() * self.states).zip(self.outputs.chunks(64)).find_map(|(block, outputs)| {
            let mut inputs = self
                .cells
                .iter()
                .enumerate()
                .map(|(input, &cell)| block[input * self.states + usize::from(nine[cell])]);
            let matches = inputs.try_fold(u64::MAX, |all, allowed| Some(all & allowed).filter(|&all| all != 0))?;
            Some(outputs[matches.trailing_zeros() as usize])
        })
    }
}
