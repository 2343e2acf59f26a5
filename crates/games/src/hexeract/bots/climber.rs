//! A bot that makes for the best mountain in sight, by rule of thumb.

use quadrille_core::game::{Game, OptionSpec, Random, Rng, Seat};
use quadrille_core::search::{Bot, BotKind, Thinking};

use super::super::action::{Action, Amount, Currency, Who};
use super::super::rules::{Move, Rules, State};
use super::super::shape::Place;
use super::super::ways::Ways;
use super::super::world::{HIGHEST_TOLL, JUMP_FEE, Passage, SWAP_FEE};

/// The weight of one step, in which all else is reckoned.
const STEP: u32 = 10;
const FENCEHOP: u32 = 6;
/// A Fencehop that it lacks is a wait for payday or for its grant.
const LACKING_FENCEHOP: u32 = 30;
/// Less than a step, so that it never turns back on a whim.
const WHIM: u32 = 4;
/// A rival within so many steps of a mountain could take it straight back, and two that did so would never get anywhere.
const GUARDING: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Movies {
    Ride,
    /// Saves them to swap the best rival to the middle.
    Banish,
    /// Saves them to swap a mountain into its own path.
    Fetch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Climber {
    /// How far it will go out of its way to take a Vertoken from a rival.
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
            "Whether it goes out of its way for a rival's mountain: once the rival has left, never, or at their heels",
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

    /// Plays a whole turn, and gives its moves.
    pub(super) fn play(self, rules: &Rules, state: &mut State, rng: &mut Rng) -> Vec<Move> {
        let mut outing = Outing { style: self, who: state.seat as Who, rules, state, moves: Vec::new() };
        outing.prepare();
        while outing.settle() && outing.travel(rng) {}
        if outing.state.winners.is_none() {
            outing.moves.push(Move::End);
            rules.apply(outing.state, Move::End);
        }
        outing.moves
    }
}

/// A turn under way.
struct Outing<'a> {
    style: Climber,
    who: Who,
    rules: &'a Rules,
    state: &'a mut State,
    moves: Vec<Move>,
}

impl Outing<'_> {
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

    /// Does all that is worth doing where it stands. Says whether the game goes on.
    fn settle(&mut self) -> bool {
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
        let (here, shape) = (world.place_of(self.who), world.shape());
        if variant.has_slices {
            // A slice is worth saving for, if the best rival is caught in it.
            let there = self.best_rival().map(|rival| world.place_of(rival)).unwrap_or(here);
            let is_new = world.passage(self.who, there) != Passage::Own;
            let axis =
                (0..shape.widths.len()).find(|&axis| is_new && shape.entries(here)[axis] == shape.entries(there)[axis]);
            self.attempt(Action::HugeFence(axis.map(|axis| axis as u8)));
        } else if world.spaces.holds(self.who, world.spaces.at(here)) && !variant.keeps_tokens {
            if self.attempt(Action::Fence) {
                self.attempt(Action::Toll(here, HIGHEST_TOLL.into()));
            }
            while self.attempt(Action::Reinforce) {}
        }
    }

    /// Makes one move, or one swap, if it can.
    fn travel(&mut self, rng: &mut Rng) -> bool {
        let world = &self.state.world;
        let can_go = !world.has_moved(self.who) || !world.has_granted(self.who) || self.has(Currency::Movie) > 0;
        let Some(path) = can_go.then(|| self.path(rng)).flatten() else { return false };
        let (next, who) = (path[0], self.who);
        let passage = self.state.world.passage(who, next);
        let lacks_fencehop = matches!(passage, Passage::Barred(price) if price > self.has(Currency::Fencehop));
        self.attempt(Action::Grant(if lacks_fencehop { Currency::Fencehop } else { Currency::Movie }, who));

        // With the win in reach there is nothing left to save for.
        let is_last_leg = self.state.world.person(who).vertokens + 1 >= self.rules.variant.win;
        let rides =
            self.style.movies == Movies::Ride || (is_last_leg && self.has(Currency::Movie) + 1 >= path.len() as u64);
        if !rides && self.swap(&path).is_some_and(|swap| self.attempt(swap)) {
            return true;
        }
        // A fence ahead needs the weekly move, so the open space before it is ridden to.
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

    /// The places on the way to the mountain that it likes best.
    fn path(&self, rng: &mut Rng) -> Option<Vec<Place>> {
        let (world, who, fencehops) = (&self.state.world, self.who, self.has(Currency::Fencehop));
        let weigh = |place, passage| match passage {
            Passage::Barred(price) => {
                STEP + FENCEHOP * price as u32 + LACKING_FENCEHOP * price.saturating_sub(fencehops) as u32
            }
            _ if world.mine(world.spaces.at(place)) == Some(Currency::Movie)
                && !world.spaces.dug.contains(&world.spaces.at(place)) =>
            {
                STEP / 2
            }
            _ => STEP,
        };
        let jump = (fencehops >= JUMP_FEE).then_some(STEP + FENCEHOP * JUMP_FEE as u32);
        let greed = if world.variant.keeps_tokens { 0 } else { self.style.greed };
        let is_wary = self.style.is_wary && !world.variant.keeps_tokens;
        let mut best: Option<(u32, Place)> = None;
        let ways = Ways::explore(world, who, world.place_of(who), weigh, jump, |place, weight| {
            let space = world.spaces.at(place);
            if world.has_mountain(space) && !world.spaces.holds(who, space) {
                let is_near = |rival| world.shape().distance(world.place_of(rival), place) <= GUARDING;
                let reluctance = match world.spaces.holders(space).next() {
                    _ if is_wary && self.rivals().any(is_near) => greed + STEP,
                    Some(_) => 0,
                    None => greed,
                };
                let cost = weight + reluctance + rng.below(WHIM as usize) as u32;
                best = best.into_iter().chain([(cost, place)]).min();
            }
            best.is_none_or(|(cost, _)| weight <= cost)
        });
        let mut path: Vec<_> = ways.back_from(best?.1).collect();
        path.reverse();
        (!path.is_empty()).then_some(path)
    }

    fn swap(&self, path: &[Place]) -> Option<Action> {
        let (world, shape) = (&self.state.world, self.state.world.shape());
        if self.has(Currency::Movie) < SWAP_FEE {
            return None;
        }
        let here = world.place_of(self.who);
        let wanted = || {
            world
                .mountains()
                .filter(|&mountain| !world.spaces.holds(self.who, mountain))
                .map(|one| world.spaces.place(one))
        };
        if self.style.movies == Movies::Fetch {
            let is_bare = !world.has_mountain(world.spaces.at(path[0]));
            let farthest = wanted().max_by_key(|&place| shape.distance(here, place));
            return farthest.filter(|_| is_bare).map(|place| Action::Swap(path[0], place));
        }
        let there = world.place_of(self.best_rival()?);
        let mountains: Vec<_> = world.mountains().map(|one| world.spaces.place(one)).collect();
        let remoteness =
            |place: Place| mountains.iter().filter(|&&one| one != there).map(|&one| shape.distance(place, one)).min();
        let around = shape.neighbours(shape.centre).iter().copied().chain([shape.centre]);
        let exile = around.filter(|&place| place != here).max_by_key(|&place| remoteness(place))?;
        (there != here && remoteness(there) < Some(3)).then_some(Action::Swap(there, exile))
    }
}
