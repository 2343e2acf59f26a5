//! Proximity's MBF files, read by a registry in which other games import files too.

use proptest::prelude::*;
use quadrille_core::game::Rng;
use quadrille_core::testing::seeded_cases;
use quadrille_games::testing::{load, start, try_load};

#[test]
fn mbf_errors_give_their_location() {
    let error = |bytes: &[u8]| try_load(bytes).unwrap_err().to_string();
    assert_eq!(error(&[9, 9, 0, 2, 1, 1]), "MBF board: its header gives 2 mines, which takes 8 bytes, but it has 6");
    assert!(error(&[9, 9, 0, 2, 1, 1, 9, 0]).starts_with("MBF board: mine 2 is at column 9, row 0"));
    assert!(error(&[9, 9, 0, 2, 1, 1, 1, 1]).ends_with("b2 is given two mines"));
    assert!(error(&[200, 9, 0, 1, 1, 1]).starts_with("option width: expected a whole number from 1 to 100"));
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn mbf_goes_out_and_comes_back_as_bytes_or_as_text(width in 2..=100_usize, height in 1..=100_usize, share in 0.0..1.0, seed: u64) {
        let mines = 1 + (share * (width * height - 1) as f64) as usize;
        let [width, height, mines] = [width, height, mines].map(|number| number.to_string());
        let mut game = start("proximity", &[("width", &width), ("height", &height), ("mines", &mines), ("start", "blind")]);
        game.settle(&mut Rng::new(seed)).unwrap();
        prop_assert!(game.position().exports(Some(0)).is_empty());
        let export = game.position().open_exports().remove(0);
        prop_assert!(try_load(export.bytes.unwrap()).unwrap().log() == game.log());
        let pasted = format!("\u{FEFF}My board\r\n\r\n{}\r\n", export.text.to_lowercase());
        prop_assert!(load(&pasted).log() == game.log());
    }

    #[test]
    fn any_bytes_are_read_or_refused(bytes in proptest::collection::vec(0..6_u8, 0..12)) {
        prop_assert!(try_load(&bytes).map_or_else(|error| error.is_bad_input(), |game| game.game() == "proximity"));
    }
}
