//! Risk It: a plain twin, the bots, and the author's tournaments.

use proptest::prelude::*;
use quadrille_core::game::{Random, Record, Rng, Turn};
use quadrille_core::registry::Match;
use quadrille_core::testing::{bot_turn, load, refusal, registry_of, seeded_cases, start, try_load};
use quadrille_lab::Arena;
use quadrille_riskit::RiskIt;
use serde_json::json;

fn record(options: &str, moves: &str) -> String {
    format!("Quadrille record 1\ngame: riskit\n{}\nmoves:\n{moves}", options.replace(", ", "\n"))
}

/// The rules as the manual gives them, on a list of squares.
struct Plain {
    squares: Vec<(Option<usize>, u32)>,
    mover: usize,
    keeps_ceded: bool,
}

impl Plain {
    fn new(keeps_ceded: bool) -> Self {
        let mut plain = Self { squares: vec![(None, 1); 64], mover: 3, keeps_ceded };
        ["c3", "f6", "f3", "c6"]
            .into_iter()
            .enumerate()
            .for_each(|(seat, name)| plain.squares[index(name)].0 = Some(seat));
        plain.next_turn();
        plain
    }

    fn units(&self, seat: usize) -> u32 {
        self.squares.iter().filter(|square| square.0 == Some(seat)).map(|square| square.1).sum()
    }

    fn next_turn(&mut self) {
        if let Some(next) = (1..4).map(|step| (self.mover + step) % 4).find(|&seat| self.units(seat) > 0) {
            self.mover = next;
            self.squares.iter_mut().filter(|square| square.0 == Some(next)).for_each(|square| square.1 += 1);
        }
    }

    fn legal(&self) -> Vec<String> {
        let is_mine = |square: usize| self.squares[square].0 == Some(self.mover);
        let pairs = (0..64).filter(|&from| is_mine(from)).flat_map(|from| (0..64).map(move |to| (from, to)));
        let attacks = pairs.filter(|&(from, to): &(usize, usize)| {
            !is_mine(to) && self.squares[from].1 > 1 && (from % 8).abs_diff(to % 8) + (from / 8).abs_diff(to / 8) == 1
        });
        attacks.map(|(from, to)| format!("{}-{}", name(from), name(to))).collect()
    }

    fn attack(&mut self, attack: &str, dice: Option<&str>) {
        let (from, to, mover) = (index(&attack[..2]), index(&attack[3..]), Some(self.mover));
        let loser = self.squares[to].0.filter(|&defender| 2 * self.units(self.mover) > 5 * self.units(defender));
        assert_eq!(loser.is_some(), dice.is_none());
        if let Some((ours, theirs)) = dice.and_then(|dice| dice[1..].split_once(':')) {
            assert_eq!((ours.len() as u32, theirs.len() as u32), (self.squares[from].1, self.squares[to].1));
            let score =
                |dice: &str| if dice.contains('0') { 0 } else { dice.chars().filter_map(|die| die.to_digit(10)).sum() };
            if score(ours) > score(theirs) {
                self.squares[to] = (mover, self.squares[from].1 / 2);
                self.squares[from].1 -= self.squares[to].1;
            } else {
                self.squares[from].1 = 1;
            }
        }
        for square in self.squares.iter_mut().filter(|square| loser.is_some() && square.0 == loser) {
            *square = (mover, if self.keeps_ceded { square.1 } else { 1 });
        }
        self.next_turn();
    }
}

fn index(name: &str) -> usize {
    usize::from(name.as_bytes()[0] - b'a' + 8 * (name.as_bytes()[1] - b'1'))
}

fn name(index: usize) -> String {
    format!("{}{}", char::from(b'a' + index as u8 % 8), index / 8 + 1)
}

proptest! {
    #![proptest_config(seeded_cases(12))]

    #[test]
    fn the_engine_plays_as_its_plain_twin(keeps_ceded: bool, seed: u64) {
        let mut game = start(RiskIt, &[("ceded", if keeps_ceded { "kept" } else { "one" })]);
        let (mut plain, mut rng) = (Plain::new(keeps_ceded), Rng::new(seed));
        while game.position().turn() != Turn::Over {
            let (legal, known) = (plain.legal(), game.log().len());
            prop_assert_eq!((game.position().turn(), &game.position().legal()), (Turn::Seat(plain.mover), &legal));
            let attack = &legal[rng.below(legal.len())];
            game.play(attack, &mut rng).unwrap();
            plain.attack(attack, game.log().get(known + 1).map(|entry| &*entry.text));
        }
        let scene = game.position().frame(None).scene;
        for (square, &(owner, units)) in plain.squares.iter().enumerate() {
            let cell = &scene["cells"][name(square)];
            prop_assert_eq!((&cell["owner"], &cell["units"]), (&json!(owner), &json!(units)));
        }
        prop_assert_eq!(game.position().winners().sole(), Some(plain.mover));
    }
}

