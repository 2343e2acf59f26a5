//! What a parent sets, and the facts that follow from it.

use quadrille_core::Result;
use serde::{Deserialize, Serialize};

use super::facts::{Operation, Pool};
use super::language::{Language, object};

const MOST_QUESTIONS: u32 = 100;
const HIGHEST: u32 = 999;
const LAST_TABLE: u32 = 20;
const CEILING: u32 = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    pub(super) operations: Vec<Operation>,
    pub(super) questions: u32,
    /// The range of the parts: what is added or multiplied.
    pub(super) from: u32,
    pub(super) to: u32,
    /// If there are any, one factor is among them, and so is a divisor.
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
    /// The same in order, if each operation and each table has a question.
    pub(super) fn checked(mut self, language: Language) -> Result<Self> {
        self.operations.sort_unstable();
        self.operations.dedup();
        self.tables.sort_unstable();
        self.tables.dedup();
        if !self.operations.iter().any(|operation| operation.is_of_tables()) {
            self.tables.clear();
        }
        let (from, to) = (self.from, self.to);
        if self.operations.is_empty() {
            object!(language, "choose at least one operation", "выберите хотя бы одно действие");
        }
        if !(1..=MOST_QUESTIONS).contains(&self.questions) {
            object!(
                language,
                "an exam has 1 to {MOST_QUESTIONS} questions",
                "примеров может быть от 1 до {MOST_QUESTIONS}"
            );
        }
        if from > to {
            object!(
                language,
                "the range runs backwards: {from} is more than {to}",
                "начало диапазона больше конца: {from} больше {to}"
            );
        }
        if to > HIGHEST {
            object!(language, "the range goes up to {HIGHEST}", "числа могут быть не больше {HIGHEST}");
        }
        if self.tables.iter().any(|table| !(1..=LAST_TABLE).contains(table)) {
            object!(
                language,
                "the times tables go from 1 to {LAST_TABLE}",
                "таблица умножения может быть на число от 1 до {LAST_TABLE}"
            );
        }
        self.operations.iter().try_for_each(|&operation| self.check_pool(operation, language))?;
        Ok(self)
    }

    fn check_pool(&self, operation: Operation, language: Language) -> Result<()> {
        let (pool, name, from) = (self.pool(operation, 0), operation.name(language), self.from);
        let is_idle = |table: &&u32| operation.is_of_tables() && pool.rows.iter().all(|row| row.0 != **table);
        if let Some(table) = self.tables.iter().find(is_idle) {
            object!(
                language,
                "the {table} times table has no question, since even {table} × {from} is over 100; start the range lower, or allow results over 100",
                "в таблице на {table} нет примеров: даже {table} × {from} больше 100; начните с меньшего числа или разрешите результаты больше 100"
            );
        }
        if pool.rows.is_empty() && self.to == 0 {
            object!(
                language,
                "division needs a number other than 0 to divide by",
                "на 0 делить нельзя, а других чисел в диапазоне нет"
            );
        }
        if pool.rows.is_empty() {
            let sign = if operation.is_of_tables() { '×' } else { '+' };
            object!(
                language,
                "there is no question for {name}, since even {from} {sign} {from} is over 100; start the range lower, or allow results over 100",
                "примеров на {name} нет: даже {from} {sign} {from} больше 100; начните с меньшего числа или разрешите результаты больше 100"
            );
        }
        Ok(())
    }

    /// The facts with no part below `least`.
    pub(super) fn pool(&self, operation: Operation, least: u32) -> Pool {
        let has_tables = operation.is_of_tables() && !self.tables.is_empty();
        let firsts = if has_tables { self.tables.clone() } else { (self.from..=self.to).collect() };
        let row = |first: u32| {
            let room = match (self.over_100, operation.is_of_tables()) {
                (true, _) => self.to,
                (false, true) => CEILING.checked_div(first).unwrap_or(self.to),
                (false, false) => CEILING.checked_sub(first)?,
            };
            let seconds = self.from.max(least)..=self.to.min(room);
            let is_allowed = first >= least.max((operation == Operation::Divide).into()) && !seconds.is_empty();
            is_allowed.then_some((first, seconds))
        };
        Pool { operation, rows: firsts.into_iter().filter_map(row).collect() }
    }
}
