//! The report as JSON.

use quadrille_games::hexeract::scene::mountain_name;
use quadrille_games::hexeract::world::{Fence, Notice, Standing};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Report, when};

// These rows are structs because there may be a million of each, and `json!` is several times slower.
#[derive(Serialize)]
struct FenceRow<'a> {
    space: &'a [u8],
    owner: &'a str,
    strength: u8,
    toll: u8,
}

#[derive(Serialize)]
struct EventRow<'a> {
    at: String,
    text: &'a str,
    reason: Option<&'a str>,
}

impl Report<'_> {
    pub(super) fn json(&self) -> String {
        let (world, people, spaces) = (self.world, &self.people, &self.world.spaces);
        let at = |space| world.shape().coordinates(spaces.point(space));
        let player = |who| {
            let person = world.person(who);
            let [fences, fencehops, movies, points] = person.balances;
            let facts = json!({
                "space": at(person.space), "fences": fences, "fencehops": fencehops, "movies": movies,
                "vertokens": person.vertokens, "points": points, "active": person.standing == Standing::Active,
                "moved": world.has_moved(who), "granted": world.has_granted(who),
            });
            (people.name(who).to_owned(), facts)
        };
        let intent = |who, notice| match notice {
            Notice::Intent(space, made) => {
                json!({ "player": people.name(who), "space": at(space), "since": when::written(made) })
            }
            Notice::Objection(by) => json!({ "player": people.name(who), "objector": people.name(by) }),
            Notice::Withdrawn(by, made) => {
                json!({ "player": people.name(who), "objector": people.name(by), "withdrawn": when::written(made) })
            }
        };
        let intents = people
            .everybody()
            .flat_map(|who| world.intents.notices(who, world.now()).into_iter().map(move |one| intent(who, one)));
        let fences = spaces.fences().map(|(space, owner, Fence { strength, toll })| FenceRow {
            space: at(space),
            owner: people.name(owner),
            strength,
            toll,
        });
        let mountains = world.mountains().map(|space| {
            json!({ "space": at(space), "name": mountain_name(world, space), "holders": self.names(spaces.holders(space)) })
        });
        let stores = spaces
            .stores
            .iter()
            .map(|(&(space, product), count)| json!({ "space": at(space), "asset": product, "count": count }));
        let wins =
            self.log.wins.iter().map(
                |(moment, winners)| json!({ "at": when::written(*moment), "winners": self.names(winners.clone()) }),
            );
        let events = self.log.events.iter().map(|event| EventRow {
            at: when::written(event.when),
            text: &event.text,
            reason: event.failure.as_ref().map(|failure| failure.reason.as_str()),
        });
        let fields = [
            ("at", json!(when::written(world.now())).to_string()),
            ("options", json!(self.log.options).to_string()),
            ("players", Value::Object(people.players(world).map(player).collect()).to_string()),
            ("failed", list(self.log.failed.iter())),
            ("winners", json!(self.names(self.log.wins.iter().flat_map(|(_, winners)| winners.clone()))).to_string()),
            ("wins", list(wins)),
            ("reset", json!(world.next_reset().map(when::written)).to_string()),
            ("barred_until", json!(world.barred_until().map(when::written)).to_string()),
            ("fences", list(fences)),
            ("mountains", list(mountains)),
            ("stores", list(stores)),
            ("intents", list(intents)),
            ("events", list(events)),
        ];
        let mut text = String::new();
        for (name, value) in fields {
            text.extend([if text.is_empty() { "{\"" } else { ",\"" }, name, "\":", &value]);
        }
        text + "}\n"
    }
}

/// Serialises one item at a time, since a `Value` tree of a million items would take a gigabyte.
fn list(items: impl Iterator<Item = impl Serialize>) -> String {
    let mut bytes = Vec::new();
    // Serialising these items into a `Vec` cannot fail.
    drop(serde_json::Serializer::new(&mut bytes).collect_seq(items));
    String::from_utf8(bytes).unwrap_or_default()
}
