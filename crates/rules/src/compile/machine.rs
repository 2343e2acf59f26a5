//! A game's machine code: making it, calling it and freeing it.

use std::mem::{ManuallyDrop, MaybeUninit};
use std::ptr;
use std::sync::Mutex;

use cranelift_codegen::ir::AbiParam;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};

use super::Emitter;
use super::memory::{Memory, Tables};
use crate::graph::Graph;
use crate::limits::MAX_STACK_BYTES;
use crate::optimise::frame::{self, Frame};
use crate::optimise::{Plan, Routine};
use crate::play::{History, Move};

/// The fields, the frame, the tables, the history, and where to list moves with the room that there is.
type Entry = unsafe extern "C" fn(*mut u64, *mut Frame, *const u64, *mut History, *mut MaybeUninit<Move>, usize);

pub(crate) struct Machine {
    list: Entry,
    play: Entry,
    tables: Box<[u64]>,
    field_words: usize,
    /// The lock is never taken. It lets threads share a module that none of them touches.
    _code: Mutex<Code>,
}

/// A module leaks its code unless it is told to free it.
struct Code(ManuallyDrop<JITModule>);

impl Machine {
    /// `None` if the code would be too large, or if this processor or system cannot run new code.
    pub(crate) fn new(Plan { mut graph, list, play, .. }: Plan, field_words: usize) -> Option<Self> {
        let (mut code, mut tables) = (Code::new()?, Tables::new());
        let list = code.define(&mut graph, &list, &mut tables, (field_words, false))?;
        let play = code.define(&mut graph, &play, &mut tables, (field_words, true))?;
        code.0.finalize_definitions().ok()?;
        // SAFETY: `define` gave both the platform's C convention, and six parameters of a pointer's size.
        #[allow(unsafe_code)]
        let [list, play] = [list, play]
            .map(|id| unsafe { std::mem::transmute::<*const u8, Entry>(code.0.get_finalized_function(id)) });

        Some(Self { list, play, tables: tables.finish(), field_words, _code: Mutex::new(code) })
    }

    /// Plays on from the frame's stage.
    #[inline]
    pub(crate) fn play(&self, fields: &mut [u64], history: &mut History, frame: &mut Frame) {
        self.call(self.play, fields, history, frame, &mut []);
    }

    /// Adds the legal moves to a list.
    #[inline(always)]
    pub(crate) fn list(&self, fields: &[u64], history: &History, seat: usize, moves: &mut Vec<Move>) {
        loop {
            let room = moves.spare_capacity_mut();
            let mut frame = Frame::default();
            frame[frame::STAGE] = seat as u64;
            self.call(self.list, ptr::from_ref(fields).cast_mut(), ptr::from_ref(history).cast_mut(), &mut frame, room);
            let count = frame[frame::LISTED] as usize;
            if count <= room.len() {
                // SAFETY: the routine has stored each move whose number is within the room, and any bits are a move.
                #[allow(unsafe_code)]
                return unsafe { moves.set_len(moves.len() + count) };
            }
            moves.reserve(count);
        }
    }

    #[inline]
    fn call(
        &self,
        entry: Entry,
        fields: *mut [u64],
        history: *mut History,
        frame: &mut Frame,
        room: &mut [MaybeUninit<Move>],
    ) {
        assert_eq!(fields.len(), self.field_words, "this position is from another game");
        // SAFETY: the code lives as long as `self`. `memory` lets it reach only `field_words` of the fields, the frame,
        // the tables, the room, the history through its safe methods, and its own stack, whose size has been checked.
        // The pointers come from live references, and those from shared ones go only to `list`, which writes to neither.
        #[allow(unsafe_code)]
        unsafe {
            entry(fields.cast(), frame, self.tables.as_ptr(), history, room.as_mut_ptr(), room.len());
        }
    }
}

impl Code {
    fn new() -> Option<Self> {
        let mut flags = settings::builder();
        let verify = if cfg!(debug_assertions) { "true" } else { "false" };
        let wanted = [
            ("opt_level", "speed"),
            ("enable_verifier", verify),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ];
        wanted.into_iter().try_for_each(|(name, value)| flags.set(name, value)).ok()?;
        let processor = cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()?;
        let is_supported = processor.pointer_type() == I64;
        is_supported
            .then(|| Self(ManuallyDrop::new(JITModule::new(JITBuilder::with_isa(processor, default_libcall_names())))))
    }

    fn define(
        &mut self,
        graph: &mut Graph,
        routine: &Routine,
        tables: &mut Tables,
        (field_words, may_write): (usize, bool),
    ) -> Option<FuncId> {
        let (mut context, mut scratch) = (self.0.make_context(), FunctionBuilderContext::new());
        context.func.signature.params = vec![AbiParam::new(I64); Memory::PARAMETERS];
        let id = self.0.declare_anonymous_function(&context.func.signature).ok()?;
        let mut code = FunctionBuilder::new(&mut context.func, &mut scratch);
        let (memory, (blocks, inputs, values, trail)) =
            (Memory::new(&mut code, tables, field_words, may_write), Default::default());
        let mut emitter = Emitter { graph, code, memory, blocks, inputs, values, trail, branches: 0 };
        emitter.routine(routine);
        if emitter.is_too_large() {
            return None;
        }
        emitter.code.seal_all_blocks();
        emitter.code.finalize(self.0.target_config());
        let defined = self.0.define_function(id, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        let stack = context.compiled_code()?.buffer.frame_layout()?.frame_to_fp_offset;
        defined.ok().filter(|()| stack <= MAX_STACK_BYTES).map(|()| id)
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        // SAFETY: the module is not used again, and only the `Machine` that is being dropped points into its code.
        #[allow(unsafe_code)]
        unsafe {
            ManuallyDrop::take(&mut self.0).free_memory();
        }
    }
}
