//! A heuristic bot that heads for the mountain that is cheapest to reach.

use quadrille_core::game::{Game, OptionSpec, Random, Rng, Seat};
use quadrille_core::search::{Bot, BotKind, Thinking};

use super::super::action::{Action, Amount, Currency, Who};
use super::super::paths::ShortestPaths;
use super::super::shape::Point;
use super::super::state::{Move, Rules, State};
use super::super::world::{JUMP_FEE, MAX_TOLL, Passage, SWAP_FEE};

/// The path weight of one step. The other weights are relative to it.
const STEP: u32 = 10;
const FENCEHOP: u32 = 6;
/// The extra weight of each Fencehop that the bot lacks, since it must wait for payday or for a grant.
const LACKING_FENCEHOP: u32 = 30;
/// The range of the random tie-break. It is less than a step, so it never makes the bot turn back.
const JITTER: u32 = 4;
/// A rival within this many steps of a mountain could retake it at once. Two bots that kept doing so would never
/// finish.
const GUARD_DISTANCE: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Movies {
    Ride,
    /// Saves Movies to swap the leading rival to the centre.
    Banish,
    /// Saves Movies to swap a mountain into its own path.
    Fetch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Climber {
    /// The extra path weight that the bot accepts to take a Vertoken from a rival.
    pub(super) greed: u32,
    /// Whether it leaves a mountain alone while a rival is near it.
    pub(super) is_wary: bool,
    pub(super) fences: bool,
    pub(super) movies: Movies,
}

pub(in super::super) fn kind() -> BotKind<Rules> {
    let options = vec![
        OptionSpec::choice(
            "steals",
            &["yes", "no", "always"],
            "Whether it detours for a rival's mountain: once the rival has left, never, or even with the rival near",
        ),
        OptionSpec::choice("fences", &["yes", "no"], "Whether it builds fences"),
        OptionSpec::choice(
            "movies",
            &["ride", "banish", "fetch"],
            "Whether it rides, or saves to swap a rival away or a mountain near",
        ),
    ];
    BotKind::new("climber", "Makes for the best mountain in sight, and fences it", options, |settings| {
        let movies = match settings.text("movies") {
            Some("banish") => Movies::Banish,
            Some("fetch") => Movies::Fetch,
            _ => Movies::Ride,
        };
        let greed = if settings.text("steals") == Some("no") { 0 } else { Climber::USUAL.greed };
        let is_wary = settings.text("steals") != Some("always");
        Ok(Box::new(Climber { greed, is_wary, fences: settings.text("fences") == Some("yes"), movies }))
    })
}

impl Bot<Rules> for Climber {
    fn plan(&mut self, rules: &Rules, state: &State, _: Seat, thinking: &mut Thinking) -> Vec<Move> {
        thinking.simulations += 1;
        self.play(rules, &mut state.clone(), &mut thinking.rng)
    }
}

impl Climber {
    pub(super) const USUAL: Self = Self { greed: 25, is_wary: true, fences: true, movies: Movies::Ride };

    /// Plays a whole turn on `state`, and returns its moves.
    pub(super) fn play(self, rules: &Rules, state: &mut State, rng: &mut Rng) -> Vec<Move> {
        let mut turn = TurnPlayer { style: self, who: state.seat as Who, rules, state, moves: Vec::new() };
        turn.prepare();
        while turn.act_here() && turn.travel(rng) {}
        if turn.state.winners.is_none() {
            turn.moves.push(Move::End);
            rules.apply(turn.state, Move::End);
        }
        turn.moves
    }
}

/// Plays one turn, and records its moves.
struct TurnPlayer<'a> {
    style: Climber,
    who: Who,
    rules: &'a Rules,
    state: &'a mut State,
    moves: Vec<Move>,
}

