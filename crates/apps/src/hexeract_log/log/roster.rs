//! The people in a log, and which of them a name means.

use std::collections::HashMap;

use quadrille_games::hexeract::action::Who;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Default)]
pub(super) struct Roster {
    /// Each person's name, as it was first written.
    pub(super) names: Vec<String>,
    /// By that name, and by its [`normalised`] form.
    exact: HashMap<String, Who>,
    /// The first person with each [`folded`] name.
    caseless: HashMap<String, Who>,
}

impl Roster {
    pub(super) fn find(&self, name: &str) -> Option<Who> {
        self.find_in_same_case(name).or_else(|| self.caseless.get(&folded(name)).copied())
    }

    /// A name that is not known gets a new number.
    pub(super) fn number(&mut self, name: &str) -> Who {
        self.find(name).unwrap_or_else(|| self.add(name))
    }

    /// For somebody who is registering. A player whose name differs only in letter case is somebody else.
    pub(super) fn register(&mut self, name: &str, is_player: impl Fn(Who) -> bool) -> Who {
        let known = self.find_in_same_case(name).or_else(|| self.find(name).filter(|&who| !is_player(who)));
        known.unwrap_or_else(|| self.add(name))
    }

    /// For a player in a saved state, which lists everybody once. So each spelling there is a person of its own.
    pub(super) fn declare(&mut self, name: &str) {
        if self.exact.get(name).is_none_or(|&who| self.names[who as usize] != name) {
            self.add(name);
        }
    }

    fn find_in_same_case(&self, name: &str) -> Option<Who> {
        self.exact.get(name).or_else(|| self.exact.get(&normalised(name))).copied()
    }

    fn add(&mut self, name: &str) -> Who {
        let who = self.names.len() as Who;
        self.names.push(name.to_owned());
        self.exact.insert(name.to_owned(), who);
        self.exact.entry(normalised(name)).or_insert(who);
        self.caseless.entry(folded(name)).or_insert(who);
        who
    }
}

/// The same however a keyboard or a phone spelt its accents, apostrophes and hyphens.
fn normalised(name: &str) -> String {
    let plain = |letter| match letter {
        '’' | '‘' | 'ʼ' | '´' | '`' => '\'',
        '‐' | '‑' | '–' => '-',
        other => other,
    };
    name.chars().map(plain).nfkc().collect()
}

/// The same in any letter case too. Going by way of capitals makes `ß` meet `ss`.
pub(crate) fn folded(name: &str) -> String {
    normalised(&normalised(name).to_uppercase().to_lowercase())
}
