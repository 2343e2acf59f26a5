//! The weekly report. "Hexor" is the source's title for the person who keeps the log.

mod json;

use std::collections::BTreeMap;

use maud::{DOCTYPE, PreEscaped, html};
use quadrille_core::text::listed;
use quadrille_games::hexeract::action::{Amount, Who};
use quadrille_games::hexeract::calendar::{Moment, WEEK, next_monday};
use quadrille_games::hexeract::drawing::{self, COLUMNS};
use quadrille_games::hexeract::people::People;
use quadrille_games::hexeract::scene::mountain_name;
use quadrille_games::hexeract::words::in_quotes;
use quadrille_games::hexeract::world::{Notice, Space, Standing, World};

use super::log::{Event, Log, when};

const TITLE: &str = "The Hexor's weekly report";
const STYLE: &str = "body{max-width:52rem;margin:2rem auto;padding:0 1rem;font:1rem/1.5 system-ui,sans-serif;\
overflow-wrap:anywhere}svg{max-width:100%;height:auto}h2{font-size:1.15rem;margin-bottom:0}ul{margin-top:.3rem}";

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Text,
    Svg,
    Html,
    Json,
    /// The current position, as a short log to continue from
    State,
}

pub struct Report<'a> {
    log: &'a Log,
    world: &'a World,
    people: People,
}

pub(super) fn dated(moment: Moment) -> String {
    when::formatted(moment, "%a %-d %b %Y, %H:%M UTC")
}

/// Sentences about the next payday, any pending reset, and any bar on winning.
pub(super) fn upcoming(world: &World) -> Vec<String> {
    let payday = if world.variant.has_mines { "The mines refill" } else { "Payday is" };
    let reset = world.next_reset().map(|reset| format!("The Hexeract is made anew on {}.", dated(reset)));
    let bar = world.barred_until().map(|end| format!("Nobody can See the Truth until {}.", dated(end)));
    [format!("{payday} on {}.", when::formatted(world.next_payday(), "%-d %B"))]
        .into_iter()
        .chain(reset)
        .chain(bar)
        .collect()
}

pub(super) fn event_line(Event { when, text, failure, .. }: &Event) -> String {
    let failure = failure.as_ref().map(|failure| format!(" FAILED (line {}): {}", failure.line, failure.reason));
    format!("{} {text}{}", when::formatted(*when, "%a %H:%M"), failure.unwrap_or_default())
}

impl<'a> Report<'a> {
    pub fn new(log: &'a Log) -> Self {
        Self { log, world: &log.world, people: log.people() }
    }

    pub fn written(&self, format: Format) -> String {
        match format {
            Format::Text => {
                let (heading, body) = (wrapped(&self.heading(), "").join("\n"), self.body().join("\n"));
                format!(
                    "{}\n{heading}\n\n{}{body}\n",
                    TITLE.to_uppercase(),
                    drawing::text_map(self.world, &self.people)
                )
            }
            Format::Svg => {
                drawing::picture(self.world, &self.people, TITLE, &[wrapped(&self.heading(), ""), self.body()].concat())
            }
            Format::Html => self.html(),
            Format::Json => self.json(),
            Format::State => self.log.saved(),
        }
    }

    fn heading(&self) -> Vec<String> {
        let (now, options) = (self.world.now(), &self.log.options);
        let week = when::formatted(next_monday(now) - WEEK, "%-d %B %Y");
        let options: Vec<_> = options.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let options = (!options.is_empty()).then(|| format!("Options: {}.", options.join(", ")));
        let goal = format!("Vertokens needed to See the Truth: {}.", self.world.variant.win);
        [format!("The week of {week}, as of {}.", dated(now)), goal]
            .into_iter()
            .chain(options)
            .chain(upcoming(self.world))
            .collect()
    }

    fn body(&self) -> Vec<String> {
        let section = |(heading, items): (&str, Vec<String>)| {
            [String::new(), heading.to_uppercase()].into_iter().chain(wrapped(&items, "  "))
        };
        self.sections().into_iter().flat_map(section).collect()
    }

    fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { (TITLE) }
                style { (PreEscaped(STYLE)) }
                main {
                    h1 { (TITLE) }
                    @for line in self.heading() { p { (line) } }
                    (PreEscaped(drawing::picture(self.world, &self.people, "The Hexeract", &[])))
                    @for (heading, items) in self.sections() { h2 { (heading) } ul { @for item in items { li { (item) } } } }
                }
            }
        };
        page.into_string() + "\n"
    }

    fn at(&self, space: Space) -> String {
        self.world.shape().location(self.world.spaces.point(space))
    }

    fn names(&self, people: impl IntoIterator<Item = Who>) -> Vec<String> {
        people.into_iter().map(|who| self.people.name(who).to_owned()).collect()
    }

    fn sections(&self) -> Vec<(&'static str, Vec<String>)> {
        let (world, people) = (self.world, &self.people);
        let position = |who| {
            let standing = if world.person(who).standing == Standing::Inactive { " (inactive)" } else { "" };
            format!("{} {}{standing}", self.at(world.person(who).space), people.label(who))
        };
        let holdings = |who| format!("{}: {}", people.name(who), drawing::holdings(world, who));
        let store = |(&(space, product), &count)| format!("{} {}", self.at(space), Amount(count, product));
        let win =
            |(moment, winners): &(_, Vec<_>)| format!("{}: {}", dated(*moment), listed(&self.names(winners.clone())));
        let players_who = |has: fn(&World, Who) -> bool| {
            let names = self.names(people.players(world).filter(|&who| has(world, who)));
            Vec::from_iter((!names.is_empty()).then(|| listed(&names)))
        };
        // The third item is the text for an empty section. Without it, an empty section is left out.
        let sections = [
            ("Positions", people.players(world).map(position).collect(), Some("Nobody is registered.")),
            ("Holdings", people.players(world).map(holdings).collect(), Some("None.")),
            ("Fences", self.fences(), Some("None.")),
            ("Mountains", self.mountains(), None),
            ("Stores", world.spaces.stores.iter().map(store).collect(), None),
            ("Open intents", people.everybody().flat_map(|who| self.intents(who)).collect(), None),
            ("Moved this week", players_who(World::has_moved), Some("Nobody.")),
            ("Granted this month", players_who(World::has_granted), Some("Nobody.")),
            ("Wins", self.log.wins.iter().map(win).collect(), None),
            ("This week's events", self.log.events.iter().map(event_line).collect(), Some("None.")),
            ("Earlier actions that failed", self.earlier_failures(), None),
        ];
        let shown = |(heading, items, otherwise): (_, Vec<String>, Option<&str>)| {
            Some((heading, if items.is_empty() { vec![otherwise?.to_owned()] } else { items }))
        };
        sections.into_iter().filter_map(shown).collect()
    }

    /// A correction to the log can make later actions fail, long after their week.
    fn earlier_failures(&self) -> Vec<String> {
        const SHOWN: usize = 10;
        let this_week = self.log.events.iter().filter(|event| event.failure.is_some()).count();
        let earlier = &self.log.failed[..self.log.failed.len().saturating_sub(this_week)];
        let (hidden, latest) = earlier.split_at(earlier.len().saturating_sub(SHOWN));
        let more = (!hidden.is_empty()).then(|| format!("{} before these.", hidden.len()));
        more.into_iter()
            .chain(latest.iter().map(|failure| format!("Line {}: {}", failure.line, failure.reason)))
            .collect()
    }

    fn fences(&self) -> Vec<String> {
        let mut by_owner = BTreeMap::<Who, Vec<String>>::new();
        for (space, owner, fence) in self.world.spaces.fences() {
            let terms = drawing::terms(self.world, fence).map(|terms| format!(" ({terms})"));
            by_owner.entry(owner).or_default().push(self.at(space) + &terms.unwrap_or_default());
        }
        by_owner.values_mut().for_each(|fences| fences.sort());
        by_owner
            .into_iter()
            .map(|(owner, fences)| format!("{}: {}", self.people.name(owner), fences.join(" ")))
            .collect()
    }

    fn mountains(&self) -> Vec<String> {
        let (world, spaces) = (self.world, &self.world.spaces);
        let describe = |mountain: Space| {
            let holders = self.names(spaces.holders(mountain));
            let is_plain =
                holders.is_empty() && !spaces.names.contains_key(&mountain) && spaces.point(mountain) == mountain.0;
            let held =
                if holders.is_empty() { "no Vertoken".to_owned() } else { format!("held by {}", listed(&holders)) };
            (!is_plain).then(|| format!("{} {}: {held}", self.at(mountain), in_quotes(mountain_name(world, mountain))))
        };
        let mut lines: Vec<_> = world.mountains().filter_map(describe).collect();
        lines.sort();
        let rest = world.mountains().count() - lines.len();
        lines.extend((rest > 0).then(|| format!("Unnamed, with no Vertoken, and still at a corner: {rest}.")));
        lines
    }

    fn intents(&self, who: Who) -> Vec<String> {
        let name = |who| self.people.name(who);
        let describe = |notice| match notice {
            Notice::Intent(space, made) => format!("{} to enter {}, since {}", name(who), self.at(space), dated(made)),
            Notice::Objection(by) => format!("{} objects to {}'s above", name(by), name(who)),
            Notice::Withdrawn(by, made) => {
                format!("{} withdrew an objection to {}'s above on {}", name(by), name(who), dated(made))
            }
        };
        self.world.intents.notices(who, self.world.now()).into_iter().map(describe).collect()
    }
}

fn wrapped(items: &[String], indent: &str) -> Vec<String> {
    let hanging = format!("{indent}    ");
    let options = textwrap::Options::new(COLUMNS).initial_indent(indent).subsequent_indent(&hanging);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    items.iter().flat_map(|item| textwrap::wrap(item, &options)).map(Into::into).collect()
}
