//! A player's quickest and cheapest ways to a space or to a win, if everybody else stands still.

mod schedule;
#[cfg(test)]
mod tests;
mod tour;

use std::sync::atomic::{AtomicBool, Ordering};

use quadrille_core::{Error, Result};
use quadrille_games::hexeract::action::{Action, Amount, Who};
use quadrille_games::hexeract::calendar::{Moment, WEEK, next_monday};
use quadrille_games::hexeract::shape::Place;
use quadrille_games::hexeract::words::Words;
use quadrille_games::hexeract::world::{Passage, Standing, World};
use serde::Serialize;

use super::log::{Log, when};
use schedule::{Aim, Edge, FARES, Timetable};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Routes {
    pub quickest: Route,
    pub cheapest: Route,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Route {
    pub moves: usize,
    /// The weeks that it reaches into, from this one.
    pub weeks: i64,
    pub(crate) arrives: String,
    pub movies: u64,
    pub fencehops: u64,
    /// As they would stand in the log.
    pub lines: Vec<String>,
    /// The digits of each location that is moved to.
    path: Vec<String>,
    #[serde(skip)]
    end: Moment,
}

/// `goal` is a location, or `win`. With `single_steps` there are no rides, jumps or swaps. It fails once `stop` is set.
pub fn plan(ledger: &Log, who: Who, goal: &str, single_steps: bool, stop: &AtomicBool) -> Result<Routes> {
    let mut words = Words(goal);
    let target = (!words.accept("win")).then(|| ledger.world.shape().place(&words.location()?)).transpose()?;
    words.end()?;
    let mut planner = Planner { ledger, world: ledger.world.clone(), who, single_steps, stop };
    // A location may be reached before a reset that is due, but a win comes after it.
    let mut routes = Vec::new();
    if let Some(reset) = ledger.world.next_reset() {
        if target.is_some() {
            routes = planner.routes(target)?;
        }
        planner.world.advance(reset, |_, _| ());
    }
    routes.extend(planner.routes(target)?);
    let spent = |route: &Route| route.movies + route.fencehops;
    let quickest = routes.iter().min_by_key(|route| (route.end, spent(route), route.moves)).cloned();
    let cheapest = routes.iter().min_by_key(|route| (spent(route), route.end, route.moves)).cloned();
    let both = quickest.zip(cheapest).map(|(quickest, cheapest)| Routes { quickest, cheapest });
    both.ok_or_else(|| Error::input("there is no way there within ten years"))
}

fn go_on_unless(stop: &AtomicBool) -> Result<()> {
    if stop.load(Ordering::Relaxed) { Err(Error::input("the search for a route was stopped")) } else { Ok(()) }
}

struct Planner<'a> {
    ledger: &'a Log,
    world: World,
    who: Who,
    single_steps: bool,
    stop: &'a AtomicBool,
}

