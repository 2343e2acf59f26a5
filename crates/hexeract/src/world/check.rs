//! What an action costs, and whether it can be done.

use super::super::action::{Action, Amount, Currency, Who};
use super::super::shape::Point;
use super::{ActionError, Fence, Person, Space, Standing, World};

pub const JUMP_FEE: u64 = 3;
pub(crate) const SWAP_FEE: u64 = 5;
const HUGE_FENCE_FEE: u64 = 5;
// The proposal gives no numbers for its variants, so these are our own choice.
const CLAIM_FEE: u64 = 2;
const POINTS_TO_BUY: u64 = 4;
pub(super) const POINTS_ON_SALE: u64 = 2;
pub const MAX_TOLL: u8 = 3;
pub const MAX_STRENGTH: u8 = 3;

/// What stands between a player and an adjacent space.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passage {
    Open,
    /// The player has a fence there. Entering takes the weekly move, and has no fee.
    Own,
    /// The number of Fencehops needed to hop the fence, or to break it with `fences=single`.
    Barred(u64),
}

fn require(holds: bool, error: impl Into<ActionError>) -> Result<(), ActionError> {
    if holds { Ok(()) } else { Err(error.into()) }
}

impl World {
    pub fn passage(&self, who: Who, point: Point) -> Passage {
        match self.spaces.at(point) {
            space if !self.spaces.is_fenced(space) => Passage::Open,
            space if self.spaces.fence(space, who).is_some() => Passage::Own,
            space => Passage::Barred(self.costliest_fence(space, who).0),
        }
    }

    /// The price of passing other players' fences, and the gate owner who receives it. A tie goes to the lowest
    /// [`Who`].
    pub(super) fn costliest_fence(&self, space: Space, who: Who) -> (u64, Option<Who>) {
        let variant = &self.variant;
        if !variant.has_gates && !variant.has_reinforcement {
            return (1, None);
        }
        let price = |Fence { strength, toll }| {
            u64::from(if variant.has_reinforcement { strength } else { 1 } * if variant.has_gates { toll } else { 1 })
        };
        let others = self.spaces.each_kind_of_fence(space, who);
        let costliest = others.min_by_key(|&(owner, fence)| (std::cmp::Reverse(price(fence)), owner));
        costliest.map_or((1, None), |(owner, fence)| (price(fence), Some(owner).filter(|_| variant.has_gates)))
    }

    /// What the action costs the player.
    pub fn price(&self, who: Who, action: Action) -> Option<Amount> {
        Some(match action {
            Action::Hop(to) | Action::Break(to) => {
                Amount(self.costliest_fence(self.spaces.at(to), who).0, Currency::Fencehop)
            }
            Action::Jump(_) => Amount(JUMP_FEE, Currency::Fencehop),
            Action::Ride(_) => Amount(1, Currency::Movie),
            Action::Swap(..) => Amount(SWAP_FEE, Currency::Movie),
            Action::Fence | Action::Reinforce => Amount(1, Currency::Fence),
            Action::HugeFence(_) => Amount(HUGE_FENCE_FEE, Currency::Fence),
            Action::Claim(..) => Amount(CLAIM_FEE, Currency::Fence),
            Action::Buy(Amount(count, _)) => Amount(count.saturating_mul(POINTS_TO_BUY), Currency::Point),
            Action::Give(amount, _) | Action::Sell(amount) | Action::Store(amount) => amount,
            _ => return None,
        })
    }

    pub fn check(&self, who: Who, action: Action) -> Result<(), ActionError> {
        let person = self.person(who);
        require(person.is_player() || action == Action::Register, ActionError::NotAPlayer(who))?;
        self.check_option(action)?;
        self.check_conditions(who, &person, action)?;
        require(!action.is_weekly() || person.moves_again <= Some(self.now), "this week's move has been used")?;
        match self.price(who, action) {
            Some(price) => require(person.has(price.1) >= price.0, ActionError::Short(price, person.has(price.1))),
            None => Ok(()),
        }
    }

    fn check_option(&self, action: Action) -> Result<(), ActionError> {
        let variant = &self.variant;
        let (is_on, option) = match action {
            Action::Hop(_) => return require(!variant.has_single_fences, "a single fence is broken, not hopped"),
            Action::GiveVertoken(..) => {
                return require(!variant.keeps_tokens, "a kept Vertoken stays with its climber");
            }
            Action::HugeFence(None) => return require(!variant.has_slices, "name the slice's dimension: huge fence 1"),
            Action::HugeFence(Some(_)) => (variant.has_slices, "huge=slice"),
            Action::Dig => (variant.has_mines, "income=mines"),
            Action::Buy(_) | Action::Sell(_) => (variant.has_points, "points=yes"),
            Action::Store(_) | Action::Take(_) => (variant.has_storage, "storage=yes"),
            Action::Break(_) => (variant.has_single_fences, "fences=single"),
            Action::Toll(..) => (variant.has_gates, "gates=yes"),
            Action::Reinforce => (variant.has_reinforcement, "reinforce=yes"),
            Action::Claim(..) => (variant.has_claims, "claims=yes"),
            _ => return Ok(()),
        };
        require(is_on, ActionError::NeedsOption(option))
    }

