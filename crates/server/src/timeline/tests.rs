//! Compares the timeline with a simple reference: a `Match` that is replayed from the start.

use quadrille_core::game::{Random, Record, Rng};
use quadrille_core::registry::Entry;

use super::*;

fn plain_log(game: &Match) -> Vec<LogEntry> {
    let shown = |entry: &Entry| (!game.position().hides(entry.mover, &entry.text, None)).then(|| entry.text.clone());
    game.log().iter().map(|entry| LogEntry { seat: entry.mover.seat(), text: shown(entry) }).collect()
}

#[test]
fn random_moves_and_undoes_agree_with_a_replay_and_keep_a_clients_log_correct() {
    let registry = quadrille_games::registry();
    let mut longest = 0;
    for (seed, kind) in (0..).zip(registry.kinds().chain(registry.kinds())) {
        let mut rng = Rng::new(seed);
        let mut twin = registry.replay(&Record::new(kind.about().name)).unwrap();
        let mut timeline = Timeline::new(twin.clone());
        let mut page = Vec::new();
        for _ in 0..600 {
            let kept = if twin.position().turn() == Turn::Over || rng.below(40) == 0 {
                let ply = twin.log().len().saturating_sub(1 + rng.below(30));
                let restored = timeline.current_ply();
                timeline.go_to(ply).unwrap();
                assert_eq!(timeline.go_to(restored).map(|_| timeline.position()), Ok(twin.position()));
                twin = twin.rewound(ply).unwrap();
                timeline.go_to(ply).unwrap()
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
            let ply = rng.below(twin.log().len() + 1);
            assert_eq!(&timeline.position_at(ply).unwrap(), twin.rewound(ply).unwrap().position());
            longest = longest.max(page.len());
        }
        assert_eq!(timeline.match_at(timeline.current_ply()).unwrap(), twin);
    }
    assert!(longest > 2 * CHECKPOINT_INTERVAL);
}

#[test]
fn a_visitors_game_takes_no_more_moves_once_they_have_taken_too_long() {
    let mut timeline = Timeline::new(quadrille_games::registry().replay(&Record::new("tictactoe")).unwrap());
    let mut trial = timeline.trial();
    trial.advance("b2").unwrap();
    timeline.playing_time = Duration::from_secs(MAX_PLAYING_SECONDS);
    assert!(timeline.entries_of(&trial).is_ok());
    work_limits::start(Duration::MAX);
    assert!(timeline.entries_of(&trial).unwrap_err().to_string().contains("limit of 20 seconds"));
}