impl TurnPlayer<'_> {
    fn attempt(&mut self, action: Action) -> bool {
        let is_allowed = self.rules.allow(self.state, action).is_ok();
        if is_allowed {
            self.rules.apply(self.state, Move::Act(action));
            self.moves.push(Move::Act(action));
        }
        is_allowed
    }

    fn has(&self, currency: Currency) -> u64 {
        self.state.world.person(self.who).has(currency)
    }

    fn rivals(&self) -> impl Iterator<Item = Who> {
        (0..self.rules.players as Who).filter(|&other| other != self.who && self.state.world.person(other).is_player())
    }

    fn best_rival(&self) -> Option<Who> {
        self.rivals().max_by_key(|&rival| self.state.world.person(rival).vertokens)
    }

    fn builds(&self) -> bool {
        self.style.fences && self.best_rival().is_some()
    }

    fn prepare(&mut self) {
        let who = self.who;
        for rival in (0..self.rules.players as Who).filter(|&other| other != who) {
            self.attempt(Action::Object(rival));
        }
        while self.attempt(Action::Buy(Amount(1, Currency::Movie))) {}
    }

    /// Takes every useful action on the current space. Returns false if that wins the game.
    fn act_here(&mut self) -> bool {
        self.attempt(Action::Climb);
        if self.attempt(Action::SeeTheTruth([Some(self.who), None, None])) {
            return false;
        }
        self.attempt(Action::Dig);
        for product in Currency::PRODUCTS {
            while self.attempt(Action::Take(Amount(1, product))) {}
        }
        if self.builds() {
            self.build();
        }
        true
    }

    fn build(&mut self) {
        let (world, variant) = (&self.state.world, &self.rules.variant);
        let (here, shape) = (world.point_of(self.who), world.shape());
        if variant.has_slices {
            // A slice is worth saving for, if the best rival is caught in it.
            let there = self.best_rival().map(|rival| world.point_of(rival)).unwrap_or(here);
            let is_new = world.passage(self.who, there) != Passage::Own;
            let axis = (0..shape.widths.len())
                .find(|&axis| is_new && shape.coordinates(here)[axis] == shape.coordinates(there)[axis]);
            self.attempt(Action::HugeFence(axis.map(|axis| axis as u8)));
        } else if world.spaces.holds(self.who, world.spaces.at(here)) && !variant.keeps_tokens {
            if self.attempt(Action::Fence) {
                self.attempt(Action::Toll(here, MAX_TOLL.into()));
            }
            while self.attempt(Action::Reinforce) {}
        }
    }

    /// Makes one move or one swap. Returns false if it can do neither.
    fn travel(&mut self, rng: &mut Rng) -> bool {
        let world = &self.state.world;
        let can_go = !world.has_moved(self.who) || !world.has_granted(self.who) || self.has(Currency::Movie) > 0;
        let Some(path) = can_go.then(|| self.path(rng)).flatten() else { return false };
        let (next, who) = (path[0], self.who);
        let passage = self.state.world.passage(who, next);
        let lacks_fencehop = matches!(passage, Passage::Barred(price) if price > self.has(Currency::Fencehop));
        self.attempt(Action::Grant(if lacks_fencehop { Currency::Fencehop } else { Currency::Movie }, who));

        // When one more Vertoken wins, there is no reason to save Movies.
        let needs_one_more = self.state.world.person(who).vertokens + 1 >= self.rules.variant.win;
        let rides =
            self.style.movies == Movies::Ride || (needs_one_more && self.has(Currency::Movie) + 1 >= path.len() as u64);
        if !rides && self.swap(&path).is_some_and(|swap| self.attempt(swap)) {
            return true;
        }
        // Passing a fence takes the weekly move, so ride to the open space before it.
        let fence_is_next = path.get(1).is_some_and(|&after| self.state.world.passage(who, after) != Passage::Open);
        let owner = self.state.world.spaces.fences_on(self.state.world.spaces.at(next)).next().map(|(owner, _)| owner);
        let is_barred = matches!(passage, Passage::Barred(_));
        (rides && fence_is_next && self.attempt(Action::Ride(next)))
            || self.attempt(Action::Move(next))
            || (rides && self.attempt(Action::Ride(next)))
            || (is_barred && owner.is_some_and(|owner| self.attempt(Action::Claim(next, owner))))
            || (is_barred && (self.attempt(Action::Hop(next)) || self.attempt(Action::Break(next))))
            || self.attempt(Action::Jump(next))
    }

    /// The path to the best mountain, without the starting point.
    fn path(&self, rng: &mut Rng) -> Option<Vec<Point>> {
        let (world, who, fencehops) = (&self.state.world, self.who, self.has(Currency::Fencehop));
        let weigh = |point, passage| match passage {
            Passage::Barred(price) => {
                STEP + FENCEHOP * price as u32 + LACKING_FENCEHOP * price.saturating_sub(fencehops) as u32
            }
            _ if world.mine(world.spaces.at(point)) == Some(Currency::Movie)
                && !world.spaces.dug.contains(&world.spaces.at(point)) =>
            {
                STEP / 2
            }
            _ => STEP,
        };
        let jump = (fencehops >= JUMP_FEE).then_some(STEP + FENCEHOP * JUMP_FEE as u32);
        let greed = if world.variant.keeps_tokens { 0 } else { self.style.greed };
        let is_wary = self.style.is_wary && !world.variant.keeps_tokens;
        let mut best: Option<(u32, Point)> = None;
        let paths = ShortestPaths::explore(world, who, world.point_of(who), weigh, jump, |point, weight| {
            let space = world.spaces.at(point);
            if world.has_mountain(space) && !world.spaces.holds(who, space) {
                let is_near = |rival| world.shape().distance(world.point_of(rival), point) <= GUARD_DISTANCE;
                let penalty = match world.spaces.holders(space).next() {
                    _ if is_wary && self.rivals().any(is_near) => greed + STEP,
                    Some(_) => 0,
                    None => greed,
                };
                let cost = weight + penalty + rng.below(JITTER as usize) as u32;
                best = best.into_iter().chain([(cost, point)]).min();
            }
            best.is_none_or(|(cost, _)| weight <= cost)
        });
        let mut path: Vec<_> = paths.back_from(best?.1).collect();
        path.reverse();
        (!path.is_empty()).then_some(path)
    }

    fn swap(&self, path: &[Point]) -> Option<Action> {
        let (world, shape) = (&self.state.world, self.state.world.shape());
        if self.has(Currency::Movie) < SWAP_FEE {
            return None;
        }
        let here = world.point_of(self.who);
        let wanted = || {
            world
                .mountains()
                .filter(|&mountain| !world.spaces.holds(self.who, mountain))
                .map(|one| world.spaces.point(one))
        };
        if self.style.movies == Movies::Fetch {
            let is_bare = !world.has_mountain(world.spaces.at(path[0]));
            let farthest = wanted().max_by_key(|&point| shape.distance(here, point));
            return farthest.filter(|_| is_bare).map(|point| Action::Swap(path[0], point));
        }
        let there = world.point_of(self.best_rival()?);
        let mountains: Vec<_> = world.mountains().map(|one| world.spaces.point(one)).collect();
        let remoteness =
            |point: Point| mountains.iter().filter(|&&one| one != there).map(|&one| shape.distance(point, one)).min();
        let around = shape.neighbours(shape.centre).iter().copied().chain([shape.centre]);
        let destination = around.filter(|&point| point != here).max_by_key(|&point| remoteness(point))?;
        (there != here && remoteness(there) < Some(3)).then_some(Action::Swap(there, destination))
    }
}
