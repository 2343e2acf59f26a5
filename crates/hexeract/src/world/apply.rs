//! What an action does.

use super::super::action::{Action, Amount, Currency, Who};
use super::super::calendar::NEVER;
use super::check::POINTS_ON_SALE;
use super::{ActionError, Fence, Space, Standing, World};

impl World {
    /// An action that fails changes nothing.
    pub fn attempt(&mut self, who: Who, action: Action) -> Result<(), ActionError> {
        self.check(who, action).map(|()| self.apply(who, action))
    }

    /// Applies an action that [`World::check`] has allowed.
    pub(crate) fn apply(&mut self, who: Who, action: Action) {
        let (here, now) = (self.person(who).space, self.now);
        if let Some(Amount(count, currency)) = self.price(who, action) {
            self.person_mut(who).balances[currency as usize] -= count;
        }
        if action.is_weekly() {
            self.use_move(who);
        }
        if let Some(to) = action.destination() {
            self.person_mut(who).space = self.spaces.at(to);
        }
        match action {
            Action::Move(_) | Action::Jump(_) | Action::Ride(_) | Action::Give(_, None) => {}
            Action::Register => {
                self.person_mut(who).space = self.spaces.at(self.shape().centre);
                self.person_mut(who).standing = Standing::Active;
            }
            Action::Deregister => self.deregister(who),
            Action::Activate => self.person_mut(who).standing = Standing::Active,
            Action::Deactivate => self.person_mut(who).standing = Standing::Inactive,
            Action::Enter(to) => {
                let space = self.spaces.at(to);
                if let Ok(stamp) = self.intents.usable(who, space, |other| self.may_object(other, space), now) {
                    self.intents.spend(who, space, stamp);
                }
            }
            Action::Hop(to) => self.pay_toll(self.spaces.at(to), who),
            Action::Intend(to) => self.intents.announce(who, self.spaces.at(to), now),
            Action::Object(to) => self.intents.object(to, who, now),
            Action::Withdraw(to) => self.intents.withdraw(to, who, now),
            Action::Fence => self.build(here, who),
            Action::HugeFence(axis) => self.build_huge(who, axis),
            Action::Swap(one, other) => self.spaces.swap(one, other),
            Action::Grant(product, to) => {
                self.use_grant(who);
                self.credit(to, Amount(1, product));
            }
            Action::Give(amount, Some(to)) => self.credit(to, amount),
            Action::GiveVertoken(at, to) => {
                self.take_vertoken(self.spaces.at(at), who);
                to.into_iter().for_each(|to| self.award_vertoken(self.spaces.at(at), to));
            }
            Action::Climb => {
                while let Some(holder) = { self.spaces.holders(here).next() }.filter(|_| !self.variant.keeps_tokens) {
                    self.take_vertoken(here, holder);
                }
                self.award_vertoken(here, who);
            }
            Action::SeeTheTruth([None, None, None]) => {}
            Action::SeeTheTruth(_) => self.record_win(now),
            Action::Dig => {
                self.spaces.dug.insert(here);
                self.mine(here).into_iter().for_each(|product| self.credit(who, Amount(1, product)));
            }
            Action::Buy(amount) => self.credit(who, amount),
            Action::Sell(Amount(count, _)) => self.credit(who, Amount(count * POINTS_ON_SALE, Currency::Point)),
            Action::Store(Amount(count, product)) => *self.spaces.stores.entry((here, product)).or_default() += count,
            Action::Take(amount @ Amount(count, product)) => {
                match self.spaces.stored(here, product) - count {
                    0 => self.spaces.stores.remove(&(here, product)),
                    left => self.spaces.stores.insert((here, product), left),
                };
                self.credit(who, amount);
            }
            Action::Break(at) => {
                let space = self.spaces.at(at);
                self.pay_toll(space, who);
                while let Some((owner, _)) = { self.spaces.fences_on(space).next() } {
                    self.spaces.remove_fence(space, owner);
                }
            }
            Action::Toll(at, toll) => self.alter(self.spaces.at(at), who, |fence| Fence { toll: toll as u8, ..fence }),
            Action::Reinforce => self.alter(here, who, |fence| Fence { strength: fence.strength + 1, ..fence }),
            Action::Claim(at, from) => {
                let space = self.spaces.at(at);
                let fence = self.spaces.remove_fence(space, from);
                self.spaces.set_fence(space, who, fence.unwrap_or(Fence::PLAIN));
            }
        }
    }

    pub(crate) fn credit(&mut self, who: Who, Amount(count, currency): Amount) {
        self.person_mut(who).balances[currency as usize] += count;
    }

    pub fn award_vertoken(&mut self, mountain: Space, who: Who) {
        let is_new = self.spaces.vertokens.insert((mountain, who));
        self.person_mut(who).vertokens += u32::from(is_new);
    }

    fn take_vertoken(&mut self, mountain: Space, who: Who) {
        let was_held = self.spaces.vertokens.remove(&(mountain, who));
        self.person_mut(who).vertokens -= u32::from(was_held);
    }

    /// Destroys the Vertokens of each mountain that has several holders, since none of them has a better claim.
    pub(super) fn destroy_shared_vertokens(&mut self) {
        let is_shared = |&(mountain, _): &(Space, Who)| self.spaces.holders(mountain).nth(1).is_some();
        let shared: Vec<_> = self.spaces.vertokens.iter().copied().filter(is_shared).collect();
        shared.into_iter().for_each(|(mountain, holder)| self.take_vertoken(mountain, holder));
    }

    fn deregister(&mut self, who: Who) {
        if self.person(who).vertokens > 0 {
            for &corner in &self.variant.shape.corners {
                self.spaces.vertokens.remove(&(Space(corner), who));
            }
        }
        self.intents.lapse_before(who, NEVER);
        let person = self.person_mut(who);
        person.clear_assets();
        person.standing = Standing::Outside;
    }

    /// Credits the toll to the gate's owner. If the owner has deregistered, the toll is destroyed like any fee.
    fn pay_toll(&mut self, space: Space, who: Who) {
        let (toll, owner) = self.costliest_fence(space, who);
        if let Some(owner) = owner.filter(|&owner| self.person(owner).is_player()) {
            self.credit(owner, Amount(toll, Currency::Fencehop));
        }
    }

    fn build(&mut self, space: Space, who: Who) {
        if self.has_room_for_fence(space) {
            self.spaces.add_fence(space, who);
        }
    }

    fn build_huge(&mut self, who: Who, axis: Option<u8>) {
        let (shape, here) = (self.variant.shape.clone(), self.point_of(who));
        let build = |point| self.build(self.spaces.at(point), who);
        match axis.map(usize::from) {
            Some(axis) => shape
                .points()
                .filter(|&point| shape.coordinates(point)[axis] == shape.coordinates(here)[axis])
                .for_each(build),
            None => shape.neighbours(here).iter().copied().for_each(build),
        }
    }

    fn alter(&mut self, space: Space, who: Who, change: impl FnOnce(Fence) -> Fence) {
        self.spaces.set_fence(space, who, change(self.spaces.fence(space, who).unwrap_or(Fence::PLAIN)));
    }
}
