//! What an editor is told.

use proptest::prelude::*;
use quadrille_core::game::{Game, Rng};
use quadrille_core::registry::Kind;
use quadrille_rules::{RuleFile, RuleGame};

use crate::{HEAD, PLACE, game, library_file, start};

#[test]
fn a_mistake_has_its_columns_as_a_browser_counts_them() {
    let draft = RuleFile::draft(&format!("{HEAD}{PLACE}about \"🎲\" 7\r\ndefine é = emtpy")).unwrap();
    let places: Vec<_> = draft.game.unwrap_err().iter().map(|mistake| mistake.place).collect();
    assert_eq!(places, [Some((9, 11, 12)), Some((10, 11, 16))]);
    let names: Vec<_> = draft.names.iter().map(|name| (&*name.name, name.line)).collect();
    assert_eq!(names, [("Black", 4), ("White", 4), ("stone", 5), ("é", 10), ("place", 6), ("cell", 7)]);
}

#[test]
fn a_piece_that_cannot_move_is_told_what_stops_it() {
    let (chess, mut played) = (library_file("chess"), start(library_file("chess"), ""));
    played.play("e2-e4 e7-e5 d2-d3 f8-b4 b1-c3 a7-a6", &mut Rng::new(0)).unwrap();
    let (rules, text) = (game(chess, ""), chess.rules().unwrap());
    let why_not = |mv| {
        let explanation = rules.why_not(&played.position().view::<RuleGame>(None).unwrap(), mv).unwrap();
        (explanation.why, text.lines().nth(explanation.line.unwrap() - 1).unwrap().trim())
    };
    assert!(
        matches!(why_not("c3"), (why, line) if why.contains("own king") && line.starts_with("require not in_check"))
    );
    assert!(
        matches!(why_not("h1"), (why, line) if why.starts_with("there is no `target` for h1") && line.starts_with("choose target"))
    );
    assert!(why_not("g1").0.contains("needs a choice of `target` too"));
    assert!(rules.why_not(&rules.start(), "e2-e4").is_none());
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(300))]

    /// As when somebody is half way through typing.
    #[test]
    fn a_draft_has_mistakes_just_when_the_file_is_refused_and_each_is_within_its_line(
        at in any::<prop::sample::Index>(), cut in 0..12_usize, typed in "[ \n\"(é🎲a1#]{0,3}",
    ) {
        let letters: Vec<_> = library_file("konane").rules().unwrap().chars().collect();
        let at = at.index(letters.len());
        let text: String = letters[..at].iter().copied().chain(typed.chars()).chain(letters[at..].iter().copied().skip(cut)).collect();
        let mistakes = RuleFile::draft(&text).unwrap().game.err().unwrap_or_default();
        prop_assert_eq!(mistakes.is_empty(), RuleFile::read(&text).is_ok());
        for (line, from, to) in mistakes.iter().filter_map(|mistake| mistake.place) {
            prop_assert!(from <= to && to <= text.lines().nth(line - 1).unwrap().encode_utf16().count());
        }
    }
}
