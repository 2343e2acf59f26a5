//! The people in a log, and which of them a name means.

use std::collections::HashMap;

use quadrille_games::hexeract::action::Who;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Default)]
pub(super) struct Roster {
    /// Each person's name, as it was first written.
    pub(super) names: Vec<String>,
    /// Keyed by that name, and by its [`normalised`] form.
    exact: HashMap<String, Who>,
    /// The first person with each [`folded`] name.
    caseless: HashMap<String, Who>,
}

impl Roster {
    pub(super) fn find(&self, name: &str) -> Option<Who> {
        self.find_in_same_case(name).or_else(|| self.caseless.get(&folded(name)).copied())
    }

    /// Finds a person, or adds them if the name is new.
    pub(super) fn find_or_add(&mut self, name: &str) -> Who {
        self.find(name).unwrap_or_else(|| self.add(name))
    }

    /// Finds or adds a person who is registering. A current player whose name differs only in case is someone else.
    pub(super) fn register(&mut self, name: &str, is_player: impl Fn(Who) -> bool) -> Who {
        let known = self.find_in_same_case(name).or_else(|| self.find(name).filter(|&who| !is_player(who)));
        known.unwrap_or_else(|| self.add(name))
    }

    /// Adds a person from a saved state. A state lists everyone once, so each distinct spelling is a distinct person.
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

/// Normalises accents, apostrophes and hyphens, which keyboards and phones write differently.
fn normalised(name: &str) -> String {
    let plain = |letter| match letter {
        '’' | '‘' | 'ʼ' | '´' | '`' => '\'',
        '‐' | '‑' | '–' => '-',
        other => other,
    };
    name.chars().map(plain).nfkc().collect()
}

/// Like [`normalised`], but also ignores case. Converting to upper case first makes `ß` equal to `ss`.
pub(crate) fn folded(name: &str) -> String {
    normalised(&normalised(name).to_uppercase().to_lowercase())
}
