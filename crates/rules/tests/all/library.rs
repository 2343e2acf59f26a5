//! The library's games.

use quadrille_core::game::{Rng, Turn};
use quadrille_core::registry::{Kind, Match};
use quadrille_core::testing::played;
use quadrille_rules::{TEMPLATES, library};

use crate::{library_file, read, start};

#[test]
fn every_file_has_its_credit_and_gives_no_warning() {
    assert_eq!(library().len(), 19);
    let texts =
        library().iter().map(|file| file.rules().unwrap()).chain(TEMPLATES.iter().map(|&(_, text)| text.into()));
    for file in texts.map(|text| read(&text)) {
        let (about, trial) = (file.about(), file.game(&file.settings([]).unwrap()).unwrap().trial(0));
        assert!(!about.authors.is_empty() && !about.summary.is_empty(), "{}", about.name);
        assert_eq!(trial.warnings, [], "{}", about.name);
    }
}

#[test]
fn every_option_works_at_both_its_ends() {
    for file in library() {
        for spec in file.options() {
            let ends = spec.kind.to_string();
            let values = ends.split(' ').filter(|word| word.parse::<i64>().is_ok() || ["yes", "no"].contains(word));
            for value in values {
                let game = start(file, &format!("{}={value}", spec.name));
                assert!(!game.position().legal().is_empty(), "{} {}={value}", game.game(), spec.name);
            }
        }
    }
}

#[test]
fn the_files_are_short() {
    for (name, most) in [("hex", 14), ("yavalath", 14), ("breakthrough", 20), ("reversi", 25), ("chess", 120)] {
        let text = library_file(name).rules().unwrap();
        let is_rule = |line: &&str| {
            !line.is_empty() && !["#", "\"", "option ", "about "].iter().any(|start| line.starts_with(start))
        };
        let lines = text.lines().map(str::trim).filter(is_rule).count();
        assert!(lines <= most, "{name} has {lines} lines");
    }
    for file in library() {
        assert!(file.rules().unwrap().lines().all(|line| line.chars().count() <= 120), "{}", file.about().name);
    }
}

/// As published, from depth 1. A 0 is a depth with no published count.
const COUNTS: [(&str, &[u64]); 9] = [
    ("fourinarow", &[7, 49, 343, 2401, 16807, 117_649, 823_536, 5_673_234]),
    ("reversi", &[4, 12, 56, 244, 1396, 8200, 55092, 390_216]),
    ("breakthrough", &[22, 484, 11132, 256_036, 6_182_818]),
    ("amazons", &[0, 2176, 0, 4_307_152]),
    ("clobber", &[180, 31252, 5_231_000]),
    ("pentago", &[0, 288, 0, 80640, 0, 21_934_080]),
    ("draughts", &[7, 49, 302, 1469, 7361, 36768, 179_255, 838_248]),
    ("ataxx", &[16, 256, 6460, 155_888, 4_752_668]),
    ("chess", &[20, 400, 8902, 197_281, 4_865_609, 119_060_324]),
];

#[test]
fn the_published_counts_hold() {
    for (name, counts) in COUNTS {
        let game = start(library_file(name), "");
        for (depth, &count) in (1..).zip(counts).filter(|&(_, &count)| count > 0) {
            assert_eq!(game.position().perft(depth, &Rng::new(0)), Ok(count), "{name} at depth {depth}");
        }
    }
}

/// Chess from the first field of a FEN, with White to move and these rooks able to castle.
fn chess_from(placement: &str, castling: &str) -> Match {
    let mut setup = "setup\n".to_owned();
    for (row, pieces) in (1..=8).rev().zip(placement.split('/')) {
        let cells = pieces.chars().flat_map(|letter| vec![letter; letter.to_digit(10).unwrap_or(1) as usize]);
        for (column, letter) in ('a'..).zip(cells).filter(|(_, letter)| letter.is_alphabetic()) {
            let kind = ["king", "queen", "rook", "bishop", "knight", "pawn"]
                ["kqrbnp".find(letter.to_ascii_lowercase()).unwrap()];
            setup += &format!(
                "    put {kind} on {column}{row} for {}\n",
                if letter.is_uppercase() { "White" } else { "Black" }
            );
        }
    }
    let rules = library_file("chess").rules().unwrap();
    start(&read(&format!("{rules}setup: remove board\n{setup}    put castling on [{castling}]\n")), "")
}

