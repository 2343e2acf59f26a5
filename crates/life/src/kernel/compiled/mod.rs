//! Machine code for a two-state rule that has no circuit of its own, on x86-64.
//!
//! [`synthesis`] finds a circuit, [`graph`] unrolls it, [`registers`] orders it, and [`encoding`] writes it. Cranelift,
//! which compiles the games' rule files, is of no use here, since its vectors have only 128 bits.
//!
//! # Safety
//!
//! A routine is straight-line code that ends in a return. It changes only vector registers, which a caller must save
//! under the System V convention. Each access is one vector at a constant offset from one of its four parameters.
//! [`Routine::new`] finds how far those go, and [`Routine::run`] checks that against the slices. It is made only from an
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

/// The rows of a grid that one call computes.
const ROWS: usize = 8;
const RULES_KEPT: usize = 32;
static ROTATIONS: [[u32; 8]; 2] = [[7, 0, 1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6, 7, 0]];

#[repr(align(64))]
struct Spills(#[expect(dead_code, reason = "only machine code uses it")] [u8; MAX_SPILLS * SPILL_BYTES]);

struct Routine {
    code: Mmap,
    /// How many words it reads or writes, from each of its first two parameters.
    words: usize,
}

impl Routine {
    /// Returns `None` if the system allows no new code.
    fn new(mut graph: Graph, extension: Extension, is_window: bool) -> Option<Self> {
        if extension.is_wide {
            graph.fuse();
        }
        let is_wide = extension.is_wide && !is_window;
        let instructions = registers::allocate(&graph, if is_wide { 32 } else { 16 }, is_window)?;
        let (mut words, vector) = (0, if is_wide { 64 } else { 32 });
        for instruction in &instructions {
            let (Instruction::Load(_, Operand::Memory(base, offset))
            | Instruction::Store(base, offset, _)
            | Instruction::Gate(.., Operand::Memory(base, offset))
            | Instruction::Ternary(.., Operand::Memory(base, offset))
            | Instruction::Permute(.., Operand::Memory(base, offset))) = *instruction
            else {
                continue;
            };
            let end = i32::try_from(offset + vector).ok()? as usize;
            match base {
                Base::From | Base::To => words = words.max(end.div_ceil(8)),
                Base::Spills => assert!(end <= size_of::<Spills>()),
                Base::Rotations => assert!(end <= size_of_val(&ROTATIONS)),
            }
        }
        let bytes = encoding::encode(&instructions, is_wide);
        let mut code = MmapMut::map_anon(bytes.len()).ok()?;
        code.copy_from_slice(&bytes);
        Some(Self { code: code.make_exec().ok()?, words })
    }

    /// With no `from`, it works in place.
    #[inline(always)]
    fn run(&self, from: Option<&[u64]>, to: &mut [u64], spills: &mut MaybeUninit<Spills>) {
        assert!(to.len().min(from.map_or(usize::MAX, <[u64]>::len)) >= self.words);
        let to = to.as_mut_ptr();
        // SAFETY: see the top of the file. A spill is always written before it is read.
        unsafe {
            let routine: extern "sysv64" fn(*const u64, *mut u64, *mut Spills, *const [[u32; 8]; 2]) =
                std::mem::transmute(self.code.as_ptr());
            routine(from.map_or(to.cast_const(), <[u64]>::as_ptr), to, spills.as_mut_ptr(), &raw const ROTATIONS);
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
    /// For one stride: the routines for [`ROWS`] rows, and for one.
    grid: (usize, Option<Arc<[Routine; 2]>>),
}

impl Shared {
    fn netlist(&self) -> (&Netlist, bool) {
        let is_symmetric = (0..SQUARES).all(|square| {
            self.table.lives(square) == self.table.lives((square & 7) << 6 | square & 0o070 | square >> 6)
        });
        (self.netlist.get_or_init(|| synthesis::netlist(&self.table)), is_symmetric)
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
        Self { shared, grid: (0, None) }
    }

    /// Does what a `GridSweep` does, or returns false if there can be no code.
    pub(super) fn sweep_grid(
        &mut self,
        Grid { stride, first, words, ends }: Grid,
        from: &[u64],
        to: &mut [u64],
    ) -> bool {
        let extension = self.shared.extension;
        if self.grid.0 != stride {
            let (netlist, is_symmetric) = self.shared.netlist();
            let [block, single] = [ROWS, 1]
                .map(|rows| Routine::new(Graph::of_grid(netlist, is_symmetric, rows, 8 * stride), extension, false));
            self.grid = (stride, block.zip(single).map(|pair| Arc::new(pair.into())));
        }
        let Some([block, single]) = self.grid.1.as_deref() else { return false };
        let (rows, spills, mut row) = (from.len() / stride - 2, &mut MaybeUninit::uninit(), 0);
        while row < rows {
            let (routine, count) = if rows - row >= ROWS { (block, ROWS) } else { (single, 1) };
            for at in (row * stride + first - 1..)
                .step_by(if extension.is_wide { 8 } else { 4 })
                .take(words / if extension.is_wide { 8 } else { 4 })
            {
                routine.run(Some(&from[at..]), &mut to[at..], spills);
            }
            if let Some([low, high]) = ends {
                for line in to[(row + 1) * stride + first - 1..].chunks_mut(stride).take(count) {
                    (line[0], line[words + 1]) = (line[words].rotate_left(1) & low, line[1].rotate_right(1) & high);
                }
            }
            row += count;
        }
        true
    }

    /// Does what a `WindowSweep` does, or returns false if there can be no code.
    #[inline]
    pub(super) fn sweep_windows(&self, windows: &mut [Window], generations: u32) -> bool {
        let compile = || {
            let (netlist, is_symmetric) = self.shared.netlist();
            Routine::new(Graph::of_window(netlist, is_symmetric), self.shared.extension, true)
        };
        let (Some(routine), spills) = (self.shared.window.get_or_init(compile), &mut MaybeUninit::uninit()) else {
            return false;
        };
        for _ in 0..generations {
            windows.iter_mut().for_each(|window| routine.run(None, &mut window.0, spills));
        }
        true
    }
}
