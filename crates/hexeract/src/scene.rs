//! What a page draws, for a game and a log alike.

use std::collections::BTreeMap;

use serde::Serialize;

use super::action::{Amount, Currency, Who};
use super::offers::Offer;
use super::people::People;
use super::world::{Space, Standing, World};

#[derive(Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Scene {
    widths: Vec<u8>,
    wraps: Vec<bool>,
    win: u32,
    has_points: bool,
    /// The variants in force, as in `gates=yes`.
    variants: Vec<&'static str>,
    /// A game's time limit. A log has none.
    weeks: Option<u16>,
    /// The date and the next scheduled events.
    heading: String,
    /// Everyone who is named anywhere. Other fields refer to people by index into this list.
    people: Vec<PersonView>,
    /// The spaces that hold anything besides players, keyed by the digits of their location.
    spaces: BTreeMap<String, Contents>,
    /// The player that the offers are for.
    actor: Option<Who>,
    offers: Vec<Offer>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
struct PersonView {
    name: String,
    /// The name as written in an action, with quotes if it needs them.
    word: String,
    mark: char,
    standing: Standing,
    at: String,
    fences: u64,
    fencehops: u64,
    movies: u64,
    points: u64,
    vertokens: u32,
    has_moved: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
struct Contents {
    /// The mountain's name, if there is a mountain.
    mountain: Option<String>,
    holders: Vec<Who>,
    fences: Vec<Who>,
    /// What the mine yields, if there is one and it is full.
    mine: Option<Currency>,
    /// Tolls, strengths, stores and intents, in words.
    notes: Vec<String>,
}

impl Scene {
    pub fn new(world: &World, people: &People, heading: String, actor: Option<Who>, offers: Vec<Offer>) -> Self {
        let (shape, variant) = (world.shape(), &world.variant);
        let person_view = |who| {
            let (person, name) = (world.person(who), people.name(who));
            let [fences, fencehops, movies, points] = person.balances;
            PersonView {
                name: name.to_owned(),
                word: super::words::written(name).into(),
                mark: people.mark(who),
                standing: person.standing,
                at: shape.digits(world.point_of(who)),
                fences,
                fencehops,
                movies,
                points,
                vertokens: person.vertokens,
                has_moved: world.has_moved(who),
            }
        };
        let locate = |(space, contents)| (shape.digits(world.spaces.point(space)), contents);
        Self {
            widths: shape.widths.to_vec(),
            wraps: shape.wraps.clone(),
            win: variant.win,
            has_points: variant.has_points,
            variants: variant.departures(),
            weeks: None,
            heading,
            people: people.everybody().map(person_view).collect(),
            spaces: contents(world, people).into_iter().map(locate).collect(),
            actor,
            offers,
        }
    }

    pub(crate) fn with_time_limit(self, weeks: u16) -> Self {
        Self { weeks: Some(weeks), ..self }
    }
}

pub fn mountain_name(world: &World, mountain: Space) -> &str {
    world.spaces.names.get(&mountain).map_or("Unnamed", String::as_str)
}

fn contents(world: &World, people: &People) -> BTreeMap<Space, Contents> {
    let (spaces, mut all) = (&world.spaces, BTreeMap::<Space, Contents>::new());
    for space in world.mountains() {
        let mountain = Some(mountain_name(world, space).to_owned());
        all.insert(space, Contents { mountain, holders: spaces.holders(space).collect(), ..Contents::default() });
    }
    for space in world.shape().points().map(Space).filter(|&space| world.mine(space).is_some()) {
        match spaces.dug.contains(&space) {
            true => all.entry(space).or_default().notes.push("Its mine is empty until payday".to_owned()),
            false => all.entry(space).or_default().mine = world.mine(space),
        }
    }
    for (space, owner, fence) in spaces.fences() {
        let contents = all.entry(space).or_default();
        contents.fences.push(owner);
        contents.notes.extend(
            super::drawing::terms(world, fence).map(|terms| format!("{}'s fence: {terms}", people.name(owner))),
        );
    }
    for (&(space, product), &count) in &spaces.stores {
        all.entry(space).or_default().notes.push(format!("{} stored", Amount(count, product)));
    }
    for who in people.everybody() {
        for space in world.intents.spaces(who, world.now()) {
            all.entry(space).or_default().notes.push(format!("{} intends to enter", people.name(who)));
        }
    }
    all
}

#[test]
fn the_page_knows_these_types() {
    quadrille_core::testing::Declarations::default().with::<Scene>().check("web/games/hexeract/scene.generated.d.ts");
}