/// The Chess Programming Wiki's positions 2 to 5, which are full of castling, promotions and captures in passing.
#[test]
fn chess_has_the_published_counts_of_its_hard_positions() {
    for (placement, castling, depth, count) in [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", "a1, h1, a8, h8", 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", "", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1", "a8, h8", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R", "a1, h1", 3, 62_379),
    ] {
        assert_eq!(chess_from(placement, castling).position().perft(depth, &Rng::new(0)), Ok(count), "{placement}");
    }
}

fn after(name: &str, options: &str, moves: &str) -> Match {
    played(start(library_file(name), options), moves)
}

fn result(game: &Match) -> Option<Vec<usize>> {
    (game.position().turn() == Turn::Over).then(|| game.position().winners().iter().collect())
}

#[test]
fn chess_repeats_a_position_that_follows_a_double_step() {
    let there_and_back = "g8-f6 g1-f3 f6-g8 f3-g1";
    assert_eq!(result(&after("chess", "", &format!("e2-e4 {there_and_back}"))), None);
    assert_eq!(result(&after("chess", "", &format!("e2-e4 {there_and_back} {there_and_back}"))), Some(vec![0, 1]));
}

#[test]
fn pentago_wins_by_placing_only_if_early() {
    let moves = "a1 e5-clockwise a2 e5-clockwise b1 e5-clockwise b2 e5-clockwise c1 e5-clockwise c2 e5-clockwise \
        d1 e5-clockwise a3 e5-clockwise e1";
    assert_eq!(result(&after("pentago", "", moves)), Some(vec![0]));
    assert_eq!(result(&after("pentago", "early=no", moves)), None);
    assert_eq!(result(&after("pentago", "early=no", &format!("{moves} b2-clockwise"))), None);
}

#[test]
fn yavalath_for_three_must_block_and_puts_a_loser_out() {
    let threat = "a5 a7 e1 b5 c7 g1 d5 e7";
    assert_eq!(after("yavalath", "players=3", threat).position().legal(), ["c5"]);
    assert!(after("yavalath", "", "a5 a7 b5 c7 d5").position().legal().len() > 1);
    assert_eq!(result(&after("yavalath", "", "a5 a7 b5 c7 d5 e7 c5")), Some(vec![0]));
    let game = after("yavalath", "players=3", "a5 a7 e1 b5 b7 g1 c5 a9 i1");
    assert_eq!((game.position().turn(), game.position().knocked_out().sole()), (Turn::Seat(1), Some(0)));
    assert_eq!(result(&played(game, "c7")), Some(vec![2]));
}

#[test]
fn konane_jumps_on_in_one_line_and_may_stop() {
    let game = start(library_file("konane"), "");
    let counts: Vec<_> = (1..=6).map(|depth| game.position().perft(depth, &Rng::new(0)).unwrap()).collect();
    assert_eq!(counts[..5], [4, 12, 28, 172, 892]);
    let rules = library_file("konane").rules().unwrap();
    let gaps =
        read(&format!("{rules}setup: remove c1 | e1 | e3\n").replace("turn > 2", "yes").replace("turn <= 2", "no"));
    let from_the_corner: Vec<_> =
        start(&gaps, "").position().legal().into_iter().filter(|mv| mv.starts_with("a1")).collect();
    assert_eq!(from_the_corner, ["a1-c1", "a1-e1"]);
}

/// Whether the seat to move wins with perfect play, in a game that has no draws.
fn wins(game: &Match) -> bool {
    let Turn::Seat(seat) = game.position().turn() else { unreachable!() };
    game.position().legal().iter().any(|mv| {
        let next = played(game.resumed(game.position().clone()), mv);
        result(&next).map_or_else(|| !wins(&next), |winners| winners == [seat])
    })
}

#[test]
fn small_boards_have_their_published_values() {
    for (name, options, first_wins) in [
        ("nogo", "size=3", true),
        ("hex", "size=3", true),
        ("domineering", "width=4 height=4", true),
        ("domineering", "width=5 height=5", false),
    ] {
        assert_eq!(wins(&start(library_file(name), options)), first_wins, "{name} {options}");
    }
}
