// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib`.

export type ChildView = { id: number, name: string, revision: number, settings: Settings, exam: ExamView | null, gallery: Array<string>, };

export type Diary = { name: string,
/**
 * The oldest first.
 */
exams: Array<Line>, often_missed: Array<Miss>, };

export type ExamView = { picture: string, lifted: number,
/**
 * Until the end.
 */
question: string | null,
/**
 * At the end.
 */
result: Grade | null, };

export type Grade = { grade: number, right: number, questions: number, seconds: number, };

export type Line = { finished: string, settings: Settings, result: Grade, };

export type Marked = { is_right: boolean,
/**
 * The question with its answer.
 */
solved: string, child: ChildView, };

export type Miss = { fact: string, missed: number, asked: number, };

export type Operation = "add" | "subtract" | "multiply" | "divide";

export type Settings = { operations: Array<Operation>, questions: number,
/**
 * The range of the parts: what is added or multiplied.
 */
from: number, to: number,
/**
 * If there are any, one factor is among them, and so is a divisor.
 */
tables: Array<number>, over_100: boolean, };
