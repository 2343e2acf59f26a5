//! A child's settings, and the facts that they allow.

use quadrille_core::Result;
use serde::{Deserialize, Serialize};

use super::facts::{Operation, Pool};
use super::language::{Language, refuse_in};

const MAX_QUESTIONS: u32 = 100;
const MAX_OPERAND: u32 = 999;
const MAX_TABLE: u32 = 20;
const MAX_RESULT: u32 = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    pub(super) operations: Vec<Operation>,
    pub(super) questions: u32,
    /// The range of the operands: the numbers that are added or multiplied.
    pub(super) from: u32,
    pub(super) to: u32,
    /// The times tables. If any are set, one factor of each product and every divisor comes from them.
    pub(super) tables: Vec<u32>,
    pub(super) over_100: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let operations = vec![Operation::Add, Operation::Subtract];
        Self { operations, questions: 10, from: 0, to: 9, tables: Vec::new(), over_100: false }
    }
}

impl Settings {
    /// Sorts and validates the settings. Every operation and every table must have at least one question.
    pub(super) fn checked(mut self, language: Language) -> Result<Self> {
        self.operations.sort_unstable();
        self.operations.dedup();
        self.tables.sort_unstable();
        self.tables.dedup();
        if !self.operations.iter().any(|operation| operation.uses_tables()) {
            self.tables.clear();
        }
        let (from, to) = (self.from, self.to);
        if self.operations.is_empty() {
            refuse_in!(language, "choose at least one operation", "выберите хотя бы одно действие");
        }
        if !(1..=MAX_QUESTIONS).contains(&self.questions) {
            refuse_in!(
                language,
                "an exam has 1 to {MAX_QUESTIONS} questions",
                "примеров может быть от 1 до {MAX_QUESTIONS}"
            );
        }
        if from > to {
            refuse_in!(
                language,
                "the range runs backwards: {from} is more than {to}",
                "начало диапазона больше конца: {from} больше {to}"
            );
        }
        if to > MAX_OPERAND {
            refuse_in!(language, "the range goes up to {MAX_OPERAND}", "числа могут быть не больше {MAX_OPERAND}");
        }
        if self.tables.iter().any(|table| !(1..=MAX_TABLE).contains(table)) {
            refuse_in!(
                language,
                "the times tables go from 1 to {MAX_TABLE}",
                "таблица умножения может быть на число от 1 до {MAX_TABLE}"
            );
        }
        self.operations.iter().try_for_each(|&operation| self.check_pool(operation, language))?;
        Ok(self)
    }

    fn check_pool(&self, operation: Operation, language: Language) -> Result<()> {
        let (pool, name, from) = (self.pool(operation, 0), operation.name(language), self.from);
        let has_no_question = |table: &&u32| operation.uses_tables() && pool.rows.iter().all(|row| row.0 != **table);
        if let Some(table) = self.tables.iter().find(has_no_question) {
            refuse_in!(
                language,
                "the {table} times table has no question, since even {table} × {from} is over 100; start the range lower, or allow results over 100",
                "в таблице на {table} нет примеров: даже {table} × {from} больше 100; начните с меньшего числа или разрешите результаты больше 100"
            );
        }
        if pool.rows.is_empty() && self.to == 0 {
            refuse_in!(
                language,
                "division needs a number other than 0 to divide by",
                "на 0 делить нельзя, а других чисел в диапазоне нет"
            );
        }
        if pool.rows.is_empty() {
            let sign = if operation.uses_tables() { '×' } else { '+' };
            refuse_in!(
                language,
                "there is no question for {name}, since even {from} {sign} {from} is over 100; start the range lower, or allow results over 100",
                "примеров на {name} нет: даже {from} {sign} {from} больше 100; начните с меньшего числа или разрешите результаты больше 100"
            );
        }
        Ok(())
    }

    /// The facts with no operand below `min`.
    pub(super) fn pool(&self, operation: Operation, min: u32) -> Pool {
        let has_tables = operation.uses_tables() && !self.tables.is_empty();
        let firsts = if has_tables { self.tables.clone() } else { (self.from..=self.to).collect() };
        let row = |first: u32| {
            let max_second = match (self.over_100, operation.uses_tables()) {
                (true, _) => self.to,
                (false, true) => MAX_RESULT.checked_div(first).unwrap_or(self.to),
                (false, false) => MAX_RESULT.checked_sub(first)?,
            };
            let seconds = self.from.max(min)..=self.to.min(max_second);
            let is_allowed = first >= min.max((operation == Operation::Divide).into()) && !seconds.is_empty();
            is_allowed.then_some((first, seconds))
        };
        Pool { operation, rows: firsts.into_iter().filter_map(row).collect() }
    }
}