    fn check_conditions(&self, who: Who, person: &Person, action: Action) -> Result<(), ActionError> {
        let (spaces, here) = (&self.spaces, person.space);
        let adjacent =
            |to| require(self.shape().neighbours(spaces.point(here)).contains(&to), "that space is not adjacent");
        let in_reach = |point| if spaces.at(point) == here { Ok(()) } else { adjacent(point) };
        let fenced = |point| require(spaces.is_fenced(spaces.at(point)), "that space is not fenced");
        let own_fence =
            |space| spaces.fence(space, who).ok_or(ActionError::from("that takes a fence of one's own there"));
        let player = |other: Who| require(self.person(other).is_player(), ActionError::NotAPlayer(other));
        let some = |Amount(count, _)| require(count > 0, "the number must be 1 or more");
        match action {
            Action::Register => require(!person.is_player(), "that player is already registered"),
            Action::Activate => require(person.standing == Standing::Inactive, "that player is already active"),
            Action::Deactivate => require(person.standing == Standing::Active, "that player is already inactive"),
            Action::Deregister | Action::Intend(_) | Action::HugeFence(None) => Ok(()),
            Action::Move(to) => {
                adjacent(to)?;
                require(!matches!(self.passage(who, to), Passage::Barred(_)), "somebody else has fenced that space")
            }
            Action::Enter(to) => {
                adjacent(to).and(fenced(to))?;
                self.intents
                    .usable(who, spaces.at(to), |other| self.may_object(other, spaces.at(to)), self.now)
                    .map(drop)
            }
            Action::Hop(to) => adjacent(to).and(fenced(to)),
            Action::Jump(to) => own_fence(spaces.at(to)).map(drop),
            Action::Ride(to) => adjacent(to).and(require(fenced(to).is_err(), "a Movie never enters a fenced space")),
            Action::Object(to) => require(self.intents.has_open(to, self.now), "that player has no open intent"),
            Action::Withdraw(to) => {
                require(self.intents.is_objecting(to, who, self.now), "there is no objection to withdraw")
            }
            Action::Fence => {
                require(own_fence(here).is_err(), "a player can own only one fence on a space")?;
                require(self.has_room_for_fence(here), "this space already has its single fence")
            }
            Action::HugeFence(Some(axis)) => {
                require(usize::from(axis) < self.shape().widths.len(), "there is no such dimension")
            }
            Action::Swap(one, other) => require(one != other, "a swap takes two different spaces"),
            Action::Grant(_, to) => player(to).and(require(!self.has_granted(who), "this month's grant has been made")),
            Action::Give(amount, to) => some(amount).and(to.map_or(Ok(()), player)),
            Action::GiveVertoken(at, to) => {
                require(self.has_mountain(spaces.at(at)), "there is no mountain there")?;
                require(spaces.holds(who, spaces.at(at)), "only its holder can part with that Vertoken")?;
                let already_holds = to.is_some_and(|to| to != who && spaces.holds(to, spaces.at(at)));
                to.map_or(Ok(()), player).and(require(!already_holds, "that player has one of that mountain's already"))
            }
            Action::Climb => require(self.has_mountain(here), "there is no mountain on this space"),
            Action::SeeTheTruth(named) => {
                require(
                    person.vertokens >= self.variant.win,
                    ActionError::TooFewVertokens(self.variant.win, person.vertokens),
                )?;
                require(self.barred_until().is_none(), "somebody has won in the past 30 days")?;
                named.into_iter().flatten().try_for_each(player)
            }
            Action::Dig => {
                require(self.mine(here).is_some(), "there is no mine on this space")?;
                require(!spaces.dug.contains(&here), "this mine is empty until payday")
            }
            Action::Buy(amount) | Action::Sell(amount) | Action::Store(amount) => some(amount),
            Action::Take(amount) => {
                some(amount).and(require(spaces.stored(here, amount.1) >= amount.0, "not so many are stored here"))
            }
            Action::Break(at) => in_reach(at).and(fenced(at)),
            Action::Toll(at, toll) => {
                own_fence(spaces.at(at))?;
                require(toll <= MAX_TOLL.into(), "a toll is from 0 to 3 Fencehops")
            }
            Action::Reinforce => {
                require(own_fence(here)?.strength < MAX_STRENGTH, "this fence is as strong as it can be")
            }
            Action::Claim(at, from) => {
                in_reach(at)?;
                require(spaces.fence(spaces.at(at), from).is_some(), "that person has no fence there")?;
                require(own_fence(spaces.at(at)).is_err(), "a player can own only one fence on a space")
            }
        }
    }

    pub(super) fn has_room_for_fence(&self, space: Space) -> bool {
        !(self.variant.has_single_fences && self.spaces.is_fenced(space))
    }

    /// Whether an objection by `who` counts: they must be a player, and own a fence on the space now.
    pub(super) fn may_object(&self, who: Who, space: Space) -> bool {
        self.spaces.fence(space, who).is_some() && self.person(who).is_player()
    }
}
