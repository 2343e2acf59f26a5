//! Actions as text. A game's move is a log's action with colons for spaces.

use quadrille_core::text::unknown;
use quadrille_core::{Error, Result};

use super::action::{Action, Amount, Currency, Who};
use super::shape::{Point, Shape};
use super::words::Words;

const MAX_MOUNTAIN_NAME_CHARS: usize = 200;
#[rustfmt::skip]
const VERBS: [&str; 29] = [
    "register", "deregister", "activate", "deactivate", "move", "enter", "hop", "jump", "ride", "intend", "object",
    "withdraw", "fence", "huge fence", "swap", "grant", "transfer", "destroy", "climb", "see the truth", "dig", "buy",
    "sell", "store", "take", "break", "toll", "reinforce", "claim",
];

/// An action whose syntax is valid. It may still fail when it is played.
pub struct ParsedAction {
    /// An error here, such as a location off the grid, is a failed action and not a syntax error.
    pub action: Result<Action>,
    /// The name that a climb gives to the mountain.
    pub name: Option<String>,
}

pub struct Reader<'a, 'b> {
    pub words: Words<'a>,
    shape: &'b Shape,
    find: &'b mut dyn FnMut(&str) -> Result<Who>,
    /// The first error that makes the action fail. Parsing goes on after it, to find any syntax error.
    pub failure: Option<Error>,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(words: Words<'a>, shape: &'b Shape, find: &'b mut dyn FnMut(&str) -> Result<Who>) -> Self {
        Self { words, shape, find, failure: None }
    }

    pub fn read(mut self) -> Result<ParsedAction> {
        let action = self.action()?;
        let is_named = action == Action::Climb && !self.words.is_empty();
        let name = is_named.then(|| self.mountain_name()).transpose()?;
        if is_named && !self.words.is_empty() {
            return Err(Error::input("a name with spaces in it needs quotes"));
        }
        self.words.end().map(|()| ParsedAction { action: self.failure.map_or(Ok(action), Err), name })
    }

    pub fn mountain_name(&mut self) -> Result<String> {
        self.words.text("the mountain's name", MAX_MOUNTAIN_NAME_CHARS).map(Into::into)
    }

    pub fn point(&mut self) -> Result<Point> {
        let point = self.shape.point(&self.words.location()?);
        Ok(point.unwrap_or_else(|error| self.fail(error, 0)))
    }

    pub fn who(&mut self) -> Result<Who> {
        (self.find)(&self.words.name()?)
    }

    /// Reads an amount. The count defaults to 1.
    pub fn amount(&mut self) -> Result<Amount> {
        Ok(Amount(self.words.number().unwrap_or(1), self.product()?))
    }

    fn fail<T>(&mut self, error: Error, placeholder: T) -> T {
        self.failure.get_or_insert(error);
        placeholder
    }

    fn product(&mut self) -> Result<Currency> {
        let mut start = self.words;
        match &*self.words.keyword() {
            "fence" | "fences" => Ok(Currency::Fence),
            "fencehop" | "fencehops" => Ok(Currency::Fencehop),
            "movie" | "movies" => Ok(Currency::Movie),
            _ => Err(start.expected("fence, fencehop or movie")),
        }
    }

    /// Reads a name after an optional `to`. If nothing follows `to`, it is itself the name.
    fn recipient(&mut self) -> Result<Who> {
        let mut ahead = self.words;
        if ahead.accept("to") && ahead.0.starts_with(char::is_whitespace) && !ahead.is_empty() {
            self.words = ahead;
        }
        self.who()
    }

    fn destination(&mut self) -> Result<Point> {
        self.words.accept("to");
        self.point()
    }

