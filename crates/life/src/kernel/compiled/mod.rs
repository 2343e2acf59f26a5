//! Machine code for a two-state rule that has no circuit of its own, on x86-64.
//!
//! [`synthesis`] finds a circuit, [`graph`] unrolls it, [`registers`] orders it, and [`encoding`] writes it. Cranelift,
//! which compiles the games' rule files, is of no use here, since its vectors have only 128 bits.
//!
//! # Safety
//!
//! A routine is straight-line code in a counted loop, which moves its first two parameters on by a fixed step. It changes
//! only vector registers, `rax` and its own parameters, which a caller must save under the System V convention. Each access
//! is one vector or word at a constant offset from one of its first four parameters. [`Routine::new`] finds how far those go in one
//! round, and [`Routine::run`] checks all the rounds against the slices. It is made only from an
//! [`Extension`], so the processor has its instructions.
#![allow(unsafe_code)]

mod encoding;
mod graph;
mod registers;
mod synthesis;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::mem::MaybeUninit;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use memmap2::{Mmap, MmapMut};

use super::sweep::{Grid, Window};
use super::x86::Extension;
use crate::rule::{SQUARES, TransitionTable};
use graph::{Base, Graph};
use registers::{Instruction, MAX_SPILLS, Operand, SPILL_BYTES};
use synthesis::Netlist;

/// The rows of a grid that one round of a routine's loop computes.
const ROWS: usize = 16;
const RULES_KEPT: usize = 32;
static ROTATIONS: [[u32; 8]; 2] = [[7, 0, 1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6, 7, 0]];

