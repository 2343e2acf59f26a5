//! Virus as a game.

use quadrille_core::game::{Record, Rng};
use quadrille_core::testing::{registry_of, start};
use quadrille_lab::Arena;
use quadrille_virus::Viruses;
use serde_json::json;
use statrs::distribution::{ChiSquared, ContinuousCDF};

const GREEDY: &str = "Greedy/B1234/S2345/A8/R8/G1/L16/F1-16/X04e40";

#[test]
fn equal_viruses_win_equally_from_every_seat() {
    for players in [2, 3, 4] {
        // A small field, in which they meet and contest cells well before the end.
        let options = [("players", &*players.to_string()), ("contest", "fight"), ("size", "32"), ("generations", "40")];
        let mut arena = Arena::new(start(Viruses, &options), vec!["pick:virus=Blight"; players], 10_000);
        arena.fixed_seats = true;
        let wins = arena.run(|_| Ok(())).unwrap().seat_wins;
        let each = wins.iter().sum::<u64>() as f64 / players as f64;
        let statistic: f64 = wins.iter().map(|&won| (won as f64 - each).powi(2) / each).sum();
        assert!(each * players as f64 > 9000.0, "{wins:?}");
        assert!(ChiSquared::new(players as f64 - 1.0).unwrap().sf(statistic) > 0.001, "{wins:?}");
    }
}

#[test]
fn a_pick_is_a_secret_until_all_are_made_and_the_record_holds_it_whole() {
    let mut game = start(Viruses, &[("generations", "50")]);
    game.play("Moss", &mut Rng::new(1)).unwrap();
    let picks = |game: &quadrille_core::registry::Match, viewer| game.position().frame(viewer).scene["picks"].take();
    assert_eq!((&picks(&game, Some(0))[0]["name"], picks(&game, Some(1))), (&json!("Moss"), json!([null])));
    let refusal = game.play(GREEDY, &mut Rng::new(1)).unwrap_err().to_string();
    assert!(refusal.contains("over the budget of 100 (birth 72, "), "{refusal}");
    game.play("My_own/B2/S23/A1/R5/G8/L4/F1-4/X04e40", &mut Rng::new(1)).unwrap();
    assert_eq!(picks(&game, None)[1]["name"], "My own");
    let record = game.record().to_string();
    assert!(record.contains("Moss/B23/") && record.contains("@v1/"), "{record}");
    let newer = Record::read(&record.replace("@v1/", "@v2/")).unwrap().unwrap();
    assert!(registry_of(Viruses).replay(&newer).unwrap_err().to_string().contains("in format \"2\""));
}
