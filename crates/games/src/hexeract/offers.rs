//! What a player might do now, each with its price or the reason why not, so that a page works out no rule.

use serde::Serialize;

use super::action::{Action, Amount, Currency, Who};
use super::notation;
use super::scene::Cast;
use super::shape::Place;
use super::words::written;
use super::world::{Fault, HIGHEST_TOLL, Passage, World};

#[derive(Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Offer {
    label: String,
    /// Whole, unless it `asks` for more words.
    action: String,
    asks: Option<Ask>,
    group: Group,
    /// The space that it is about.
    at: Option<String>,
    price: Option<String>,
    is_weekly: bool,
    /// Why it cannot be done.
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
    /// A way into a space.
    Go,
    /// Anything else about a space.
    Space,
    Turn,
    Grant,
    Trade,
}

/// `allow` is the world's own check, or a stricter one.
pub fn all(world: &World, cast: &Cast, who: Who, allow: impl Fn(Action) -> Result<(), Fault>) -> Vec<Offer> {
    let mut menu = Menu { world, cast, who, allow: &allow, offers: Vec::new() };
    let here = world.place_of(who);
    world.shape().neighbours(here).iter().for_each(|&to| menu.neighbour(to));
    menu.possessions(here);
    menu.turn(here);
    menu.trade();
    menu.offers
}

struct Menu<'a> {
    world: &'a World,
    cast: &'a Cast,
    who: Who,
    allow: &'a dyn Fn(Action) -> Result<(), Fault>,
    offers: Vec<Offer>,
}

impl Menu<'_> {
    /// Where more is asked for, `action` is an example. What a variant lacks is left out.
    fn add(&mut self, group: Group, label: impl Into<String>, action: Action, at: Option<Place>) {
        let (shape, fault) = (self.world.shape(), (self.allow)(action).err());
        let (asks, stand_ins) = match action {
            Action::Grant(..) | Action::Give(_, Some(_)) | Action::GiveVertoken(_, Some(_)) => (Some(Ask::Player), 1),
            Action::SeeTheTruth(_) => (Some(Ask::UpToThreePlayers), 1),
            Action::Swap(..) => (Some(Ask::TwoSpaces), 2),
            _ => (None, 0),
        };
        let name = |who| if asks.is_some() { "_".into() } else { written(self.cast.name(who)).into() };
        let text = notation::write(action, |place| shape.digits(place), name);
        self.offers.extend((!matches!(fault, Some(Fault::NeedsOption(_)))).then(|| Offer {
            label: label.into(),
            action: text.rsplitn(stand_ins + 1, ' ').last().unwrap_or_default().to_owned(),
            asks,
            group,
            at: at.map(|place| shape.digits(place)),
            price: self.world.price(self.who, action).map(|price| price.to_string()),
            is_weekly: action.is_weekly(),
            fault: fault.map(|fault| fault.told(self.who, |who| self.cast.name(who).to_owned())),
        }));
    }

    fn neighbour(&mut self, to: Place) {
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

    fn against_fences(&mut self, at: Place) {
        self.add(Group::Space, "Break the fence", Action::Break(at), Some(at));
        for (owner, _) in self.world.spaces.fences_on(self.world.spaces.at(at)) {
            self.add(
                Group::Space,
                format!("Claim {}'s fence", self.cast.name(owner)),
                Action::Claim(at, owner),
                Some(at),
            );
        }
    }

    fn possessions(&mut self, here: Place) {
        let (spaces, who) = (&self.world.spaces, self.who);
        for (space, _, fence) in spaces.fences().filter(|&(_, owner, _)| owner == who) {
            let at = spaces.place(space);
            if at != here {
                self.add(Group::Go, "Jump", Action::Jump(at), Some(at));
            }
            for toll in (0..=HIGHEST_TOLL).filter(|&toll| toll != fence.toll) {
                self.add(Group::Space, format!("Set the toll to {toll}"), Action::Toll(at, toll.into()), Some(at));
            }
        }
        let parts_with = |&mountain: &_| spaces.holds(who, mountain) && !self.world.variant.keeps_tokens;
        for at in self.world.mountains().filter(parts_with).map(|mountain| spaces.place(mountain)).collect::<Vec<_>>() {
            self.add(Group::Space, "Transfer the Vertoken", Action::GiveVertoken(at, Some(who)), Some(at));
            self.add(Group::Space, "Destroy the Vertoken", Action::GiveVertoken(at, None), Some(at));
        }
    }

    fn turn(&mut self, here: Place) {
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
        for other in self.cast.players(world).filter(|&other| other != who) {
            let name = self.cast.name(other);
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