#[repr(align(64))]
struct Spills(#[expect(dead_code, reason = "only machine code uses it")] [u8; MAX_SPILLS * SPILL_BYTES]);

struct Routine {
    code: Mmap,
    /// How many words one round reads or writes, from each of its first two parameters.
    words: usize,
    /// How many words those move on between rounds.
    step: usize,
}

fn instructions(mut graph: Graph, extension: Extension, is_window: bool) -> Option<Vec<Instruction>> {
    if extension.is_wide {
        graph.fuse();
    }
    registers::allocate(&graph, if extension.is_wide && !is_window { 32 } else { 16 }, is_window)
}

/// The same for a row's first vector, which is computed last, with what fills in the row's padding.
fn padded(instructions: &[Instruction], Grid { words, ends, .. }: Grid) -> Vec<Instruction> {
    let pads = |instruction: Instruction| match (instruction, ends) {
        (Instruction::Store(Base::To, first, _), Some(ends)) => {
            let after = first + 8 * words;
            vec![
                instruction,
                Instruction::Pad(ends, true, first - 8, after - 8),
                Instruction::Pad(ends, false, after, first),
            ]
        }
        _ => vec![instruction],
    };
    instructions.iter().copied().flat_map(pads).collect()
}

impl Routine {
    /// Returns `None` if the system allows no new code.
    fn new(instructions: &[Instruction], step: usize, is_wide: bool) -> Option<Self> {
        let (mut words, vector) = (0, if is_wide { 64 } else { 32 });
        for &instruction in instructions {
            let (base, end) = match instruction {
                Instruction::Load(_, Operand::Memory(base, offset))
                | Instruction::Store(base, offset, _)
                | Instruction::Gate(.., Operand::Memory(base, offset))
                | Instruction::Ternary(.., Operand::Memory(base, offset))
                | Instruction::Permute(.., Operand::Memory(base, offset)) => (base, offset + vector),
                Instruction::Pad(.., to, from) => (Base::To, to.max(from) + 8),
                _ => continue,
            };
            let end = i32::try_from(end).ok()? as usize;
            match base {
                Base::From | Base::To => words = words.max(end.div_ceil(8)),
                Base::Spills => assert!(end <= size_of::<Spills>()),
                Base::Rotations => assert!(end <= size_of_val(&ROTATIONS)),
            }
        }
        let bytes = encoding::looped(encoding::encode(instructions, is_wide), i32::try_from(8 * step).ok()?)?;
        let mut code = MmapMut::map_anon(bytes.len()).ok()?;
        code.copy_from_slice(&bytes);
        Some(Self { code: code.make_exec().ok()?, words, step })
    }

    /// With no `from`, it works in place.
    #[inline(always)]
    fn run(&self, from: Option<&[u64]>, to: &mut [u64], rounds: usize) {
        let Some(last) = rounds.checked_sub(1) else { return };
        let length = to.len().min(from.map_or(usize::MAX, <[u64]>::len));
        assert!(last.saturating_mul(self.step).saturating_add(self.words) <= length);
        let (to, mut spills) = (to.as_mut_ptr(), MaybeUninit::uninit());
        let from = from.map_or(to.cast_const(), <[u64]>::as_ptr);
        // SAFETY: see the top of the file. A spill is always written before it is read.
        unsafe {
            let routine: extern "sysv64" fn(*const u64, *mut u64, *mut Spills, *const [[u32; 8]; 2], usize) =
                std::mem::transmute(self.code.as_ptr());
            routine(from, to, spills.as_mut_ptr(), &raw const ROTATIONS, rounds);
        }
    }
}

/// What every engine that runs a rule shares. Each part is made when it is first needed.
struct Shared {
    table: TransitionTable,
    extension: Extension,
    netlist: OnceLock<Netlist>,
    window: OnceLock<Option<Routine>>,
}

#[derive(Clone)]
pub(super) struct Compiled {
    shared: Arc<Shared>,
    /// For the last grid that was swept.
    grid: Option<(Grid, Option<Arc<Columns>>)>,
}

/// The routines for [`ROWS`] rows and for one, each for any column and for the first.
type Columns = [[Routine; 2]; 2];

impl Shared {
    fn netlist(&self) -> (&Netlist, bool) {
        let is_symmetric = (0..SQUARES).all(|square| {
            self.table.lives(square) == self.table.lives((square & 7) << 6 | square & 0o070 | square >> 6)
        });
        (self.netlist.get_or_init(|| synthesis::netlist(&self.table)), is_symmetric)
    }

    fn columns(&self, grid: Grid) -> Option<Columns> {
        let ((netlist, is_symmetric), is_wide) = (self.netlist(), self.extension.is_wide);
        let [block, single] = [ROWS, 1].map(|rows| {
            let any =
                instructions(Graph::of_grid(netlist, is_symmetric, rows, 8 * grid.stride), self.extension, false)?;
            let step = rows * grid.stride;
            Some([Routine::new(&any, step, is_wide)?, Routine::new(&padded(&any, grid), step, is_wide)?])
        });
        Some([block?, single?])
    }
}

impl Compiled {
    pub(super) fn new(table: &TransitionTable, extension: Extension) -> Self {
        // The studio starts an engine after each edit, which should not mean another search for a circuit.
        static RECENT: Mutex<VecDeque<Arc<Shared>>> = Mutex::new(VecDeque::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent
            .iter()
            .position(|shared| (&shared.table, shared.extension) == (table, extension))
            .and_then(|at| recent.remove(at));
        let shared = known.unwrap_or_else(|| {
            Arc::new(Shared { table: *table, extension, netlist: OnceLock::new(), window: OnceLock::new() })
        });
        recent.truncate(RULES_KEPT - 1);
        recent.push_front(Arc::clone(&shared));
        Self { shared, grid: None }
    }

    /// Does what a `GridSweep` does, or returns false if there can be no code.
    pub(super) fn sweep_grid(&mut self, grid: Grid, from: &[u64], to: &mut [u64]) -> bool {
        self.grid.take_if(|(known, _)| *known != grid);
        let (_, columns) = self.grid.get_or_insert_with(|| (grid, self.shared.columns(grid).map(Arc::new)));
        let Some([block, single]) = columns.as_deref() else { return false };
        let (rows, vector) = (from.len() / grid.stride - 2, if self.shared.extension.is_wide { 8 } else { 4 });
        for column in (0..grid.words / vector).rev() {
            let (at, kind) = (grid.first - 1 + column * vector, usize::from(column == 0));
            block[kind].run(Some(&from[at..]), &mut to[at..], rows / ROWS);
            let at = at + rows / ROWS * ROWS * grid.stride;
            single[kind].run(Some(&from[at..]), &mut to[at..], rows % ROWS);
        }
        true
    }

    /// Does what a `WindowSweep` does, or returns false if there can be no code.
    #[inline]
    pub(super) fn sweep_windows(&self, windows: &mut [Window], generations: u32) -> bool {
        let compile = || {
            let (netlist, is_symmetric) = self.shared.netlist();
            let instructions = instructions(Graph::of_window(netlist, is_symmetric), self.shared.extension, true)?;
            Routine::new(&instructions, Window::EMPTY.0.len(), false)
        };
        let Some(routine) = self.shared.window.get_or_init(compile) else { return false };
        let count = windows.len();
        for _ in 0..generations {
            routine.run(None, bytemuck::cast_slice_mut(windows), count);
        }
        true
    }
}