#[test]
fn each_option_changes_a_battle_as_it_says() {
    let stacks = |options: &str, dice: &str| {
        let scene = load(RiskIt, &record(&format!("units: 4, neutral: 2, {options}"), &format!("c3-d3 @{dice}")))
            .position()
            .frame(None)
            .scene;
        [&scene["cells"]["c3"]["units"], &scene["cells"]["d3"]["units"]].map(|units| units.as_u64().unwrap())
    };
    assert_eq!(stacks("", "22222:54"), [3, 2]);
    assert_eq!(stacks("", "22222:55"), [1, 2]);
    assert_eq!(stacks("", "99990:11"), [1, 2]);
    assert_eq!(stacks("ties: attacker", "22222:55"), [3, 2]);
    assert_eq!(stacks("advance: all-but-one", "22222:54"), [1, 4]);
    assert_eq!(stacks("retreat: half", "22222:55"), [2, 2]);
    assert_eq!(stacks("roll: product", "22222:55"), [3, 2]);
    assert_eq!(stacks("roll: product", "22222:84"), [1, 2]);
    assert_eq!(stacks("growth: 3", "2222222:54"), [4, 3]);
}

#[test]
fn illegal_moves_and_options_are_explained() {
    let game = start(RiskIt, &[]);
    assert!(refusal(&game, "f3-f4").ends_with("f3 is not Pink's"));
    assert!(refusal(&game, "c3-d4").ends_with("d4 does not share a side with c3"));
    assert!(refusal(&game, "pass").ends_with("Pink can attack, and so may not pass"));
    assert!(refusal(&start(RiskIt, &[("needs", "3")]), "c3-c4").ends_with("c3 has 2 units, and an attack needs 3"));
    assert!(
        try_load(RiskIt, record("", "c3-c4 @123:4"))
            .unwrap_err()
            .to_string()
            .contains("a stack of 2 rolls a digit for each")
    );
    let error =
        |starts| registry_of(RiskIt).replay(&Record::new("riskit").with([("starts", starts)])).unwrap_err().to_string();
    assert_eq!(error("a1 b2"), "option starts: 4 players need a square each, and there are 2");
    assert_eq!(error("a1 b2 A1 c3"), "option starts: A1 is given twice");
}

#[test]
fn circular_and_scoring_pick_their_targets() {
    // It is Cyan's turn, with Pink to its left, Yellow above and Green to its right.
    let crowded = || load(RiskIt, &record("starts: c4 d4 d3 e4", "c4-b4 @00:1"));
    let choice = |bot, seed| bot_turn(&mut crowded(), bot, seed).0.remove(0);
    assert_eq!(choice("circular", 1), "d4-c4");
    assert_eq!(choice("circular:target=next", 1), "d4-d3");
    assert_eq!(choice("circular:target=highest", 1), "d4-e4");
    assert_eq!(choice("scoring", 1), "d4-e4");
    let mut top_half: Vec<_> = (0..20).map(|seed| choice("scoring:skill=0.5", seed)).collect();
    top_half.sort();
    top_half.dedup();
    assert_eq!(top_half, ["d4-d3", "d4-e4"]);
}

fn tournament(game: Match, pink: &str, games: u64) -> Arena {
    let mut arena = Arena::new(game, [pink, "random", "random", "random"], games);
    arena.fixed_seats = true;
    arena
}

#[test]
fn the_authors_first_three_tournaments_come_out_as_his() {
    for (pink, his_wins, his_mean) in [
        ("random", [270, 251, 240, 239], 356.0),
        ("circular", [759, 23, 56, 162], 162.0),
        ("scoring", [854, 66, 38, 42], 200.0),
    ] {
        let ours = tournament(start(RiskIt, &[]), pink, 1000).run(|_| Ok(())).unwrap();
        assert!(ours.seat_wins.iter().zip(his_wins).all(|(ours, his)| ours.abs_diff(his) <= 60), "{pink}: {ours:?}");
        assert!((ours.length.mean / his_mean - 1.0).abs() <= 0.15, "{pink}: {ours:?}");
    }
}

#[test]
fn mcts_copes_with_dice_and_four_seats() {
    let standings = tournament(start(RiskIt, &[]), "mcts:sims=150", 16).run(|_| Ok(())).unwrap();
    assert!(standings.win_shares[0].low > 0.25, "{standings:?}");
}

#[test]
fn strong_wins_far_more_than_its_share_against_three_scoring_bots() {
    let bots = ["strong:sims=1", "scoring", "scoring", "scoring"];
    let standings = Arena::new(start(RiskIt, &[]), bots, 120).run(|_| Ok(())).unwrap();
    assert!(standings.win_shares[0].low > 0.35, "{standings:?}");
}
