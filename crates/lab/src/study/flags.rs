//! A study's settings as flags of `quadrille sweep`, for the commands that it suggests.

use super::file::{Choice, StudyConfig};

/// The keys of a study's file, written as flags.
pub(super) struct Flags {
    /// The game's name, or its rule file's path.
    pub(super) game: String,
    /// The flags that give all its combinations, or `None` if only a file can express them.
    pub(super) rules: Option<Vec<String>>,
    /// The flags for random opening moves and for the move cap.
    pub(super) play: Vec<String>,
    pub(super) effort: Option<f64>,
}

impl Flags {
    pub(super) fn of(config: &StudyConfig) -> Self {
        let vary = |choices: &Vec<Choice>| {
            let values: Vec<_> = choices.iter().map(|(_, value)| value.as_str()).collect();
            let separator = if values.iter().any(|value| value.contains([',', ' '])) { ";" } else { "," };
            flag(if values.len() == 1 { "set" } else { "vary" }, format!("{}={}", choices[0].0, values.join(separator)))
        };
        let set = config.common.set.iter().map(|(name, value)| flag("set", format!("{name}={value}")));
        let is_plain = config.cases.is_empty()
            && !config.skip_invalid
            && !config.vary.iter().flatten().any(|(_, value)| value.contains(';'));
        let random = (config.random_moves > 0).then(|| flag("random-moves", config.random_moves));
        Self {
            game: shell_word(&config.game),
            rules: is_plain.then(|| set.chain(config.vary.iter().map(vary)).collect()),
            play: random.into_iter().chain(config.max_moves.map(|moves| flag("max-moves", moves))).collect(),
            effort: config.effort,
        }
    }
}

/// Writes `--name value`, with the value quoted for a shell if necessary.
pub(super) fn flag(name: &str, value: impl ToString) -> String {
    format!("--{name} {}", shell_word(&value.to_string()))
}

fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|character| character.is_ascii_alphanumeric() || "=,.:+-_/".contains(character));
    if is_plain { text.to_owned() } else { shell_words::quote(text).into_owned() }
}
