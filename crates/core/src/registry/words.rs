//! Splitting a line of moves into single moves.

use std::borrow::Cow;

/// Marks a chance outcome in a Record.
pub(super) const CHANCE_MARK: char = '@';

/// The moves in `line`, less any comma after each. A word that `continues` takes the next too.
pub(super) fn moves_in(line: &str, continues: impl Fn(&str) -> bool) -> impl Iterator<Item = Cow<'_, str>> {
    let mut words = line.split_whitespace().map(|word| word.trim_matches([',', ';'])).filter(|word| !word.is_empty());
    std::iter::from_fn(move || {
        let word = words.next()?;
        let rest = continues(word).then(|| words.next()).flatten();
        Some(rest.map_or(Cow::Borrowed(word), |rest| Cow::Owned(format!("{word}{rest}"))))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_written_with_a_space_is_joined_up() {
        let moves: Vec<_> = moves_in(" C h4,\tAe7 ; D - D", |word| word.len() == 1).collect();
        assert_eq!(moves, ["Ch4", "Ae7", "D-", "D"]);
    }
}
