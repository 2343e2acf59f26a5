//! How large a rule file may be, and how much it may ask for. `docs/limits.md` states each of these.

/// The size of a file, in bytes.
pub(crate) const MAX_BYTES: usize = 100_000;
/// Brackets within brackets, or indented lines within indented lines.
pub(crate) const MAX_NESTING: usize = 40;
/// The same, once every definition is written out in the place where it is used.
pub(crate) const MAX_EXPANDED_NESTING: usize = 120;
/// The size of the rules once they are written out so, in words and operations.
pub(crate) const MAX_EXPANDED_SIZE: usize = 400_000;
/// The letters in a name.
pub(crate) const MAX_NAME: usize = 40;
/// A number that is written in a file.
pub(crate) const MAX_LITERAL: i64 = 1_000_000_000;
/// Columns, and rows.
pub(crate) const MAX_SIDE: i64 = 26;
pub(crate) const MAX_PLAYERS: usize = 6;
/// Options; and likewise kinds of piece, marks, counters, regions, moves and endings.
pub(crate) const MAX_OF_A_KIND: usize = 60;
/// Kinds of number on the cells.
pub(crate) const MAX_NUMBERS: usize = 8;
/// The members of a list.
pub(crate) const MAX_LIST: usize = 200;
/// The choices in one move.
pub(crate) const MAX_CHOICES: usize = 5;
/// A number that is chosen or drawn, the pieces in a hand, and the rounds of one loop.
pub(crate) const MAX_COUNT: i64 = 1_000;
/// The legal moves that a position could have.
pub(crate) const MAX_MOVES: u64 = 1_000_000;
/// The operations that it could take to list the legal moves, or to make one.
pub(crate) const MAX_COST: u64 = 100_000_000;
/// The work of optimising the rules, which takes under a second. Rules that need more are left to the interpreter.
pub(crate) const MAX_COMPILING_WORK: usize = 100_000_000;
/// Likewise for their machine code: its instructions, and the bytes of a thread's stack that it needs.
pub(crate) const MAX_INSTRUCTIONS: usize = 200_000;
pub(crate) const MAX_STACK_BYTES: u32 = 256 << 10;
/// The random draws in one move, or in the set-up.
pub(crate) const MAX_DRAWS: u64 = 4_000;
/// The positions that are remembered for counting repetitions.
pub(crate) const MAX_HISTORY: usize = 2_000;
/// The faults that are reported at once.
pub(crate) const MAX_FAULTS: usize = 12;
