//! A saved state: the `state` lines that start a log from a position instead of its full history.

use quadrille_core::text::unknown;
use quadrille_core::{Error, Result, refuse};
use quadrille_games::hexeract::action::{Amount, Currency, Who};
use quadrille_games::hexeract::calendar::{Calendar, Moment};
use quadrille_games::hexeract::notation::Reader;
use quadrille_games::hexeract::words::{Words, in_quotes, written};
use quadrille_games::hexeract::world::{Fence, MAX_STRENGTH, MAX_TOLL, Notice, Space, Standing, World};

use super::{Log, bounded, when};

pub(super) const KINDS: [&str; 10] =
    ["swap", "player", "fence", "mountain", "vertoken", "store", "dug", "intent", "objection", "win"];
/// Indexed by [`Currency`].
const CURRENCY_NAMES: [&str; 4] = ["fences", "fencehops", "movies", "points"];

impl Log {
    pub(super) fn restore(&mut self, words: Words<'_>) -> Result<()> {
        let mut ahead = words;
        if ahead.accept("player") {
            self.roster.declare(&ahead.name()?);
        }
        let (shape, mut find) = (self.world.variant.shape.clone(), |name: &str| Ok(self.roster.find_or_add(name)));
        let mut line = StateLine { reader: Reader::new(words, &shape, &mut find), world: &mut self.world };
        self.wins.extend(line.read()?);
        line.reader.words.end()
    }

    /// Writes the current state as a short log to continue from.
    pub(crate) fn saved(&self) -> String {
        let (world, mut lines) = (&self.world, Vec::new());
        let (shape, spaces) = (world.shape(), &world.spaces);
        let (at, name) = (|space| shape.location(spaces.point(space)), |who| written(self.name(who)));
        let mut fresh = World::new(world.variant.clone(), Calendar::Real, 0).spaces;
        for point in shape.points() {
            let from = fresh.point(spaces.at(point));
            lines.extend((from != point).then(|| format!("swap {} {}", shape.location(point), shape.location(from))));
            fresh.swap(point, from);
        }
        let everybody = 0..self.roster.names.len() as Who;
        for (who, person) in everybody.clone().map(|who| (who, world.person(who))) {
            let balances = CURRENCY_NAMES.iter().zip(person.balances).filter(|(_, count)| *count > 0);
            let balances: String = balances.map(|(currency, count)| format!(" {currency} {count}")).collect();
            let flags = [
                (person.standing == Standing::Inactive, " inactive"),
                (!person.is_player(), " unregistered"),
                (world.has_moved(who), " moved"),
                (world.has_granted(who), " granted"),
            ];
            let flags: String = flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).collect();
            lines.push(format!("player {} {}{balances}{flags}", name(who), at(person.space)));
        }
        for (space, owner, fence @ Fence { strength, toll }) in spaces.fences() {
            let terms = if fence == Fence::PLAIN { String::new() } else { format!(" strength {strength} toll {toll}") };
            lines.push(format!("fence {} {}{terms}", at(space), name(owner)));
        }
        lines.extend(spaces.names.iter().map(|(&space, text)| format!("mountain {} {}", at(space), in_quotes(text))));
        lines.extend(spaces.vertokens.iter().map(|&(space, who)| format!("vertoken {} {}", at(space), name(who))));
        let store = |(&(space, product), &count)| format!("store {} {}", at(space), Amount(count, product));
        lines.extend(
            spaces.stores.iter().map(store).chain(spaces.dug.iter().map(|&space| format!("dug {}", at(space)))),
        );
        for who in everybody {
            lines.extend(world.intents.notices(who, world.now()).into_iter().map(|notice| match notice {
                Notice::Intent(space, made) => format!("intent {} {} {}", name(who), at(space), when::written(made)),
                Notice::Objection(by) => format!("objection {} {}", name(by), name(who)),
                Notice::Withdrawn(by, made) => {
                    format!("objection {} {} withdrawn {}", name(by), name(who), when::written(made))
                }
            }));
        }
        for (moment, winners) in &self.wins {
            lines.push(
                winners.iter().fold(format!("win {}", when::written(*moment)), |line, &who| line + " " + &name(who)),
            );
        }
        let date = when::written(world.now());
        let options: String = self.options.iter().map(|(key, value)| format!(" {key}={value}")).collect();
        let options = (!options.is_empty()).then(|| format!("{date} set{options}\n"));
        let lines = lines.iter().map(|line| format!("{date} state {line}\n"));
        [format!("{}\n", super::FORMAT)].into_iter().chain(options).chain(lines).collect()
    }
}

struct StateLine<'a, 'b> {
    reader: Reader<'a, 'b>,
    world: &'b mut World,
}

