//! Plans a player's quickest and cheapest routes to a space or to a win, assuming that nobody else acts.

mod schedule;
#[cfg(test)]
mod tests;
mod tour;

use std::sync::atomic::{AtomicBool, Ordering};

use quadrille_core::{Error, Result};
use quadrille_games::hexeract::action::{Action, Amount, Who};
use quadrille_games::hexeract::calendar::{Moment, WEEK, next_monday};
use quadrille_games::hexeract::shape::Point;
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
    /// The number of calendar weeks that the route spans, counting the current one.
    pub weeks: i64,
    pub(crate) arrives: String,
    pub movies: u64,
    pub fencehops: u64,
    /// The route's actions, as log lines.
    pub lines: Vec<String>,
    /// The digits of each location that the player moves to.
    path: Vec<String>,
    #[serde(skip)]
    end: Moment,
}

/// Plans routes to `goal`, which is a location or `win`. With `single_steps` there are no rides, jumps or swaps. It
/// fails once `stop` is set.
pub fn plan(log: &Log, who: Who, goal: &str, single_steps: bool, stop: &AtomicBool) -> Result<Routes> {
    let mut words = Words(goal);
    let target = (!words.accept("win")).then(|| log.world.shape().point(&words.location()?)).transpose()?;
    words.end()?;
    let mut planner = Planner { log, world: log.world.clone(), who, single_steps, stop };
    // A location may be reached before a pending reset, but a win can only come after it.
    let mut routes = Vec::new();
    if let Some(reset) = log.world.next_reset() {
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

fn check_stop(stop: &AtomicBool) -> Result<()> {
    if stop.load(Ordering::Relaxed) { Err(Error::input("the search for a route was stopped")) } else { Ok(()) }
}

struct Planner<'a> {
    log: &'a Log,
    world: World,
    who: Who,
    single_steps: bool,
    stop: &'a AtomicBool,
}

impl Planner<'_> {
    /// The best route for each [`Aim`]: to `target`, or along each candidate tour if the goal is a win.
    fn routes(&self, target: Option<Point>) -> Result<Vec<Route>> {
        let (world, who) = (&self.world, self.who);
        let earliest = world.barred_until().filter(|_| target.is_none()).unwrap_or(world.now());
        let (timetable, mut plans) = (Timetable::new(world, who, earliest), Vec::new());
        let paths = if target.is_none() { tour::paths(world, who, !self.single_steps, self.stop)? } else { Vec::new() };
        for aim in [Aim::Quickest, Aim::Cheapest] {
            if let Some(to) = target {
                let ends = [world.point_of(who), to].map(usize::from);
                plans.extend(timetable.best(aim, ends, |from| self.edges(from as Point, to), self.stop)?);
            }
            for path in &paths {
                plans.extend(timetable.best(aim, [0, path.len()], |done| self.edges_along(path, done), self.stop)?);
            }
        }
        plans.into_iter().map(|actions| self.simulate(actions, target.is_none())).collect()
    }

    /// The edges out of a point, in the graph whose nodes are points.
    fn edges(&self, from: Point, target: Point) -> Vec<Edge> {
        let (world, who) = (&self.world, self.who);
        let neighbours = world.shape().neighbours(from);
        let mut edges: Vec<_> =
            neighbours.iter().flat_map(|&to| self.steps(to.into(), to, world.passage(who, to))).collect();
        if self.single_steps {
            return edges;
        }
        // A jump or a swap costs the same from anywhere, so only consider them at the start.
        if from == world.point_of(who) {
            let own = world
                .spaces
                .fences()
                .filter(|&(_, owner, _)| owner == who)
                .map(|(space, ..)| world.spaces.point(space));
            edges.extend(own.map(|to| self.edge(to.into(), [None; 2], Action::Jump(to))));
            // Swap the player's own space to a point next to the target.
            let beside = world.shape().neighbours(target)[0];
            if from != beside {
                let last_steps = self.steps(target.into(), target, world.passage(who, target));
                let swap = Some(Action::Swap(from, beside));
                edges.extend(last_steps.iter().map(|step| self.edge(step.to, [swap, step.first[1]], step.go)));
            }
        }
        edges
    }

    /// The edges to the next point of a fixed path. A node is the number of points already visited.
    fn edges_along(&self, path: &[Point], done: usize) -> Vec<Edge> {
        let (world, to) = (&self.world, path[done]);
        let from = done.checked_sub(1).map_or(world.point_of(self.who), |last| path[last]);
        let passage = match world.passage(self.who, to) {
            Passage::Barred(_) if world.variant.has_single_fences && path[..done].contains(&to) => Passage::Open,
            passage => passage,
        };
        match world.shape().neighbours(from).contains(&to) {
            true => self.steps(done + 1, to, passage),
            false => vec![self.edge(done + 1, [None; 2], Action::Jump(to))],
        }
    }

    fn steps(&self, node: usize, to: Point, passage: Passage) -> Vec<Edge> {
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

    /// Builds a route by playing the actions under the real rules, adding the climbs that a win needs.
    fn simulate(&self, actions: Vec<(Moment, Action)>, is_for_a_win: bool) -> Result<Route> {
        let (mut world, who, mut done) = (self.world.clone(), self.who, Vec::new());
        let mut spent = [0; 2];
        let mut play = |world: &mut World, moment, action| {
            world.advance(moment, |_, _| ());
            if let Some(Amount(count, currency)) = world.price(who, action) {
                spent[usize::from(currency == FARES[1])] += count;
            }
            done.push((world.now(), action));
            world.attempt(who, action).map_err(|error| Error::system(format!("the route does not work: {error:?}")))
        };
        let needs_income = world.person(who).standing == Standing::Inactive
            && actions
                .iter()
                .any(|&(moment, action)| moment >= world.next_payday() && world.price(who, action).is_some());
        let mut actions = needs_income.then_some((world.now(), Action::Activate)).into_iter().chain(actions);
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
        let line = |&(moment, action): &_| format!("{} {}", when::written(moment), self.log.write(who, action));
        Ok(Route {
            moves: path.len(),
            weeks: (next_monday(world.now()) - next_monday(self.log.world.now())) / WEEK + 1,
            arrives: when::written(world.now()),
            movies: spent[0],
            fencehops: spent[1],
            lines: done.iter().map(line).collect(),
            path,
            end: world.now(),
        })
    }
}
