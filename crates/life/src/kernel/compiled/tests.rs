//! Instructions are interpreted too, so that the code for AVX-512 is checked on processors that lack it.

use proptest::prelude::*;
use quadrille_core::game::{Random, Rng};
use rustc_hash::FxHashMap;

use super::graph::{Base, Graph};
use super::registers::{Instruction, Operand, allocate};
use super::synthesis::{Op, netlist};
use super::{ROWS, encoding};
use crate::kernel::plan::Sweeper;
use crate::kernel::{Ends, Grid, Instructions};
use crate::{Rule, samples};

const PITCH: usize = 32;

/// Runs instructions on vectors of one word.
fn interpret(instructions: &[Instruction], memory: &mut FxHashMap<(Base, usize), u64>) {
    let mut registers = [0u64; 32];
    for &instruction in instructions {
        let held = |register: u8| registers[usize::from(register)];
        let read = |operand| match operand {
            Operand::Register(register) => held(register),
            Operand::Memory(base, offset) => memory[&(base, offset)],
        };
        let (to, value) = match instruction {
            Instruction::Store(base, offset, from) => {
                memory.insert((base, offset), held(from));
                continue;
            }
            Instruction::Load(to, from) => (to, read(from)),
            Instruction::Gate(op, to, one, other) => (to, op.apply(read(other), held(one))),
            Instruction::Ternary(truth, to, one, other) => {
                let row = |bit: u32| {
                    [held(to), held(one), read(other)].into_iter().fold(0, |row, input| row << 1 | input >> bit & 1)
                };
                (to, (0..64).map(|bit| (u64::from(truth) >> row(bit) & 1) << bit).sum())
            }
            Instruction::Shift(..) | Instruction::Permute(..) | Instruction::Pad(..) => unreachable!("this has none"),
        };
        registers[usize::from(to)] = value;
    }
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(60))]

    #[test]
    fn the_instructions_compute_the_rule(seed: u64, is_fused: bool, registers in 5..=32usize) {
        let rng = &mut Rng::new(seed);
        let table = samples::rule(rng).table.against_background()[0];
        let mut graph = Graph::of_grid(&netlist(&table), false, ROWS, PITCH);
        if is_fused {
            graph.fuse();
        }
        let instructions = allocate(&graph, registers, false).unwrap();
        for _ in 0..8 {
            let mut memory: FxHashMap<_, _> = (0..(ROWS + 2) * PITCH).step_by(8).map(|offset| ((Base::From, offset), rng.bits())).collect();
            interpret(&instructions, &mut memory);
            for (row, bit) in (0..ROWS).flat_map(|row| (0..64).map(move |bit| (row, bit))) {
                let cell = |at: usize| (memory[&(Base::From, (row + at / 3) * PITCH + at % 3 * 8)] >> bit & 1) as u16;
                let square = (0..9).fold(0, |square, at| square << 1 | cell(at));
                prop_assert_eq!(memory[&(Base::To, (row + 1) * PITCH + 8)] >> bit & 1 == 1, table.lives(square));
            }
        }
    }

    #[test]
    fn a_compiled_sweep_writes_what_a_portable_one_does(seed: u64, rows in 1..40usize, vectors in 1..4usize, ends in 0..3usize) {
        let rng = &mut Rng::new(seed);
        let table = samples::rule(rng).table.against_background()[0];
        let ends = [None, Some(Ends::Wrapped), Some(Ends::Walled)][ends];
        let grid = Grid { stride: 8 * vectors + 8, first: 1, words: 8 * vectors, ends };
        let from: Vec<_> = (0..(rows + 2) * grid.stride).map(|_| rng.bits()).collect();
        let swept = |instructions| {
            let mut to = vec![7; from.len()];
            Sweeper::new(&table, instructions).sweep_grid(grid, &from, &mut to);
            to
        };
        for instructions in Instructions::available() {
            prop_assert_eq!(swept(instructions), swept(Instructions::Portable), "{}", instructions.name());
        }
    }
}

#[test]
fn the_circuits_are_small() {
    for (rule, most) in
        [("B34/S34", 24), ("Maze", 24), ("Morley", 26), ("2x2", 24), ("tlife", 50), ("B2-a3/S12-k4", 50)]
    {
        let graph = Graph::of_grid(&netlist(&rule.parse::<Rule>().unwrap().table), true, ROWS, PITCH);
        let gates = graph.order().into_iter().filter(|&id| !graph.nodes[id].inputs().is_empty()).count();
        assert!(gates <= most * ROWS, "{rule}: {gates}");
    }
}

/// The bytes are those that GNU objdump reads as the instructions beside them.
#[test]
fn each_instruction_is_encoded_as_the_manual_says() {
    use Instruction::{Gate, Load, Pad, Permute, Shift, Store, Ternary};
    use Operand::{Memory, Register};
    for (instruction, is_wide, assembly, bytes) in [
        (Load(9, Memory(Base::From, 8)), false, "vmovdqu ymm9, [rdi+8]", "c4617e6f8f08000000"),
        (Load(27, Memory(Base::Spills, 64)), true, "vmovdqu32 zmm27, [rdx+64]", "62617e486f9a40000000"),
        (Load(3, Register(20)), true, "vmovdqu32 zmm3, zmm20", "62b17e486fdc"),
        (Store(Base::To, 4096, 17), true, "vmovdqu32 [rsi+4096], zmm17", "62e17e487f8e00100000"),
        (Gate(Op::AndNot, 1, 14, Register(10)), false, "vpandn ymm1, ymm14, ymm10", "c4c10ddfca"),
        (Gate(Op::Xor, 17, 30, Register(10)), true, "vpxord zmm17, zmm30, zmm10", "62c10d40efca"),
        (Ternary(0x96, 31, 18, Register(29)), true, "vpternlogd zmm31, zmm18, zmm29, 0x96", "62036d4025fd96"),
        (
            Ternary(0xE8, 8, 7, Memory(Base::From, 24)),
            true,
            "vpternlogd zmm8, zmm7, [rdi+24], 0xE8",
            "62734548258718000000e8",
        ),
        (Ternary(0xCA, 2, 13, Register(9)), false, "vpternlogd ymm2, ymm13, ymm9, 0xCA", "62d3152825d1ca"),
        (
            Pad(Ends::Walled, false, 8, 16),
            true,
            "mov rax, [rsi+16]; shr rax, 1; mov [rsi+8], rax",
            "488b861000000048d1e848898608000000",
        ),
        (Shift(true, 12, 3), false, "vpslld ymm12, ymm3, 1", "c4e11d72f301"),
        (Permute(0, 5, Memory(Base::Rotations, 32)), false, "vpermd ymm0, ymm5, [rcx+32]", "c4e255368120000000"),
    ] {
        let code: String = encoding::encode(&[instruction], is_wide).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(code, bytes, "{assembly}");
    }
}
