//! Names and remarks, made fit to show to strangers.

use quadrille_core::{Result, refuse};

const NICKNAME_LENGTH: usize = 32;
const NAME_LENGTH: usize = 48;
const REMARK_LENGTH: usize = 500;

pub(super) fn nickname(given: Option<&str>) -> Result<String> {
    Ok(tidy(given.unwrap_or_default(), "a nickname", NICKNAME_LENGTH)?.unwrap_or_else(|| "Anonymous".to_owned()))
}

/// Two people who agree on a name by voice should both find the room, so letter case does not count.
pub(super) fn room_name(given: &str) -> Result<Option<String>> {
    tidy(&given.to_lowercase(), "a room's name", NAME_LENGTH)
}

pub(super) fn remark(given: &str) -> Result<String> {
    let Some(remark) = tidy(given, "a remark", REMARK_LENGTH)? else { refuse!("there is nothing to say") };
    Ok(remark)
}

/// One line with single spaces, and with nothing that could turn the text around it or command a terminal.
fn tidy(given: &str, what: &str, most: usize) -> Result<Option<String>> {
    let is_unseen = |c: char| {
        matches!(c, '\u{200B}' | '\u{FEFF}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
            || (c.is_control() && !c.is_whitespace())
    };
    let text = given.replace(is_unseen, "").split_whitespace().collect::<Vec<_>>().join(" ");
    if text.chars().count() > most {
        refuse!("{what} is over the limit of {most} characters");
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
        fn a_tidied_name_is_one_line_and_finds_itself(given in "(.|[ \t\n\u{202E}İΣ]){0,30}") {
            if let Ok(Some(name)) = room_name(&given) {
                prop_assert!(!name.contains(char::is_control) && !name.contains("  "));
                prop_assert_eq!(room_name(&name), Ok(Some(name)));
            }
        }
    }
}
