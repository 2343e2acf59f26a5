//! Checks the planner against an exhaustive search.

use std::collections::HashSet;

use proptest::prelude::*;
use quadrille_games::hexeract::action::Currency;

use super::super::log::tests::random_log;
use super::*;

/// The earliest time at which any sequence of actions puts the player on the target's space.
fn soonest(world: &World, who: Who, target: Point) -> Moment {
    let (goal, mut now, mut worlds) = (world.spaces.at(target), world.now(), vec![world.clone()]);
    loop {
        let (mut seen, mut kept) = (HashSet::new(), Vec::new());
        while let Some(world) = worlds.pop() {
            let (person, here) = (world.person(who), world.point_of(who));
            if person.space == goal {
                return now;
            }
            if !seen.insert((
                here,
                person.space,
                person.standing,
                person.balances,
                world.has_moved(who),
                world.has_granted(who),
            )) {
                continue;
            }
            let steps = world
                .shape()
                .neighbours(here)
                .iter()
                .flat_map(|&to| [Action::Move(to), Action::Ride(to), Action::Hop(to)]);
            let swaps = world
                .shape()
                .neighbours(target)
                .iter()
                .filter(|_| here != target)
                .map(|&beside| Action::Swap(here, beside));
            let others = world.shape().points().map(Action::Jump).chain(FARES.map(|fare| Action::Grant(fare, who)));
            for action in steps.chain(swaps).chain(others).chain([Action::Activate]) {
                let mut after = world.clone();
                if after.attempt(who, action).is_ok() && after.spaces.at(target) == goal {
                    worlds.push(after);
                }
            }
            kept.push(world);
        }
        now = next_monday(now).min(world.calendar.next_payday(now));
        kept.iter_mut().for_each(|world| world.advance(now, |_, _| ()));
        worlds = kept;
    }
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(64))]

    #[test]
    fn every_route_works_and_nothing_is_quicker(seed: u64, target in 0..27u16, balances in (0..4u64, 0..7u64)) {
        let (_, mut log) = random_log(seed, 150, |_, _, _, _| ());
        prop_assume!(log.world.person(0).is_player());
        for (currency, count) in [(Currency::Fencehop, balances.0), (Currency::Movie, balances.1)] {
            log.world.person_mut(0).balances[currency as usize] = count;
        }
        let digits = log.world.shape().digits(target);
        for goal in ["win", &digits] {
            let Routes { quickest, cheapest } = plan(&log, 0, goal, false, &false.into()).unwrap();
            prop_assert!(quickest.end <= cheapest.end && cheapest.movies + cheapest.fencehops <= quickest.movies + quickest.fencehops);
            for route in [&quickest, &cheapest] {
                let mut after = log.clone();
                prop_assert!(route.lines.iter().all(|line| after.append(line, 0).unwrap().failure.is_none()));
                let has_arrived = if goal == "win" { after.wins.len() > log.wins.len() } else { after.world.point_of(0) == target };
                prop_assert!(has_arrived);
            }
            if goal != "win" && log.world.next_reset().is_none() && !log.world.variant.has_single_fences {
                prop_assert_eq!(when::written(quickest.end), when::written(soonest(&log.world, 0, target)));
            }
        }
    }
}
