//! The actions to offer a player, each with its price or its error, so that the page needs no rules of its own.

use serde::Serialize;

use super::action::{Action, Amount, Currency, Who};
use super::notation;
use super::people::People;
use super::shape::Point;
use super::words::written;
use super::world::{ActionError, MAX_TOLL, Passage, World};

#[derive(Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Offer {
    label: String,
    /// The action's text. If `asks` is set, the page must append the missing words.
    action: String,
    asks: Option<Ask>,
    group: Group,
    /// The space that the action applies to.
    at: Option<String>,
    price: Option<String>,
    is_weekly: bool,
    /// Why the action is not allowed now.
    fault: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Ask {
    Player,
    UpToThreePlayers,
    TwoSpaces,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Group {
    /// Moves the player into a space.
    Go,
    /// Any other action on a space.
    Space,
    Turn,
    Grant,
    Trade,
}

/// Lists the offers for `who`. `allow` is [`World::check`], or a stricter check.
pub fn all(world: &World, people: &People, who: Who, allow: impl Fn(Action) -> Result<(), ActionError>) -> Vec<Offer> {
    let mut list = OfferList { world, people, who, allow: &allow, offers: Vec::new() };
    let here = world.point_of(who);
    world.shape().neighbours(here).iter().for_each(|&to| list.neighbour(to));
    list.possessions(here);
    list.turn(here);
    list.trade();
    list.offers
}

struct OfferList<'a> {
    world: &'a World,
    people: &'a People,
    who: Who,
    allow: &'a dyn Fn(Action) -> Result<(), ActionError>,
    offers: Vec<Offer>,
}

impl OfferList<'_> {
    /// Adds an offer, unless the variant lacks the action. If the page must ask for arguments, those in `action` are
    /// placeholders, and are cut from the text.
    fn add(&mut self, group: Group, label: impl Into<String>, action: Action, at: Option<Point>) {
        let (shape, error) = (self.world.shape(), (self.allow)(action).err());
        let (asks, placeholders) = match action {
            Action::Grant(..) | Action::Give(_, Some(_)) | Action::GiveVertoken(_, Some(_)) => (Some(Ask::Player), 1),
            Action::SeeTheTruth(_) => (Some(Ask::UpToThreePlayers), 1),
            Action::Swap(..) => (Some(Ask::TwoSpaces), 2),
            _ => (None, 0),
        };
        let name = |who| if asks.is_some() { "_".into() } else { written(self.people.name(who)).into() };
        let text = notation::write(action, |point| shape.digits(point), name);
        self.offers.extend((!matches!(error, Some(ActionError::NeedsOption(_)))).then(|| Offer {
            label: label.into(),
            action: text.rsplitn(placeholders + 1, ' ').last().unwrap_or_default().to_owned(),
            asks,
            group,
            at: at.map(|point| shape.digits(point)),
            price: self.world.price(self.who, action).map(|price| price.to_string()),
            is_weekly: action.is_weekly(),
            fault: error.map(|error| error.message(self.who, |who| self.people.name(who).to_owned())),
        }));
    }

    fn neighbour(&mut self, to: Point) {
        let (world, at) = (self.world, Some(to));
        self.add(Group::Go, "Move", Action::Move(to), at);
        self.add(Group::Go, "Ride", Action::Ride(to), at);
        if let Passage::Barred(_) = world.passage(self.who, to) {
            if !world.variant.has_single_fences {
                self.add(Group::Go, "Hop", Action::Hop(to), at);
            }
            self.add(Group::Go, "Enter", Action::Enter(to), at);
            self.add(Group::Space, "Intend to enter", Action::Intend(to), at);
            self.against_fences(to);
        }
    }

    fn against_fences(&mut self, at: Point) {
        self.add(Group::Space, "Break the fence", Action::Break(at), Some(at));
        for (owner, _) in self.world.spaces.fences_on(self.world.spaces.at(at)) {
            self.add(
                Group::Space,
                format!("Claim {}'s fence", self.people.name(owner)),
                Action::Claim(at, owner),
                Some(at),
            );
        }
    }

    fn possessions(&mut self, here: Point) {
        let (spaces, who) = (&self.world.spaces, self.who);
        for (space, _, fence) in spaces.fences().filter(|&(_, owner, _)| owner == who) {
            let at = spaces.point(space);
            if at != here {
                self.add(Group::Go, "Jump", Action::Jump(at), Some(at));
            }
            for toll in (0..=MAX_TOLL).filter(|&toll| toll != fence.toll) {
                self.add(Group::Space, format!("Set the toll to {toll}"), Action::Toll(at, toll.into()), Some(at));
            }
        }
        let can_transfer = |&mountain: &_| spaces.holds(who, mountain) && !self.world.variant.keeps_tokens;
        for at in self.world.mountains().filter(can_transfer).map(|mountain| spaces.point(mountain)).collect::<Vec<_>>()
        {
            self.add(Group::Space, "Transfer the Vertoken", Action::GiveVertoken(at, Some(who)), Some(at));
            self.add(Group::Space, "Destroy the Vertoken", Action::GiveVertoken(at, None), Some(at));
        }
    }

    fn turn(&mut self, here: Point) {
        let (world, who) = (self.world, self.who);
        self.add(Group::Turn, "Climb", Action::Climb, None);
        self.add(Group::Turn, "Dig", Action::Dig, None);
        self.add(Group::Turn, "Fence", Action::Fence, None);
        self.add(Group::Turn, "Reinforce", Action::Reinforce, None);
        if !world.variant.has_slices {
            self.add(Group::Turn, "Huge Fence", Action::HugeFence(None), None);
        }
        for axis in 0..world.shape().widths.len() as u8 {
            self.add(
                Group::Trade,
                format!("Huge Fence across {}", char::from(b'A' + axis)),
                Action::HugeFence(Some(axis)),
                None,
            );
        }
        self.add(Group::Turn, "Swap", Action::Swap(0, 1), None);
        self.add(Group::Turn, "See the Truth", Action::SeeTheTruth([Some(who), None, None]), None);
        if let Passage::Barred(_) = world.passage(who, here) {
            self.against_fences(here);
        }
        for other in self.people.players(world).filter(|&other| other != who) {
            let name = self.people.name(other);
            if world.intents.is_unanswered(other, who, world.now()) {
                self.add(Group::Turn, format!("Object to {name}"), Action::Object(other), None);
            } else if world.intents.is_objecting(other, who, world.now()) {
                self.add(Group::Turn, format!("Stop objecting to {name}"), Action::Withdraw(other), None);
            }
        }
    }

    fn trade(&mut self) {
        for product in Currency::PRODUCTS {
            self.add(Group::Grant, product.name(), Action::Grant(product, self.who), None);
            let one = Amount(1, product);
            for (verb, action) in [
                ("Transfer", Action::Give(one, Some(self.who))),
                ("Destroy", Action::Give(one, None)),
                ("Buy", Action::Buy(one)),
                ("Sell", Action::Sell(one)),
                ("Store", Action::Store(one)),
                ("Take", Action::Take(one)),
            ] {
                self.add(Group::Trade, format!("{verb} a {}", product.name()), action, None);
            }
        }
    }
}
