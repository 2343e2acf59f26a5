// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type ChildView = { id: number, name: string, revision: number, settings: Settings, exam: ExamView | null, gallery: Array<string>, };

export type Diary = { name: string,
/**
 * The oldest first.
 */
exams: Array<DiaryRow>, often_missed: Array<Miss>,
/**
 * The exam under way, if any of it has been answered. A child who gives up leaves no other trace.
 */
unfinished?: Unfinished, };

export type DiaryRow = { finished: string, settings: Settings, result: Grade, };

export type ExamView = { picture: string, lifted: number,
/**
 * The current question, or null once the exam is over.
 */
question: string | null,
/**
 * If the latest answer was wrong: its question, with the right answer.
 */
correction: string | null,
/**
 * The grade, once the exam is over.
 */
result: Grade | null, };

export type Grade = { grade: number, right: number, questions: number, seconds: number, };

export type Marked = { is_right: boolean,
/**
 * The question with its answer.
 */
solved: string, child: ChildView, };

export type Miss = { fact: string, missed: number, asked: number, };

export type Operation = "add" | "subtract" | "multiply" | "divide";

export type Settings = { operations: Array<Operation>, questions: number,
/**
 * The range of the operands: the numbers that are added or multiplied.
 */
from: number, to: number,
/**
 * The times tables. If any are set, one factor of each product and every divisor comes from them.
 */
tables: Array<number>, over_100: boolean, };

export type Unfinished = { last_answered: string, settings: Settings,
/**
 * How many were right at the first try.
 */
right: number,
/**
 * Each with its right answer.
 */
missed: Array<string>, };