impl Planner<'_> {
    /// The best for each aim, along each way that is worth trying.
    fn routes(&self, target: Option<Place>) -> Result<Vec<Route>> {
        let (world, who) = (&self.world, self.who);
        let earliest = world.barred_until().filter(|_| target.is_none()).unwrap_or(world.now());
        let (timetable, mut plans) = (Timetable::new(world, who, earliest), Vec::new());
        let paths = if target.is_none() { tour::paths(world, who, !self.single_steps, self.stop)? } else { Vec::new() };
        for aim in [Aim::Quickest, Aim::Cheapest] {
            if let Some(to) = target {
                let ends = [world.place_of(who), to].map(usize::from);
                plans.extend(timetable.best(aim, ends, |from| self.edges(from as Place, to), self.stop)?);
            }
            for path in &paths {
                plans.extend(timetable.best(aim, [0, path.len()], |done| self.edges_along(path, done), self.stop)?);
            }
        }
        plans.into_iter().map(|actions| self.rehearse(actions, target.is_none())).collect()
    }

    /// Every way on from a place. The nodes are places.
    fn edges(&self, from: Place, target: Place) -> Vec<Edge> {
        let (world, who) = (&self.world, self.who);
        let neighbours = world.shape().neighbours(from);
        let mut edges: Vec<_> =
            neighbours.iter().flat_map(|&to| self.steps(to.into(), to, world.passage(who, to))).collect();
        if self.single_steps {
            return edges;
        }
        // Neither a jump nor a swap is any dearer from here than from farther on.
        if from == world.place_of(who) {
            let own = world
                .spaces
                .fences()
                .filter(|&(_, owner, _)| owner == who)
                .map(|(space, ..)| world.spaces.place(space));
            edges.extend(own.map(|to| self.edge(to.into(), [None; 2], Action::Jump(to))));
            // The player's own space is swapped to the target's side.
            let beside = world.shape().neighbours(target)[0];
            if from != beside {
                let last_steps = self.steps(target.into(), target, world.passage(who, target));
                let swap = Some(Action::Swap(from, beside));
                edges.extend(last_steps.iter().map(|step| self.edge(step.to, [swap, step.first[1]], step.go)));
            }
        }
        edges
    }

    /// Every way to the next place of a path. The nodes are counts of places done.
    fn edges_along(&self, path: &[Place], done: usize) -> Vec<Edge> {
        let (world, to) = (&self.world, path[done]);
        let from = done.checked_sub(1).map_or(world.place_of(self.who), |last| path[last]);
        let passage = match world.passage(self.who, to) {
            Passage::Barred(_) if world.variant.has_single_fences && path[..done].contains(&to) => Passage::Open,
            passage => passage,
        };
        match world.shape().neighbours(from).contains(&to) {
            true => self.steps(done + 1, to, passage),
            false => vec![self.edge(done + 1, [None; 2], Action::Jump(to))],
        }
    }

    fn steps(&self, node: usize, to: Place, passage: Passage) -> Vec<Edge> {
        let open = [Action::Move(to), Action::Ride(to)].into_iter().take(if self.single_steps { 1 } else { 2 });
        match passage {
            Passage::Open => open.map(|go| self.edge(node, [None; 2], go)).collect(),
            Passage::Own => vec![self.edge(node, [None; 2], Action::Move(to))],
            Passage::Barred(_) if self.world.variant.has_single_fences => {
                open.map(|go| self.edge(node, [None, Some(Action::Break(to))], go)).collect()
            }
            Passage::Barred(_) => vec![self.edge(node, [None; 2], Action::Hop(to))],
        }
    }

    fn edge(&self, to: usize, first: [Option<Action>; 2], go: Action) -> Edge {
        let prices = || first.into_iter().flatten().chain([go]).filter_map(|action| self.world.price(self.who, action));
        let fare = FARES.map(|currency| prices().filter(|price| price.1 == currency).map(|price| price.0 as i64).sum());
        Edge { to, first, go, fare }
    }

    /// Plays the actions under the rules themselves, with the climbs that a win takes.
    fn rehearse(&self, actions: Vec<(Moment, Action)>, is_for_a_win: bool) -> Result<Route> {
        let (mut world, who, mut done) = (self.world.clone(), self.who, Vec::new());
        let mut spent = [0; 2];
        let mut play = |world: &mut World, moment, action| {
            world.advance(moment, |_, _| ());
            if let Some(Amount(count, currency)) = world.price(who, action) {
                spent[usize::from(currency == FARES[1])] += count;
            }
            done.push((world.now(), action));
            world.attempt(who, action).map_err(|fault| Error::system(format!("the route does not work: {fault:?}")))
        };
        let needs_wages = world.person(who).standing == Standing::Inactive
            && actions
                .iter()
                .any(|&(moment, action)| moment >= world.next_payday() && world.price(who, action).is_some());
        let mut actions = needs_wages.then_some((world.now(), Action::Activate)).into_iter().chain(actions);
        loop {
            let (here, now) = (world.person(who).space, world.now());
            let lacks = |world: &World| world.person(who).vertokens < world.variant.win;
            if is_for_a_win && lacks(&world) && world.has_mountain(here) && !world.spaces.holds(who, here) {
                play(&mut world, now, Action::Climb)?;
            }
            let Some((moment, action)) = actions.next().filter(|_| !is_for_a_win || lacks(&world)) else { break };
            play(&mut world, moment, action)?;
        }
        if is_for_a_win {
            let moment = world.barred_until().unwrap_or(world.now());
            play(&mut world, moment, Action::SeeTheTruth([Some(who), None, None]))?;
        }
        let path: Vec<_> =
            done.iter().filter_map(|(_, action)| Some(world.shape().digits(action.destination()?))).collect();
        let line = |&(moment, action): &_| format!("{} {}", when::written(moment), self.ledger.write(who, action));
        Ok(Route {
            moves: path.len(),
            weeks: (next_monday(world.now()) - next_monday(self.ledger.world.now())) / WEEK + 1,
            arrives: when::written(world.now()),
            movies: spent[0],
            fencehops: spent[1],
            lines: done.iter().map(line).collect(),
            path,
            end: world.now(),
        })
    }
}
