//! The Hexeract as numbers. The actions are a grid for each kind that names a space, and then the rest. Those that are
//! too many to list have no numbers.

use quadrille_core::game::{Encoding, Planes, Seat};

use super::action::{Action, Amount, Currency, Who};
use super::calendar::WEEK;
use super::shape::{MAX_DIMENSIONS, Point};
use super::state::{Move, Rules, State};
use super::world::{Fence, MAX_STRENGTH, MAX_TOLL, Space};

/// Claims come after these, with a grid for each owner.
const GRIDS: usize = 6;
const PRODUCTS: usize = Currency::PRODUCTS.len();
/// Where each kind starts among the rest.
const SLICES: usize = 6;
const TRADES: usize = SLICES + MAX_DIMENSIONS;
const PEOPLE: usize = TRADES + 2 * PRODUCTS;
const PER_PERSON: usize = PRODUCTS + 3;
const AMOUNTS: std::ops::RangeInclusive<i64> = 0..=i64::MAX;

impl Rules {
    fn grid_actions(&self) -> usize {
        (GRIDS + if self.variant.has_claims { self.players } else { 0 }) * self.variant.shape.space_count()
    }
}

impl Encoding<Self> for Rules {
    fn action_count(&self) -> usize {
        self.grid_actions() + PEOPLE + self.players * PER_PERSON
    }

    fn action(&self, mv: Move) -> usize {
        let at = |grid: usize, point: Point| grid * self.variant.shape.space_count() + usize::from(point);
        let rest = self.grid_actions();
        let person = |who: Who, kind: usize| rest + PEOPLE + who as usize * PER_PERSON + kind;
        let Move::Act(action) = mv else { return rest };
        match action {
            Action::Move(to) => at(0, to),
            Action::Ride(to) => at(1, to),
            Action::Hop(to) => at(2, to),
            Action::Enter(to) => at(3, to),
            Action::Jump(to) => at(4, to),
            Action::Break(point) => at(5, point),
            Action::Claim(point, owner) => at(GRIDS + owner as usize, point),
            Action::Climb => rest + 1,
            Action::Fence => rest + 2,
            Action::Dig => rest + 3,
            Action::Reinforce => rest + 4,
            Action::HugeFence(axis) => rest + axis.map_or(5, |axis| SLICES + usize::from(axis)),
            Action::Buy(Amount(_, product)) => rest + TRADES + product as usize,
            Action::Take(Amount(_, product)) => rest + TRADES + PRODUCTS + product as usize,
            Action::Grant(product, who) => person(who, product as usize),
            Action::SeeTheTruth([Some(who), ..]) => person(who, PRODUCTS),
            Action::Object(who) => person(who, PRODUCTS + 1),
            Action::Withdraw(who) => person(who, PRODUCTS + 2),
            _ => self.action_count(),
        }
    }

    fn plane_shape(&self) -> Vec<usize> {
        self.variant.shape.widths.iter().map(|&width| width.into()).collect()
    }

    fn observe(&self, State { world, week, .. }: &State, seat: Seat, planes: &mut Planes) {
        let (spaces, space) = (&world.spaces, |point: usize| world.spaces.at(point as Point));
        let marked = |planes: &mut Planes, name: &dyn std::fmt::Display, members: &mut dyn Iterator<Item = Space>| {
            let mut words = vec![0; world.shape().space_count().div_ceil(64)];
            members
                .map(|space| usize::from(spaces.point(space)))
                .for_each(|point| words[point / 64] |= 1 << (point % 64));
            planes.set(name, &words);
        };
        marked(planes, &"mountains", &mut world.mountains());
        for (side, name) in Planes::sides(seat, self.players) {
            let (who, person) = (side as Who, world.person(side as Who));
            marked(planes, &format_args!("{name}: place"), &mut person.is_player().then_some(person.space).into_iter());
            marked(
                planes,
                &format_args!("{name}: vertokens"),
                &mut world.mountains().filter(|&mountain| spaces.holds(who, mountain)),
            );
            let fence = |point| {
                Some(space(point)).filter(|&space| spaces.is_fenced(space)).and_then(|space| spaces.fence(space, who))
            };
            let part = |point, part: fn(Fence) -> u8| fence(point).map_or(0, part).into();
            planes.each(format_args!("{name}: fence strength"), 0..=MAX_STRENGTH.into(), |point| {
                part(point, |fence| fence.strength)
            });
            if self.variant.has_gates {
                planes.each(format_args!("{name}: toll"), 0..=MAX_TOLL.into(), |point| part(point, |fence| fence.toll));
            }
            for currency in Currency::PRODUCTS.into_iter().chain(self.variant.has_points.then_some(Currency::Point)) {
                planes.number(format_args!("{name}: {}s", currency.name()), AMOUNTS, person.has(currency) as i64);
            }
            planes.flag(format_args!("{name}: has moved"), world.has_moved(who));
            planes.flag(format_args!("{name}: has granted"), world.has_granted(who));
        }
        for product in Currency::PRODUCTS {
            if self.variant.has_mines {
                let is_full = |space| world.mine(space) == Some(product) && !spaces.dug.contains(&space);
                planes.each(format_args!("{} mines", product.name()), 0..=1, |point| is_full(space(point)).into());
            }
            if self.variant.has_storage {
                planes.each(format_args!("{}s stored", product.name()), AMOUNTS, |point| {
                    spaces.stored(space(point), product) as i64
                });
            }
        }
        planes.number("weeks left", 0..=self.weeks.into(), (self.weeks - week).into());
        planes.number("weeks to payday", AMOUNTS, (world.next_payday() - world.now()) / WEEK);
        planes.seat(seat, self.players);
    }
}
