//! Every load, store and call that compiled code makes. [`Machine`](super::Machine)'s safety rests on this file alone.
//!
//! An address is a parameter or a stack slot, plus an offset that is checked here, plus perhaps an index that the code
//! itself masks or compares just before. So no value that a rule works out, however wrong, can lead it elsewhere.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    AbiParam, InstBuilder, MemFlagsData, Signature, StackSlot, StackSlotData, StackSlotKind, Value,
};
use cranelift_frontend::{FunctionBuilder, Variable};
use rustc_hash::FxHashMap;

use super::words::{Unknown, ZERO};
use super::{Emitter, Word, Words};
use crate::graph::{Domain, Node, Place, TableId};
use crate::limits::MAX_COUNT;
use crate::optimise::frame::{self, Frame};
use crate::play::{History, Move};

/// An index into a table is masked to be below this, and there are so many words after the start of every table.
const INDICES: usize = 1024;
const CHANGING: MemFlagsData = MemFlagsData::trusted();
const FIXED: MemFlagsData = MemFlagsData::trusted().with_readonly().with_can_move();

/// The tables of both routines, end to end. The first gives the nth bit of each byte.
pub(super) struct Tables {
    words: Vec<u64>,
    starts: FxHashMap<Vec<u64>, usize>,
}

impl Tables {
    pub(super) fn new() -> Self {
        let bits_of = |byte: u64| {
            let mut bits = [0; 8];
            bits.iter_mut().zip((0..8).filter(|bit| byte >> bit & 1 == 1)).for_each(|(nth, bit)| *nth = bit);
            u64::from_ne_bytes(bits)
        };
        Self { words: (0..256).map(bits_of).collect(), starts: FxHashMap::default() }
    }

    pub(super) fn finish(mut self) -> Box<[u64]> {
        self.words.resize(self.words.len() + INDICES, 0);
        self.words.into()
    }

    fn offset_of(&mut self, table: &[u64]) -> i32 {
        let start = *self.starts.entry(table.to_vec()).or_insert_with(|| {
            self.words.extend(table);
            self.words.len() - table.len()
        });
        i32::try_from(8 * start).expect("the graph's limits keep the tables small")
    }
}

/// The parameters of a routine, and what it keeps for itself.
pub(super) struct Memory<'e> {
    fields: Value,
    frame: Value,
    tables_at: Value,
    history: Value,
    moves: Value,
    room: Value,
    field_words: usize,
    /// Whether it may change the fields and the history.
    may_write: bool,
    tables: &'e mut Tables,
    /// By their index, and then their word.
    locals: FxHashMap<(usize, usize), Variable>,
    listed: Variable,
    /// Where each is kept, and the mask for an index into it.
    lists: FxHashMap<Node, (StackSlot, u64)>,
}

impl<'e> Memory<'e> {
    pub(super) const PARAMETERS: usize = 6;

    /// In the routine's first block.
    pub(super) fn new(code: &mut FunctionBuilder, tables: &'e mut Tables, field_words: usize, may_write: bool) -> Self {
        let entry = code.create_block();
        code.append_block_params_for_function_params(entry);
        code.switch_to_block(entry);
        let [fields, frame, tables_at, history, moves, room] =
            std::array::from_fn(|index| code.block_params(entry)[index]);
        let (listed, locals, lists) = (code.declare_var(I64), FxHashMap::default(), FxHashMap::default());
        let none = code.ins().iconst(I64, 0);
        code.def_var(listed, none);
        Self { fields, frame, tables_at, history, moves, room, field_words, may_write, tables, locals, listed, lists }
    }

    fn address(&self, place: Place, index: usize) -> (Value, i32) {
        let (base, word, words) = match place {
            Place::Field(word) => (self.fields, word + index, self.field_words),
            Place::Frame(word) | Place::Local(word) => (self.frame, word + index, size_of::<Frame>() / 8),
        };
        assert!(word < words, "{place:?} is out of bounds");
        (base, 8 * word as i32)
    }
}

impl Emitter<'_, '_> {
    pub(super) fn read(&mut self, place: Place, words: usize) -> Words {
        let word = |index| match self.local(place, index) {
            Some(variable) => self.code.use_var(variable),
            None => {
                let (base, offset) = self.memory.address(place, index);
                self.code.ins().load(I64, CHANGING, base, offset)
            }
        };
        (0..words).map(word).map(Unknown).collect()
    }

    pub(super) fn write(&mut self, place: Place, words: &[Word]) {
        assert!(self.memory.may_write, "listing moves changes nothing");
        for (index, &word) in words.iter().enumerate() {
            let value = self.value(word);
            match self.local(place, index) {
                Some(variable) => self.code.def_var(variable, value),
                None => {
                    let (base, offset) = self.memory.address(place, index);
                    self.code.ins().store(CHANGING, value, base, offset);
                }
            }
        }
    }

    fn local(&mut self, place: Place, word: usize) -> Option<Variable> {
        let Place::Local(index) = place else { return None };
        Some(*self.memory.locals.entry((index, word)).or_insert_with(|| self.code.declare_var(I64)))
    }

