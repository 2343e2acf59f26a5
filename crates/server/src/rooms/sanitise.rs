//! Cleans up names and chat messages before other people see them. It does not escape HTML.

use quadrille_core::{Result, refuse};

pub(super) const ANONYMOUS: &str = "Anonymous";
const MAX_NICKNAME_CHARS: usize = 32;
const MAX_NAME_CHARS: usize = 48;
const MAX_CHAT_CHARS: usize = 500;

pub(super) fn nickname(given: Option<&str>) -> Result<String> {
    Ok(clean(given.unwrap_or_default(), "a nickname", MAX_NICKNAME_CHARS)?.unwrap_or_else(|| ANONYMOUS.to_owned()))
}

/// Two people who agree on a name by voice should both find the room, so letter case does not count.
pub(super) fn room_name(given: &str) -> Result<Option<String>> {
    clean(&given.to_lowercase(), "a room's name", MAX_NAME_CHARS)
}

pub(super) fn chat_message(given: &str) -> Result<String> {
    let Some(chat_message) = clean(given, "a remark", MAX_CHAT_CHARS)? else { refuse!("there is nothing to say") };
    Ok(chat_message)
}

/// Collapses whitespace, and removes control, zero-width and text-direction characters. `None` means nothing is left.
fn clean(given: &str, what: &str, max_chars: usize) -> Result<Option<String>> {
    let is_invisible = |c: char| {
        matches!(c, '\u{200B}' | '\u{FEFF}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
            || (c.is_control() && !c.is_whitespace())
    };
    let text = given.replace(is_invisible, "").split_whitespace().collect::<Vec<_>>().join(" ");
    if text.chars().count() > max_chars {
        refuse!("{what} is over the limit of {max_chars} characters");
    }
    Ok((!text.is_empty()).then_some(text))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_name_is_the_same_however_it_is_typed() {
        assert_eq!(room_name("\u{FEFF} Pink\u{A0}\tÉLÉPHANT\r\n"), Ok(Some("pink éléphant".to_owned())));
        assert_eq!(room_name(" \u{202E}\0"), Ok(None));
        assert_eq!(nickname(Some("<b>\u{1b}Zoë</b>")).as_deref(), Ok("<b>Zoë</b>"));
        assert!(nickname(Some(&"я".repeat(32))).is_ok() && nickname(Some(&"я".repeat(33))).is_err());
    }

    proptest! {
        #![proptest_config(quadrille_core::testing::seeded_cases(500))]
        #[test]
        fn a_cleaned_name_is_one_line_and_cleaning_it_again_changes_nothing(given in "(.|[ \t\n\u{202E}İΣ]){0,30}") {
            if let Ok(Some(name)) = room_name(&given) {
                prop_assert!(!name.contains(char::is_control) && !name.contains("  "));
                prop_assert_eq!(room_name(&name), Ok(Some(name)));
            }
        }
    }
}
