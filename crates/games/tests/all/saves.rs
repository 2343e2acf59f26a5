//! The original Sparklies program's saves, read by a registry in which other games import files too.

use proptest::prelude::*;
use quadrille_core::testing::{played, seeded_cases};
use quadrille_games::testing::{SAVES, load, start, try_load};

fn saved(game: &quadrille_core::registry::Match) -> Option<String> {
    game.position().exports(None).pop().map(|export| export.text)
}

#[test]
fn a_save_is_written_as_it_was_read() {
    for save in SAVES {
        assert_eq!(saved(&load(save)).as_deref(), Some(save));
    }
}

#[test]
fn a_save_is_written_only_where_it_can_hold_the_position() {
    let holds = |moves| saved(&played(load(SAVES[0]), moves)).is_some();
    assert_eq!(["Ca1", "Ca1 Aa1", "Ca1 Aa1 D-", "Ca1 Aa1 D- Cb1 Ab1 D-"].map(holds), [false, false, false, true]);
}

#[test]
fn a_pasted_save_loads_whatever_text_surrounds_it() {
    let save = SAVES[0];
    let (head, tail) = save.split_at(40);
    for pasted in [
        format!("  {save}\n\n"),
        format!("\"{save}\""),
        format!("“{save}”,"),
        format!("' {save} '"),
        format!("\u{FEFF}{head}\r\n{tail}\r\n"),
        format!("> {head}\n> {tail}"),
        save.replace(':', " : "),
        format!("Game 2, played at 20:15\n\n{save}\nBlack to move in round 8"),
        format!("Load {save}, then take the corner"),
        format!("Consider {save},  and as black select H4, then turn E7 to blue and start cycling from D4 to H8."),
        format!("Later on in game 3: {save}  lets you take B2: then activate F4"),
        format!("At 20:15 {head}\n{tail} 4 moves from the end"),
    ] {
        assert_eq!(try_load(&pasted), Ok(load(save)), "{pasted}");
    }
    let utf16: Vec<u8> = format!("\u{FEFF}{save}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(try_load(utf16), Ok(load(save)));
}

#[test]
fn an_invalid_save_is_refused_with_the_error_and_its_location() {
    let save = SAVES[0];
    for (invalid, expected) in [
        (save.replace("122:3", "122:4"), "the check digit (field 7) is \"4\", but the digits before it give 3"),
        (save.replace("122:3", ":3"), "the board (field 6): too short: it gives 78 cells, but a 9×9 board has 81"),
        (save.replace(":201", ":291"), "the board (field 6): cell b1 is \"9\", but must be a digit from 0 to 8"),
        (save.replace(":201", ":2O1"), "the board (field 6): cell b1 is \"O\""),
        (save.replace("3:9:2:4", "4:9:2:4"), "header field 1 is \"4\", and only 3 has a known meaning there"),
        (save.replace(":2:4:1:", ":2:4:2:"), "header field 5 is \"2\", and only 1 has a known meaning there"),
        (save.replace("3:9:", "3:99:"), "header field 2, the size, is \"99\", but must be from 3 to 26"),
        (save.replace("122:3", "122"), "it has 6 fields, but must have 7"),
        (format!("{save}\n{save}"), "there are 2 saves here"),
        (format!("{}, then H4", save.replace("122:3", "122:4")), "the check digit (field 7) is \"4\", but"),
    ] {
        let message = try_load(&invalid).unwrap_err().to_string();
        assert!(message.starts_with(&format!("Sparklies save: {expected}")), "{message}");
    }
}

fn any_position() -> impl Strategy<Value = (usize, String, String)> {
    let marks =
        |set: &str, size: usize| proptest::string::string_regex(&format!("[{set}]{{{}}}", size * size)).unwrap();
    (3..=26usize).prop_flat_map(move |size| (Just(size), marks("RGB", size), marks("012", size)))
}

proptest! {
    #![proptest_config(seeded_cases(100))]

    #[test]
    fn any_position_survives_a_save((size, colours, owners) in any_position()) {
        let game = start("sparklies", &[("size", &size.to_string()), ("colours", &colours), ("owners", &owners)]);
        prop_assert_eq!(load(&saved(&game).unwrap()), game);
    }

    #[test]
    fn one_wrong_character_never_loads_as_another_position(at in 0..SAVES[0].len(), wrong in "[0-9:xé ]") {
        let mut save = SAVES[0].to_owned();
        save.replace_range(at..=at, &wrong);
        prop_assert_eq!(try_load(&save).is_ok(), save == SAVES[0]);
    }
}
