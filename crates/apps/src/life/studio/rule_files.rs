//! The `.rule` files that a session has been given, and the pattern that is waiting for one.

use std::collections::VecDeque;

use quadrille_core::Result;
use quadrille_life::{Contents, FamilyKind, Memory, Rule, RuleFinder};

const MAX_KEPT: usize = 16;
/// They may take the memory cap divided by this, apart from the newest.
const MEMORY_DIVISOR: u64 = 8;

#[derive(Default)]
pub(super) struct RuleFiles {
    /// The newest is last.
    kept: VecDeque<Rule>,
    /// The last file, if it was refused. It may only have lacked its rule.
    refused: Option<Vec<u8>>,
}

impl RuleFiles {
    pub(super) fn finder(&self, current: &Rule, memory: Memory) -> RuleFinder {
        let finder = RuleFinder::default()
            .with_gollys_supplied_rules()
            .with_memory_and_advice(memory, "drop that file on this page");
        self.kept.iter().fold(finder.with_rule(current), RuleFinder::with_rule)
    }

    /// A rule that the last file was waiting for gives that file's pattern.
    pub(super) fn read(&mut self, file: Vec<u8>, current: &Rule, memory: Memory) -> Result<Contents> {
        let (waiting, contents) =
            (self.refused.take(), Contents::read(&file[..], None, &self.finder(current, memory), memory));
        let rule = match &contents {
            Ok(Contents::Rule(rule)) => rule,
            Ok(Contents::Pattern { pattern, .. }) if pattern.rule.parts().kind == FamilyKind::Table => &pattern.rule,
            Ok(_) => return contents,
            Err(_) => {
                self.refused = Some(file);
                return contents;
            }
        };
        self.kept.push_back(rule.clone());
        let is_over = |kept: &VecDeque<Rule>| {
            kept.iter().map(Rule::bytes).sum::<usize>() as u64 > memory.bytes() / MEMORY_DIVISOR
        };
        while self.kept.len() > MAX_KEPT || (self.kept.len() > 1 && is_over(&self.kept)) {
            self.kept.pop_front();
        }
        let waiting = waiting.filter(|_| matches!(contents, Ok(Contents::Rule(_))));
        waiting
            .and_then(|file| Contents::read(&file[..], None, &self.finder(current, memory), memory).ok())
            .map_or(contents, Ok)
    }
}