    pub(super) fn load_entry(&mut self, table: TableId, plane: usize, index: Word) -> Word {
        let offset = self.memory.tables.offset_of(&self.graph.table(table).planes[plane]);
        let address = self.indexed(self.memory.tables_at, index, INDICES as u64 - 1);
        Unknown(self.code.ins().load(I64, FIXED, address, offset))
    }

    /// The place of the bit of that rank in a word's lowest byte.
    pub(super) fn nth_in_byte(&mut self, word: Word, rank: Word) -> Word {
        let (row, rank) = (self.indexed(self.memory.tables_at, word, 255), self.and(rank, 7));
        let address = self.add(Unknown(row), rank);
        let address = self.value(address);
        Unknown(self.code.ins().uload8(I64, FIXED, address, 0))
    }

    /// A tally, and a set that has a bag, each have a list with room for a word for each member.
    pub(super) fn note(&mut self, list: Node, index: Word, word: Word) {
        let (address, word) = (self.address_in(list, index), self.value(word));
        self.code.ins().store(CHANGING, word, address, 0);
    }

    pub(super) fn noted(&mut self, list: Node, index: Word) -> Word {
        let address = self.address_in(list, index);
        Unknown(self.code.ins().load(I64, CHANGING, address, 0))
    }

    fn address_in(&mut self, list: Node, index: Word) -> Value {
        let members = match if self.graph.is_cells(list) { Domain::Cells(list) } else { self.graph.domain(list) } {
            Domain::Cells(cells) => self.graph.most(cells),
            Domain::Range(_, high) => self.graph.range(high).1.clamp(0, MAX_COUNT) as u32 + 1,
        };
        let (slot, mask) = *self.memory.lists.entry(list).or_insert_with(|| {
            let words = members.next_power_of_two();
            (
                self.code.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, 8 * words, 3)),
                u64::from(words - 1),
            )
        });
        let base = self.code.ins().stack_addr(I64, slot, 0);
        self.indexed(base, index, mask)
    }

    /// The address of one of the first `mask + 1` words from `base`.
    fn indexed(&mut self, base: Value, index: Word, mask: u64) -> Value {
        let index = self.and(index, mask as i64);
        let bytes = self.shift_up(index, 3);
        let address = self.add(Unknown(base), bytes);
        self.value(address)
    }

    /// Counts a move, and stores it if its number is within the room.
    pub(super) fn list(&mut self, kind: u8, parts: &[Word]) {
        let (listed, done) = (Unknown(self.code.use_var(self.memory.listed)), self.code.create_block());
        let (next, fits) =
            (self.add(listed, 1), self.compare(IntCC::UnsignedLessThan, listed, Unknown(self.memory.room)));
        let next = self.value(next);
        self.code.def_var(self.memory.listed, next);
        self.go_on_if(fits, (done, &[]));
        let bytes = self.multiply(listed, size_of::<Move>() as i64);
        let address = self.add(Unknown(self.memory.moves), bytes);
        let (address, kind) = (self.value(address), self.value(i64::from(kind).into()));
        self.code.ins().istore8(CHANGING, kind, address, offset_of!(Move, kind) as i32);
        for (index, offset) in (offset_of!(Move, choices)..size_of::<Move>()).step_by(2).enumerate() {
            let part = self.value(parts[index]);
            self.code.ins().istore16(CHANGING, part, address, offset as i32);
        }
        self.jump(done, &[]);
        self.code.switch_to_block(done);
    }

    pub(super) fn finish(&mut self) {
        if !self.memory.may_write {
            let listed = self.code.use_var(self.memory.listed);
            self.code.ins().store(CHANGING, listed, self.memory.frame, 8 * frame::LISTED as i32);
        }
        self.code.ins().return_(&[]);
    }

    pub(super) fn remembered(&mut self, hash: Word, bits: Word) -> Word {
        extern "C" fn count(history: &History, hash: u64, bits: u64) -> u64 {
            history.count(hash, bits) as u64
        }
        self.call(count as *const (), hash, bits)
    }

    pub(super) fn remember(&mut self, hash: Word) {
        extern "C" fn push(history: &mut History, hash: u64, _: u64) -> u64 {
            history.push(hash);
            0
        }
        assert!(self.memory.may_write, "listing moves changes nothing");
        self.call(push as *const (), hash, ZERO);
    }

    /// A function that takes the history and two words, and gives one.
    fn call(&mut self, function: *const (), a: Word, b: Word) -> Word {
        let mut signature = Signature::new(self.code.func.signature.call_conv);
        (signature.params, signature.returns) = (vec![AbiParam::new(I64); 3], vec![AbiParam::new(I64)]);
        let (signature, address) = (self.code.import_signature(signature), self.value(Word::Known(function as u64)));
        let arguments = [self.memory.history, self.value(a), self.value(b)];
        let call = self.code.ins().call_indirect(signature, address, &arguments);
        Unknown(self.code.inst_results(call)[0])
    }
}