    fn action(&mut self) -> Result<Action> {
        let mut start = self.words;
        Ok(match &*self.words.keyword() {
            "register" => Action::Register,
            "deregister" => Action::Deregister,
            "activate" => Action::Activate,
            "deactivate" => Action::Deactivate,
            "move" => Action::Move(self.destination()?),
            "enter" => Action::Enter(self.point()?),
            "hop" => Action::Hop(self.destination()?),
            "jump" => Action::Jump(self.destination()?),
            "ride" => Action::Ride(self.destination()?),
            "intend" => Action::Intend(self.point()?),
            "object" => Action::Object(self.recipient()?),
            "withdraw" => Action::Withdraw(self.who()?),
            "fence" => Action::Fence,
            "huge" | "hugefence" => {
                self.words.accept("fence");
                Action::HugeFence(self.words.number().map(|axis| u8::try_from(axis).unwrap_or(0).wrapping_sub(1)))
            }
            "swap" => Action::Swap(self.point()?, self.point()?),
            "grant" => match (self.amount()?, self.recipient()?) {
                (Amount(1, product), to) => Action::Grant(product, to),
                _ => self.fail(Error::input("a grant is of exactly one asset"), Action::Climb),
            },
            "transfer" => self.transfer(true)?,
            "destroy" => self.transfer(false)?,
            "climb" => Action::Climb,
            "see" if self.words.accept("the") && self.words.accept("truth") => self.truth()?,
            "truth" | "seethetruth" => self.truth()?,
            "dig" => Action::Dig,
            "buy" => Action::Buy(self.amount()?),
            "sell" => Action::Sell(self.amount()?),
            "store" => Action::Store(self.amount()?),
            "take" => Action::Take(self.amount()?),
            "break" => Action::Break(self.point()?),
            "toll" => Action::Toll(self.point()?, self.words.number().ok_or_else(|| self.words.expected("a toll"))?),
            "reinforce" => Action::Reinforce,
            "claim" => Action::Claim(self.point()?, self.who()?),
            "" => return Err(start.expected("an action")),
            other => return Err(unknown("action", other, VERBS)),
        })
    }

    fn transfer(&mut self, has_recipient: bool) -> Result<Action> {
        let mut ahead = self.words;
        if ahead.number().unwrap_or(1) == 1 && ahead.accept("vertoken") {
            self.words = ahead;
            return Ok(Action::GiveVertoken(self.point()?, has_recipient.then(|| self.recipient()).transpose()?));
        }
        Ok(Action::Give(self.amount()?, has_recipient.then(|| self.recipient()).transpose()?))
    }

    /// The names are a set, so one that is given twice counts once.
    fn truth(&mut self) -> Result<Action> {
        let mut named = [None; 3];
        while !self.words.is_empty() {
            let who = Some(self.who()?);
            match named.iter_mut().find(|slot| slot.is_none() || **slot == who) {
                Some(slot) => *slot = who,
                None => self.fail(Error::input("no more than 3 players can be named"), ()),
            }
            self.words.skip(',');
        }
        Ok(Action::SeeTheTruth(named))
    }
}

/// Writes an action as words separated by spaces.
pub fn write(action: Action, point: impl Fn(Point) -> String, name: impl Fn(Who) -> String) -> String {
    let goods = |amount: Amount| amount.to_string().to_lowercase();
    match action {
        Action::Register => "register".into(),
        Action::Deregister => "deregister".into(),
        Action::Activate => "activate".into(),
        Action::Deactivate => "deactivate".into(),
        Action::Move(to) => format!("move {}", point(to)),
        Action::Enter(to) => format!("enter {}", point(to)),
        Action::Hop(to) => format!("hop {}", point(to)),
        Action::Jump(to) => format!("jump {}", point(to)),
        Action::Ride(to) => format!("ride {}", point(to)),
        Action::Intend(to) => format!("intend {}", point(to)),
        Action::Object(to) => format!("object {}", name(to)),
        Action::Withdraw(from) => format!("withdraw {}", name(from)),
        Action::Fence => "fence".into(),
        Action::HugeFence(None) => "huge fence".into(),
        Action::HugeFence(Some(axis)) => format!("huge fence {}", axis.wrapping_add(1)),
        Action::Swap(one, other) => format!("swap {} {}", point(one), point(other)),
        Action::Grant(product, to) => format!("grant {} {}", product.name().to_lowercase(), name(to)),
        Action::Give(amount, Some(to)) => format!("transfer {} {}", goods(amount), name(to)),
        Action::Give(amount, None) => format!("destroy {}", goods(amount)),
        Action::GiveVertoken(at, Some(to)) => format!("transfer vertoken {} {}", point(at), name(to)),
        Action::GiveVertoken(at, None) => format!("destroy vertoken {}", point(at)),
        Action::Climb => "climb".into(),
        Action::SeeTheTruth(named) => {
            named.into_iter().flatten().fold("see the truth".into(), |text, who| format!("{text} {}", name(who)))
        }
        Action::Dig => "dig".into(),
        Action::Buy(amount) => format!("buy {}", goods(amount)),
        Action::Sell(amount) => format!("sell {}", goods(amount)),
        Action::Store(amount) => format!("store {}", goods(amount)),
        Action::Take(amount) => format!("take {}", goods(amount)),
        Action::Break(at) => format!("break {}", point(at)),
        Action::Toll(at, toll) => format!("toll {} {toll}", point(at)),
        Action::Reinforce => "reinforce".into(),
        Action::Claim(at, from) => format!("claim {} {}", point(at), name(from)),
    }
}
