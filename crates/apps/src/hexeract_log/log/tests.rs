//! Property tests on random logs, with every action and variant. `tests/all/hexeract` tests each clause of the rules.

use proptest::prelude::*;
use quadrille_core::game::{Random, Rng};
use quadrille_core::grid::{Dimension, Grid};
use quadrille_games::hexeract::action::Amount;
use quadrille_games::hexeract::calendar::DAY;
use quadrille_games::hexeract::shape::Point;
use quadrille_games::hexeract::world::{Space, Standing};

use super::super::report::{Format, Report};
use super::*;

const PEOPLE: Who = 4;
const KINDS: usize = 32;
const SWITCHES: [&str; 10] = [
    "huge=slice",
    "income=mines",
    "points=yes",
    "storage=yes",
    "fences=single",
    "gates=yes",
    "reinforce=yes",
    "claims=yes",
    "tokens=kept",
    "wrap=yes",
];

/// A small grid with rich players, so that most things happen.
pub(in super::super) fn opening(rng: &mut Rng) -> String {
    let switches: Vec<_> = SWITCHES.into_iter().filter(|_| rng.below(3) == 0).collect();
    let player = |name| format!("2022-03-28 state player {name} 111 fences 9 fencehops 5 movies 9 points 20\n");
    format!(
        "2022-03-28 set dimensions=3 win=3 {}\n{}",
        switches.join(" "),
        ["al", "bo", r##""Cy \"#3\"""##, "set"].map(player).concat()
    )
}

/// Picks a random action. It tries a few sets of arguments, or the rarer actions would always fail.
fn any_action(world: &World, who: Who, rng: &mut Rng) -> Action {
    let kind = rng.below(KINDS);
    let tries = [(); 4].map(|()| every_kind(world, who, rng)[kind]);
    tries.into_iter().find(|&action| world.check(who, action).is_ok()).unwrap_or(tries[0])
}

#[rustfmt::skip]
fn every_kind(world: &World, who: Who, rng: &mut Rng) -> [Action; KINDS] {
    use Action::*;
    let (shape, here) = (world.shape(), world.point_of(who));
    let near = shape.neighbours(here)[rng.below(shape.neighbours(here).len())];
    let (far, other) = (rng.below(shape.space_count()) as Point, rng.below(PEOPLE as usize) as Who);
    let amount = Amount(rng.below(3) as u64, Currency::PRODUCTS[rng.below(3)]);
    let rare =
        [Deregister, Deactivate, Give(amount, None), GiveVertoken(far, None), SeeTheTruth([None; 3]), Sell(amount)];
    [
        rare[rng.below(rare.len())], Register, Activate, Move(near), Move(near), Enter(near), Enter(near), Hop(near), Jump(far),
        Ride(near), Intend(near), Intend(near), Object(other), Withdraw(other), Fence, HugeFence(None), HugeFence(Some(1)),
        Swap(near, far), Grant(amount.1, other), Give(amount, Some(other)), GiveVertoken(here, Some(other)), Climb, Climb,
        SeeTheTruth([Some(other), None, None]), Dig, Buy(amount), Store(amount), Take(amount), Break(near),
        Toll(here, amount.0), Reinforce, Claim(near, other),
    ]
}

/// Generates a log. `watch` gets the world before each action, the actor, the action if it worked, and the world after.
pub(in super::super) fn random_log(
    seed: u64,
    length: usize,
    mut watch: impl FnMut(&World, Who, Option<Action>, &World),
) -> (String, Log) {
    let mut rng = Rng::new(seed);
    let mut text = opening(&mut rng);
    let mut log = Log::replay(&text, None).unwrap();
    for _ in 0..length {
        let now = log.world.now() + [0, 0, 0, 0, DAY / 4, DAY / 2, DAY][rng.below(7)];
        log.advance_to(now).unwrap();
        let (before, who) = (log.world.clone(), rng.below(PEOPLE as usize) as Who);
        let action = any_action(&before, who, &mut rng);
        let line = log.write(who, action);
        let event = log.append(&line, now).unwrap();
        assert_eq!(event.text, line);
        text += &(event.line() + "\n");
        watch(&before, who, event.failure.is_none().then_some(action), &log.world);
    }
    (text, log)
}

fn totals(world: &World) -> [i64; 3] {
    Currency::PRODUCTS.map(|product| {
        let stored = world.shape().points().map(|point| world.spaces.stored(Space(point), product));
        (0..PEOPLE).map(|who| world.person(who).has(product)).chain(stored).sum::<u64>() as i64
    })
}

/// What the rules say that an action makes or destroys, in Fences, Fencehops and Movies.
fn change(world: &World, who: Who, action: Action) -> [i64; 3] {
    let of = |product: Currency, count: i64| Currency::PRODUCTS.map(|one| if one == product { count } else { 0 });
    match action {
        Action::Fence | Action::Reinforce => [-1, 0, 0],
        Action::Claim(..) => [-2, 0, 0],
        Action::HugeFence(_) => [-5, 0, 0],
        Action::Jump(_) => [0, -3, 0],
        Action::Ride(_) => [0, 0, -1],
        Action::Swap(..) => [0, 0, -5],
        Action::Hop(to) | Action::Break(to) => {
            let variant = &world.variant;
            let others = world.spaces.fences_on(world.spaces.at(to)).filter(|&(owner, _)| owner != who);
            let prices =
                others.map(|(owner, fence)| (i64::from(fence.strength * fence.toll), std::cmp::Reverse(owner)));
            match prices.max() {
                Some((_, owner)) if variant.has_gates && world.person(owner.0).is_player() => [0; 3],
                Some((price, _)) => [0, -price, 0],
                None => [0, -1, 0],
            }
        }
        Action::Grant(product, _) => of(product, 1),
        Action::Dig => of(world.mine(world.person(who).space).unwrap(), 1),
        Action::Buy(Amount(count, product)) => of(product, count as i64),
        Action::Give(Amount(count, product), None) | Action::Sell(Amount(count, product)) => {
            of(product, -(count as i64))
        }
        Action::Deregister => Currency::PRODUCTS.map(|product| -(world.person(who).has(product) as i64)),
        _ => [0; 3],
    }
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(48))]

    #[test]
    fn assets_are_made_and_destroyed_only_as_the_rules_say(seed: u64) {
        let mut last: Option<World> = None;
        random_log(seed, 600, |before, who, action, after| {
            // Time alone brings only the reset and payday.
            if let Some(last) = last.replace(after.clone()) {
                let reset = last.next_reset().filter(|&reset| reset <= before.now());
                let is_paid = (reset.unwrap_or(0)..=before.now()).contains(&last.next_payday()) && !last.variant.has_mines;
                let income = (0..PEOPLE).filter(|&who| is_paid && last.person(who).standing == Standing::Active).count() as i64;
                assert_eq!(totals(before), totals(&last).map(|total| income + if reset.is_some() { 0 } else { total }));
            }
            let Some(action) = action else { return assert_eq!(before, after) };
            let made: Vec<_> = totals(after).into_iter().zip(totals(before)).map(|(now, then)| now - then).collect();
            assert_eq!(made, change(before, who, action), "{action:?}");

            let here = before.person(who).space;
            let tokens = match action {
                Action::Climb if before.variant.keeps_tokens => (!before.spaces.holds(who, here)).into(),
                Action::Climb => before.spaces.holders(here).next().is_none().into(),
                Action::GiveVertoken(_, None) => -1,
                Action::Deregister => -i64::from(before.person(who).vertokens),
                _ => 0,
            };
            assert_eq!(after.spaces.vertokens.len() as i64 - before.spaces.vertokens.len() as i64, tokens, "{action:?}");
            assert!(after.variant.keeps_tokens || after.mountains().all(|mountain| after.spaces.holders(mountain).count() <= 1));
            for who in 0..PEOPLE {
                let held = after.spaces.vertokens.iter().filter(|&&(space, holder)| holder == who && after.has_mountain(space));
                assert_eq!(after.person(who).vertokens as usize, held.count());
            }
        });
    }

    #[test]
    fn the_numbered_spaces_swap_as_the_general_grid_does(seed: u64) {
        let (mut reference, mut resets) = (None, None);
        random_log(seed, 200, |before, _, action, after| {
            let at = |point| after.shape().coordinates(point).iter().map(|&entry| entry.into()).collect::<Vec<i64>>();
            reference.take_if(|_| resets.is_some_and(|reset| reset <= before.now()));
            let grid = reference.get_or_insert_with(|| Grid::new([Dimension::Finite(3); 3]).unwrap());
            if let Some(Action::Swap(one, other)) = action {
                grid.swap(&at(one), &at(other)).unwrap();
            }
            assert!(after.shape().points().all(|point| grid.space_at(&at(point)) == Ok(at(after.spaces.at(point).0))));
            resets = after.next_reset();
        });
    }

    #[test]
    fn a_saved_state_carries_on_as_the_log_itself_does(seed: u64, cut in 5..400usize) {
        let (text, whole) = random_log(seed, 500, |_, _, _, _| ());
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let first = Log::replay(&lines[..cut].concat(), None).unwrap();
        prop_assert_eq!(Log::replay(&first.saved(), None).unwrap().saved(), first.saved());
        let second = Log::replay(&(first.saved() + &lines[cut..].concat()), None).unwrap();
        prop_assert_eq!(second.saved(), whole.saved());
        let reasons = |failed: &[Failure]| failed.iter().map(|failure| failure.reason.clone()).collect::<Vec<_>>();
        prop_assert_eq!(reasons(&[first.failed, second.failed].concat()), reasons(&whole.failed));
    }

    #[test]
    fn a_replay_gives_the_same_events_as_appending_line_by_line(seed: u64, length in 1..150usize) {
        let ((text, appended), (longer, _)) = (random_log(seed, length, |_, _, _, _| ()), random_log(seed, 200, |_, _, _, _| ()));
        prop_assert_eq!(&Log::replay(&(text + "\n# The end\n"), None).unwrap().events, &appended.events);
        // More may have happened in that same instant.
        prop_assert!(Log::replay(&longer, Some(appended.world.now())).unwrap().events.starts_with(&appended.events));
    }

    #[test]
    fn a_damaged_log_is_read_or_refused_with_a_line_number(seed: u64, edits in prop::collection::vec((any::<usize>(), "[\\[\\]\",:# 0-9a-zé“\\\\=-]{0,3}"), 1..4)) {
        let (text, log) = random_log(seed, 40, |_, _, _, _| ());
        let mut letters: Vec<_> = if seed % 2 == 0 { text } else { log.saved() }.chars().collect();
        for (at, piece) in edits {
            let at = at % letters.len();
            letters.splice(at..=at, piece.chars());
        }
        match Log::replay(&String::from_iter(letters), None) {
            Ok(log) => prop_assert!(Report::new(&log).written(Format::Text).lines().all(|line| line.chars().count() <= 72)),
            Err(error) => prop_assert!(error.is_bad_input() && error.to_string().starts_with("line "), "{error}"),
        }
    }
}

/// Without this, the properties above could pass vacuously.
#[test]
fn the_random_logs_include_every_action() {
    let mut kinds = std::collections::HashSet::new();
    for seed in 0..24 {
        random_log(seed, 600, |_, _, action, _| kinds.extend(action.as_ref().map(std::mem::discriminant)));
    }
    assert_eq!(kinds.len(), 29, "{kinds:?}");
}
