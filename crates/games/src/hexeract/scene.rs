//! What a page draws, for a game and a log alike.

use std::collections::BTreeMap;

use serde::Serialize;

use super::action::{Amount, Currency, Who};
use super::offers::Offer;
use super::world::{Space, Standing, World};

/// What each person is called, by number, and their letter on the map.
pub struct Cast {
    names: Vec<String>,
    marks: Vec<char>,
}

impl Cast {
    /// For when the letters have run out.
    pub(super) const UNMARKED: char = '@';

    /// Each has the first letter of their name that nobody before has taken, or else any.
    pub fn new(names: Vec<String>) -> Self {
        let mut free: Vec<_> = ('A'..='Z').collect();
        let mut mark = |name: &String| {
            let own = name.chars().find_map(|letter| free.iter().position(|one| one.eq_ignore_ascii_case(&letter)));
            if free.is_empty() { Self::UNMARKED } else { free.remove(own.unwrap_or(0)) }
        };
        Self { marks: names.iter().map(&mut mark).collect(), names }
    }

    pub fn name(&self, who: Who) -> &str {
        &self.names[who as usize]
    }

    pub(super) fn mark(&self, who: Who) -> char {
        self.marks[who as usize]
    }

    /// `A alice`
    pub fn label(&self, who: Who) -> String {
        format!("{} {}", self.mark(who), self.name(who))
    }

    pub fn everybody(&self) -> std::ops::Range<Who> {
        0..self.names.len() as Who
    }

    pub fn players(&self, world: &World) -> impl Iterator<Item = Who> {
        self.everybody().filter(|&who| world.person(who).is_player())
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Scene {
    widths: Vec<u8>,
    wraps: Vec<bool>,
    win: u32,
    has_points: bool,
    /// The date, and what is coming.
    heading: String,
    /// All who are named anywhere. The numbers elsewhere are places in this list.
    people: Vec<Figure>,
    /// Those that have anything on them but players, by the digits of their location.
    spaces: BTreeMap<String, Contents>,
    /// Whom the offers are for.
    actor: Option<Who>,
    offers: Vec<Offer>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
struct Figure {
    name: String,
    /// The name as it goes in an action.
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
    /// Its name.
    mountain: Option<String>,
    holders: Vec<Who>,
    fences: Vec<Who>,
    /// What it yields, while it is full.
    mine: Option<Currency>,
    /// Tolls, strengths, stores and intents, in words.
    notes: Vec<String>,
}

impl Scene {
    pub fn new(world: &World, cast: &Cast, heading: String, actor: Option<Who>, offers: Vec<Offer>) -> Self {
        let (shape, variant) = (world.shape(), &world.variant);
        let figure = |who| {
            let (person, name) = (world.person(who), cast.name(who));
            let [fences, fencehops, movies, points] = person.purse;
            Figure {
                name: name.to_owned(),
                word: super::words::written(name).into(),
                mark: cast.mark(who),
                standing: person.standing,
                at: shape.digits(world.place_of(who)),
                fences,
                fencehops,
                movies,
                points,
                vertokens: person.vertokens,
                has_moved: world.has_moved(who),
            }
        };
        let locate = |(space, contents)| (shape.digits(world.spaces.place(space)), contents);
        Self {
            widths: shape.widths.to_vec(),
            wraps: shape.wraps.clone(),
            win: variant.win,
            has_points: variant.has_points,
            heading,
            people: cast.everybody().map(figure).collect(),
            spaces: contents(world, cast).into_iter().map(locate).collect(),
            actor,
            offers,
        }
    }
}

pub fn mountain_name(world: &World, mountain: Space) -> &str {
    world.spaces.names.get(&mountain).map_or("Unnamed", String::as_str)
}

fn contents(world: &World, cast: &Cast) -> BTreeMap<Space, Contents> {
    let (spaces, mut all) = (&world.spaces, BTreeMap::<Space, Contents>::new());
    for space in world.mountains() {
        let mountain = Some(mountain_name(world, space).to_owned());
        all.insert(space, Contents { mountain, holders: spaces.holders(space).collect(), ..Contents::default() });
    }
    for space in world.shape().places().map(Space).filter(|&space| world.mine(space).is_some()) {
        match spaces.dug.contains(&space) {
            true => all.entry(space).or_default().notes.push("Its mine is empty until payday".to_owned()),
            false => all.entry(space).or_default().mine = world.mine(space),
        }
    }
    for (space, owner, fence) in spaces.fences() {
        let contents = all.entry(space).or_default();
        contents.fences.push(owner);
        contents
            .notes
            .extend(super::drawing::terms(world, fence).map(|terms| format!("{}'s fence: {terms}", cast.name(owner))));
    }
    for (&(space, product), &count) in &spaces.stores {
        all.entry(space).or_default().notes.push(format!("{} stored", Amount(count, product)));
    }
    for who in cast.everybody() {
        for space in world.intents.spaces(who, world.now()) {
            all.entry(space).or_default().notes.push(format!("{} intends to enter", cast.name(who)));
        }
    }
    all
}

#[test]
fn the_page_knows_these_types() {
    quadrille_core::testing::Declarations::default().with::<Scene>().check("web/games/hexeract/scene.generated.d.ts");
}
