//! The names of the people in a game or a log, and their letters on the map.

use super::action::Who;
use super::world::World;

/// Each person's name and letter on the map, indexed by [`Who`].
pub struct People {
    names: Vec<String>,
    marks: Vec<char>,
}

impl People {
    /// The mark for everyone after the 26 letters have run out.
    pub(super) const UNMARKED: char = '@';

    /// Each person gets the first unused letter of their name, or else the first unused letter of the alphabet.
    pub fn new(names: Vec<String>) -> Self {
        let mut free: Vec<_> = ('A'..='Z').collect();
        let mut mark = |name: &String| {
            let own = name.chars().find_map(|letter| free.iter().position(|one| one.eq_ignore_ascii_case(&letter)));
            if free.is_empty() { Self::UNMARKED } else { free.remove(own.unwrap_or(0)) }
        };
        Self { marks: names.iter().map(&mut mark).collect(), names }
    }

    pub fn name(&self, who: Who) -> &str {
        &self.names[who as usize]
    }

    pub(super) fn mark(&self, who: Who) -> char {
        self.marks[who as usize]
    }

    /// `A alice`
    pub fn label(&self, who: Who) -> String {
        format!("{} {}", self.mark(who), self.name(who))
    }

    pub fn everybody(&self) -> std::ops::Range<Who> {
        0..self.names.len() as Who
    }

    pub fn players(&self, world: &World) -> impl Iterator<Item = Who> {
        self.everybody().filter(|&who| world.person(who).is_player())
    }
}