impl StateLine<'_, '_> {
    /// Applies one `state` line. If it is a `win` line, returns the time and the winners.
    fn read(&mut self) -> Result<Option<(Moment, Vec<Who>)>> {
        match &*self.reader.words.keyword() {
            "swap" => {
                let (one, other) = (self.space()?, self.space()?);
                self.world.spaces.swap(self.world.spaces.point(one), self.world.spaces.point(other));
            }
            "player" => self.player()?,
            "fence" => self.fence()?,
            "mountain" => {
                let mountain = self.mountain()?;
                self.world.spaces.names.insert(mountain, self.reader.mountain_name()?);
            }
            "vertoken" => self.vertoken()?,
            "store" => {
                let space = self.space()?;
                bounded(&mut { self.reader.words })?;
                let Amount(count, product) = self.reader.amount()?;
                self.world.spaces.stores.extend((count > 0).then_some(((space, product), count)));
            }
            "dug" => drop(self.space().map(|space| self.world.spaces.dug.insert(space))?),
            "intent" => {
                let (who, space, made) = (self.reader.who()?, self.space()?, self.past()?);
                self.world.intents.announce(who, space, made);
            }
            "objection" => {
                let (objector, to, now) = (self.reader.who()?, self.reader.who()?, self.world.now());
                self.world.intents.object(to, objector, now);
                if self.reader.words.accept("withdrawn") {
                    self.past().map(|withdrawn| self.world.intents.withdraw(to, objector, withdrawn))?;
                }
            }
            "win" => {
                let (moment, mut winners) = (self.past()?, Vec::new());
                while winners.is_empty() || !self.reader.words.is_empty() {
                    winners.push(self.reader.who()?);
                }
                self.world.record_win(moment);
                return Ok(Some((moment, winners)));
            }
            other => return Err(unknown("kind of state", other, KINDS)),
        }
        Ok(None)
    }

    fn space(&mut self) -> Result<Space> {
        let point = self.reader.point()?;
        self.reader.failure.take().map_or(Ok(self.world.spaces.at(point)), Err)
    }

    fn mountain(&mut self) -> Result<Space> {
        Some(self.space()?)
            .filter(|&space| self.world.has_mountain(space))
            .ok_or_else(|| Error::input("there is no mountain there"))
    }

    fn past(&mut self) -> Result<Moment> {
        let moment = Some(when::read(&mut self.reader.words, None)?).filter(|&moment| moment <= self.world.now());
        moment.ok_or_else(|| Error::input("that is later than the state itself"))
    }

    fn player(&mut self) -> Result<()> {
        let (who, space) = (self.reader.who()?, self.space()?);
        let person = self.world.person_mut(who);
        (person.standing, person.space) = (Standing::Active, space);
        while !self.reader.words.is_empty() {
            match &*self.reader.words.keyword() {
                "inactive" => self.world.person_mut(who).standing = Standing::Inactive,
                "unregistered" => self.world.person_mut(who).standing = Standing::Outside,
                "moved" => self.world.use_move(who),
                "granted" => self.world.use_grant(who),
                word => {
                    let known = || CURRENCY_NAMES.into_iter().chain(["inactive", "unregistered", "moved", "granted"]);
                    let currency = CURRENCY_NAMES
                        .iter()
                        .position(|name| *name == word)
                        .ok_or_else(|| unknown("word", word, known()))?;
                    self.world.person_mut(who).balances[currency] = bounded(&mut self.reader.words)?;
                }
            }
        }
        let person = self.world.person(who);
        if !person.is_player()
            && (person.vertokens > 0 || Currency::PRODUCTS.iter().any(|&product| person.has(product) > 0))
        {
            refuse!("only a player can have assets");
        }
        Ok(())
    }

    fn fence(&mut self) -> Result<()> {
        let (space, owner) = (self.space()?, self.reader.who()?);
        let mut term =
            |name, min: u8, max: u8| match self.reader.words.accept(name).then(|| bounded(&mut self.reader.words)) {
                None => Ok(1),
                Some(Ok(number)) if (min.into()..=max.into()).contains(&number) => Ok(number as u8),
                Some(_) => refuse!("a {name} is from {min} to {max}"),
            };
        let fence = Fence { strength: term("strength", 1, MAX_STRENGTH)?, toll: term("toll", 0, MAX_TOLL)? };
        self.world.spaces.set_fence(space, owner, fence);
        Ok(())
    }

    fn vertoken(&mut self) -> Result<()> {
        let (mountain, who) = (self.mountain()?, self.reader.who()?);
        if !self.world.person(who).is_player() {
            refuse!("only a player can have assets; give the \"state player\" line first");
        }
        if !self.world.variant.keeps_tokens && self.world.spaces.holders(mountain).next().is_some() {
            refuse!("that mountain has a Vertoken already");
        }
        self.world.award_vertoken(mountain, who);
        Ok(())
    }
}
