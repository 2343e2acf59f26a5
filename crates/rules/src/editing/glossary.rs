//! Help on each word of the language. That of the prelude's names is the comment above each.

use serde::Serialize;

use crate::PRELUDE;
use crate::look::{Colour, Shape};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Word {
    pub word: &'static str,
    pub role: Role,
    /// An example, or a definition as the prelude has it.
    pub usage: String,
    pub help: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It starts a line at the left margin.
    Part,
    Step,
    /// Any other keyword.
    Joining,
    Value,
    Shape,
    Colour,
}

/// A word that has several roles has an entry for each.
pub fn glossary() -> Vec<Word> {
    let mut words = Vec::new();
    let sections = include_str!("glossary.txt").split("\n\n");
    for (section, role) in sections.zip([Role::Part, Role::Step, Role::Joining, Role::Value]) {
        for line in section.lines().filter(|line| !line.starts_with('#')) {
            let mut fields = line.split(" :: ");
            let [names, usage, help] = std::array::from_fn(|_| fields.next().unwrap_or_default());
            words.extend(names.split(' ').map(|word| Word { word, role, usage: usage.to_owned(), help }));
        }
    }
    let lines: Vec<_> = PRELUDE.lines().collect();
    for (index, definition) in
        lines.iter().enumerate().filter_map(|(index, line)| Some((index, line.strip_prefix("define ")?)))
    {
        let word = definition.split([' ', '(']).next().unwrap_or_default();
        let rest = lines[index + 1..].iter().take_while(|line| line.starts_with(' '));
        let usage = rest.fold(definition.to_owned(), |usage, line| format!("{usage}\n{line}"));
        words.push(Word {
            word,
            role: Role::Value,
            usage,
            help: lines[index - 1].strip_prefix("# ").unwrap_or_default(),
        });
    }
    let looks = Shape::all().map(|shape| (shape.name, Role::Shape, "shaped", "A shape for a piece or a mark."));
    let colours = Colour::all()
        .map(|colour| (colour.name, Role::Colour, "coloured", "A colour for a player, a piece, a mark or a region."));
    words.extend(looks.chain(colours).map(|(word, role, keyword, help)| Word {
        word,
        role,
        usage: format!("{keyword} {word}"),
        help,
    }));
    words
}

#[test]
fn every_word_of_the_language_has_help() {
    use crate::lower::{BUILTINS, GATHERINGS};
    use crate::syntax::{DECLARATIONS, STEPS};

    let words = glossary();
    let values = BUILTINS.iter().map(|(word, _)| *word).chain(GATHERINGS.iter().map(|(word, _)| *word));
    let wanted = DECLARATIONS.into_iter().map(|word| (word, Role::Part)).chain(STEPS.map(|word| (word, Role::Step)));
    for (word, role) in wanted.chain(values.map(|word| (word, Role::Value))) {
        assert!(words.iter().any(|known| (known.word, known.role) == (word, role)), "{word} has no help as a {role:?}");
    }
    for Word { word, usage, help, .. } in &words {
        assert!(
            help.ends_with('.') && help.starts_with(|first: char| first.is_uppercase() || first == '`'),
            "{word}: {help}"
        );
        assert!(!usage.is_empty(), "{word}");
    }
}
