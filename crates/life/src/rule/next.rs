//! What each family's rule does to one cell. The bit-sliced kernels do the same to many at once.

use super::{Family, Rule, super_states};

/// A cell and the eight around it, in reading order.
pub(crate) type Nine = [u8; 9];

impl Rule {
    /// The next state of the middle cell, under a rule whose range is 1.
    pub(crate) fn next_state(&self, nine: Nine) -> u8 {
        let square =
            |is_set: &dyn Fn(u8) -> bool| nine.iter().fold(0, |square, &state| square << 1 | u16::from(is_set(state)));
        let (state, lives) = (nine[4], || self.table.lives(square(&|state| self.is_alive(state))));
        match &self.family {
            Family::Plain => lives().into(),
            &Family::Generations { oldest } => fading(state, lives(), oldest),
            &Family::Ageing { oldest, mortal } => match state {
                _ if !lives() || (state == oldest && mortal) => 0,
                _ if state == oldest => oldest,
                _ => state + 1,
            },
            // History's states are Super's first seven.
            Family::History | Family::Super => {
                let is_near = |at: &usize| self.neighbourhood.mask() >> (8 - at) & 1 == 1;
                super_states::next_state(
                    state,
                    (0..9).filter(is_near).fold(0, |near, at| near | 1 << nine[at]),
                    lives(),
                )
            }
            Family::Layers(counts) => {
                let all: u32 = nine.iter().map(|state| state.count_ones()).sum();
                let layer =
                    |bit: u8| if counts.lives(state & bit != 0, all - u32::from(state & bit != 0)) { bit } else { 0 };
                layer(1) | layer(2)
            }
            Family::Table(table) => table.next_state(nine),
            Family::Larger(larger) => larger.next_state(false, |dx, dy| nine[(4 + 3 * dy + dx) as usize]),
        }
    }

    /// The same, for cells that are held against a B0 rule's background.
    pub(crate) fn next_held_state(&self, nine: Nine, is_odd: bool) -> u8 {
        let [now, next] = [is_odd, !is_odd].map(|is_odd| u8::from(self.has_live_background(is_odd)));
        self.next_state(nine.map(|state| state ^ now)) ^ next
    }
}

/// A cell that does not survive counts up to `oldest`, and only then becomes empty.
#[inline(always)]
pub(crate) fn fading(state: u8, lives: bool, oldest: u8) -> u8 {
    match state {
        0 | 1 if lives => 1,
        _ if state == 0 || state == oldest => 0,
        _ => state.wrapping_add(1),
    }
}
