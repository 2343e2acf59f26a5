//! Instructions as x86-64 machine code, with the VEX and EVEX prefixes of Intel's manual.

use super::registers::{Instruction, Operand, Register};
use super::synthesis::Op;
use crate::kernel::Ends;

/// An instruction's map of opcodes, its implied prefix (1 for `66` and 2 for `F3`), and its opcode.
type Opcode = (u8, u8, u8);
const LOAD: Opcode = (1, 2, 0x6F);
const STORE: Opcode = (1, 2, 0x7F);
const SHIFT: Opcode = (1, 1, 0x72);
const PERMUTE: Opcode = (2, 1, 0x36);
const TERNARY: Opcode = (3, 1, 0x25);

/// With `is_wide` the vectors have 512 bits, and there may be no shifts or permutations.
pub(super) fn encode(instructions: &[Instruction], is_wide: bool) -> Vec<u8> {
    let mut code = Vec::new();
    for &instruction in instructions {
        let (opcode, register, extra, operand, immediate) = match instruction {
            Instruction::Load(to, from) => (LOAD, to, 0, from, None),
            Instruction::Store(base, offset, from) => (STORE, from, 0, Operand::Memory(base, offset), None),
            Instruction::Gate(op, to, one, other) => ((1, 1, opcode_of(op)), to, one, other, None),
            Instruction::Ternary(truth, to, one, other) => (TERNARY, to, one, other, Some(truth)),
            Instruction::Shift(is_up, to, from) => {
                (SHIFT, if is_up { 6 } else { 2 }, to, Operand::Register(from), Some(1))
            }
            Instruction::Permute(to, lanes, from) => (PERMUTE, to, lanes, from, None),
            Instruction::Pad(ends, is_up, to, from) => {
                // Through rax, with `rol`, `ror`, `shl` or `shr`.
                let operation = u8::from(ends == Ends::Walled) << 2 | u8::from(!is_up);
                code.extend([0x48, 0x8B, 0x86].into_iter().chain((from as u32).to_le_bytes()));
                code.extend([0x48, 0xD1, 0xC0 | operation << 3]);
                code.extend([0x48, 0x89, 0x86].into_iter().chain((to as u32).to_le_bytes()));
                continue;
            }
        };
        encode_one(&mut code, opcode, [register, extra], operand, is_wide);
        code.extend(immediate);
    }
    code
}

/// A function that runs `body` as many times as `r8` says, and adds `step` to `rdi` and `rsi` after each.
pub(super) fn looped(mut body: Vec<u8>, step: i32) -> Option<Vec<u8>> {
    const ADD_TO: [[u8; 3]; 2] = [[0x48, 0x81, 0xC7], [0x48, 0x81, 0xC6]];
    const DECREMENT_R8_AND_JUMP_UNLESS_ZERO: [u8; 5] = [0x49, 0xFF, 0xC8, 0x0F, 0x85];
    const VZEROUPPER_AND_RETURN: [u8; 4] = [0xC5, 0xF8, 0x77, 0xC3];
    body.extend(ADD_TO.into_iter().flat_map(|add| add.into_iter().chain(step.to_le_bytes())));
    body.extend(DECREMENT_R8_AND_JUMP_UNLESS_ZERO);
    body.extend((-i32::try_from(body.len() + 4).ok()?).to_le_bytes());
    body.extend(VZEROUPPER_AND_RETURN);
    Some(body)
}

fn opcode_of(op: Op) -> u8 {
    match op {
        Op::And => 0xDB,
        Op::AndNot => 0xDF,
        Op::Or => 0xEB,
        Op::Xor => 0xEF,
    }
}

fn encode_one(
    code: &mut Vec<u8>,
    opcode @ (map, prefix, last): Opcode,
    [register, extra]: [Register; 2],
    operand: Operand,
    is_wide: bool,
) {
    let (mode, other) = match operand {
        Operand::Register(other) => (0b11, other),
        // The System V calling convention's first four: rdi, rsi, rdx and rcx.
        Operand::Memory(base, _) => (0b10, [7, 6, 2, 1][base as usize]),
    };
    // The prefixes hold the registers' high bits, inverted.
    let clear = |number: u8, bit: u8| !number >> bit & 1;
    let (high, second) = (
        clear(register, 3) << 7 | clear(other, 4) << 6 | clear(other, 3) << 5 | map,
        (!extra & 15) << 3 | 1 << 2 | prefix,
    );
    if is_wide || opcode == TERNARY {
        code.extend([
            0x62,
            high | clear(register, 4) << 4,
            second,
            (1 + u8::from(is_wide)) << 5 | clear(extra, 4) << 3,
        ]);
    } else {
        code.extend([0xC4, high, second]);
    }
    code.extend([last, mode << 6 | (register & 7) << 3 | other & 7]);
    if let Operand::Memory(_, offset) = operand {
        code.extend((offset as u32).to_le_bytes());
    }
}
