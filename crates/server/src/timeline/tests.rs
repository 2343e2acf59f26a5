//! The timeline against its plain twin: a `Match` that is replayed from the start.

use quadrille_core::game::{Random, Record, Rng};
use quadrille_core::registry::Entry;

use super::*;

fn plain_log(game: &Match) -> Vec<LogEntry> {
    let shown = |entry: &Entry| (!game.position().hides(entry.mover, &entry.text, None)).then(|| entry.text.clone());
    game.log().iter().map(|entry| LogEntry { seat: entry.mover.seat(), text: shown(entry) }).collect()
}

#[test]
fn any_run_of_moves_and_undoes_agrees_with_a_replay_and_keeps_a_pages_log_right() {
    let registry = quadrille_games::registry();
    let mut longest = 0;
    for (seed, kind) in (0..).zip(registry.kinds().chain(registry.kinds())) {
        let mut rng = Rng::new(seed);
        let mut twin = registry.replay(&Record::new(kind.about().name)).unwrap();
        let mut timeline = Timeline::new(twin.clone());
        let mut page = Vec::new();
        for _ in 0..600 {
            let kept = if twin.position().turn() == Turn::Over || rng.below(40) == 0 {
                let place = twin.log().len().saturating_sub(1 + rng.below(30));
                let restored = timeline.standing();
                timeline.go_to(place).unwrap();
                assert_eq!(timeline.go_to(restored).map(|_| timeline.position()), Ok(twin.position()));
                twin = twin.rewound(place).unwrap();
                timeline.go_to(place).unwrap()
            } else {
                let (mut trial, legal) = (timeline.trial(), twin.position().legal());
                let mv = legal.get(rng.below(legal.len().max(1))).map_or("", String::as_str);
                trial.play(mv, &mut rng.clone()).unwrap();
                twin.play(mv, &mut rng).unwrap();
                timeline.extend(&timeline.entries_of(&trial).unwrap()).unwrap()
            };
            page.truncate(kept);
            page.extend(timeline.log(kept, None));
            assert!(page == plain_log(&twin) && timeline.position() == twin.position());
            let place = rng.below(twin.log().len() + 1);
            assert_eq!(&timeline.position_at(place).unwrap(), twin.rewound(place).unwrap().position());
            longest = longest.max(page.len());
        }
        assert_eq!(timeline.match_at(timeline.standing()).unwrap(), twin);
    }
    assert!(longest > 2 * MARK_EVERY);
}
