//! The routes of a log that a group keeps in the server. Anybody with its address may read it and take a free name.

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use quadrille_core::text::{decode, listed};
use quadrille_core::{Error, Result};
use quadrille_games::hexeract::calendar::{DAY, Moment};
use quadrille_games::hexeract::offers;
use quadrille_games::hexeract::scene::Scene;
use quadrille_games::hexeract::words::{Words, written};
use quadrille_server::{ApiError, ApiResult, Body, Caller, Owner, Rate, Server, Shared, StopOnDrop, Visitor, token};
use serde::{Deserialize, Serialize};

use super::books::{Book, MOST_BYTES};
use super::log::{FORMAT, Log, folded, when};
use super::report::{self, Format, Report};
use super::route::{self, Routes};

const LONGEST_TITLE: usize = 60;
const MOST_PEOPLE: usize = 1000;
const MOST_FENCES: usize = 50_000;
const EVENTS_SHOWN: usize = 200;

type Asked = std::result::Result<Query<Question>, QueryRejection>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Question {
    title: String,
    player: Option<String>,
    at: Option<String>,
    format: Option<Format>,
    to: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    /// With none, it is the keeper's own line, such as `set win=12`.
    player: Option<String>,
    action: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Named {
    /// As a line would have it.
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Opened {
    id: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LogView {
    title: String,
    /// It grows with each line.
    version: u32,
    is_keeper: bool,
    /// The names that the caller holds, and those that others hold.
    mine: Vec<String>,
    taken: Vec<String>,
    scene: Scene,
    /// This week's, the latest first.
    events: Vec<String>,
    wins: Vec<String>,
}

/// A replay is paid for by the millisecond.
async fn metered<T: Send + 'static>(
    visitor: &Visitor,
    work: impl FnOnce() -> ApiResult<T> + Send + 'static,
) -> ApiResult<T> {
    visitor.metered(work).await?.0
}

async fn with_book<T: Send + 'static>(
    Owner { server, visitor, digest }: Owner,
    id: String,
    work: impl FnOnce(&Server, Book, &str) -> ApiResult<T> + Send + 'static,
) -> ApiResult<Json<T>> {
    metered(&visitor, move || work(&server, Book::at(&server, &id)?, &digest)).await.map(Json)
}

/// At a given moment, or else now.
fn replay(text: &str, at: Option<&str>) -> Result<Log> {
    let mut ledger = Log::replay(text, at.map(when::parse).transpose()?)?;
    if at.is_none() {
        ledger.reach(present(&ledger))?;
    }
    Ok(ledger)
}

/// The server's clock may be a little behind the one that an uploaded log was kept by.
fn present(ledger: &Log) -> Moment {
    when::now().max(ledger.world.now())
}

fn check_size(ledger: &Log) -> ApiResult<()> {
    if ledger.cast().everybody().len() > MOST_PEOPLE || ledger.world.spaces.fences().count() > MOST_FENCES {
        let limits = format!("{MOST_PEOPLE} names and {MOST_FENCES} fences");
        return Err(Error::input(format!("a log in the app has up to {limits}; quadrille hexeract takes more")).into());
    }
    Ok(())
}

fn view(book: Book, ledger: &Log, caller: &str, player: Option<&str>) -> LogView {
    let (world, cast) = (&ledger.world, ledger.cast());
    let held_by = |is_caller| {
        book.holders.iter().filter(move |(_, holder)| (*holder == caller) == is_caller).map(|(name, _)| name.clone())
    };
    let mine: Vec<_> = held_by(true).collect();
    let chosen = player.filter(|&name| book.keeper == caller || mine.iter().any(|own| own == name));
    let actor = chosen.into_iter().chain(mine.iter().map(String::as_str)).find_map(|name| ledger.player(name).ok());
    let offers = actor.map(|who| offers::all(world, &cast, who, |action| world.check(who, action)));
    let heading = format!("{}. {}", report::dated(world.now()), report::outlook(world).join(" "));
    let names = |winners: &[_]| winners.iter().map(|&who| cast.name(who).to_owned()).collect::<Vec<_>>();
    LogView {
        version: book.pieces,
        is_keeper: book.keeper == caller,
        taken: held_by(false).collect(),
        mine,
        title: book.title,
        scene: Scene::new(world, &cast, heading, actor, offers.unwrap_or_default()),
        events: ledger.events.iter().rev().take(EVENTS_SHOWN).map(report::told).collect(),
        wins: ledger
            .wins
            .iter()
            .map(|(moment, winners)| format!("{} won on {}", listed(&names(winners)), report::dated(*moment)))
            .collect(),
    }
}

fn only_keeper(book: &Book, caller: &str, what: &str) -> ApiResult<()> {
    if book.keeper == caller {
        Ok(())
    } else {
        Err(ApiError::new(StatusCode::FORBIDDEN, format!("only the log's keeper can {what}")))
    }
}

fn only_holder(book: &Book, caller: &str, name: &str) -> ApiResult<()> {
    if book.holders.get(name).is_some_and(|holder| holder == caller) {
        Ok(())
    } else {
        only_keeper(book, caller, "do that for somebody else")
    }
}

fn name_in(text: &str) -> Result<String> {
    let mut words = Words(text);
    let name = words.name()?.into_owned();
    words.end().map(|()| name)
}

pub(super) async fn open(
    owner: Owner,
    asked: Asked,
    file: std::result::Result<Bytes, BytesRejection>,
) -> ApiResult<Json<Opened>> {
    let too_large =
        |_| ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a log in the app has up to {} MB", MOST_BYTES >> 20));
    let (Owner { server, visitor, digest }, title, file) = (owner, asked?.0.title, file.map_err(too_large)?);
    if title.chars().count() > LONGEST_TITLE || title.contains(char::is_control) {
        return Err(Error::input(format!("a title is one line of up to {LONGEST_TITLE} letters")).into());
    }
    visitor.spend(Rate::Rooms)?;
    visitor.spend_storage(file.len())?;
    let create = move || {
        let text = decode(&file);
        let text = if text.trim().is_empty() { format!("{FORMAT}\n") } else { format!("{}\n", text.trim_end()) };
        let ledger = replay(&text, None)?;
        if ledger.world.now() > when::now() + DAY {
            return Err(Error::input(format!(
                "the log goes on until {}, which is yet to come",
                when::written(ledger.world.now())
            ))
            .into());
        }
        check_size(&ledger)?;
        let id = token::draw();
        Book::create(&server, &id, &digest, title.trim(), text).map(|()| Json(Opened { id }))
    };
    metered(&visitor, create).await
}

pub(super) async fn show(owner: Owner, Path(id): Path<String>, asked: Asked) -> ApiResult<Json<LogView>> {
    let Question { player, at, .. } = asked?.0;
    with_book(owner, id, move |_, book, caller| {
        let ledger = replay(&book.text, at.as_deref())?;
        Ok(view(book, &ledger, caller, player.as_deref()))
    })
    .await
}

/// An action that would fail is refused, and is not written down.
pub(super) async fn append(owner: Owner, Path(id): Path<String>, line: Body<Line>) -> ApiResult<Json<LogView>> {
    let Line { player, action } = line?.0;
    owner.visitor.spend_storage(action.len() + 200)?;
    with_book(owner, id.clone(), move |server, mut book, caller| {
        loop {
            let mut ledger = replay(&book.text, None)?;
            let line = match &player {
                Some(name) => {
                    // Another spelling of a name is no way round whoever holds it.
                    let meant = ledger.spelling(name).filter(|&meant| book.holders.contains_key(meant));
                    only_holder(&book, caller, meant.unwrap_or(name))?;
                    format!("{}: {action}", written(name))
                }
                None => only_keeper(&book, caller, "write a line for nobody").map(|()| action.clone())?,
            };
            let now = present(&ledger);
            let event = ledger.append(&format!("{} {line}", when::written(now)), now)?;
            if let Some(failure) = event.failure {
                return Err(Error::input(failure.reason).into());
            }
            check_size(&ledger)?;
            if book.append(server, &event.line())? {
                return Ok(view(book, &ledger, caller, player.as_deref()));
            }
            book = Book::at(server, &id)?;
        }
    })
    .await
}

pub(super) async fn hold_name(owner: Owner, Path(id): Path<String>, named: Body<Named>) -> ApiResult<Json<String>> {
    let name = name_in(&named?.name)?;
    owner.visitor.spend(Rate::Talk)?;
    with_book(owner, id, move |server, mut book, caller| {
        let ledger = replay(&book.text, None)?;
        // A name that is held but not yet in the log has a spelling too.
        let held = || book.holders.keys().find(|held| folded(held) == folded(&name));
        let name = ledger.spelling(&name).or_else(|| held().map(String::as_str)).unwrap_or(&name).to_owned();
        book.hold(server, &name, caller).map(|()| name)
    })
    .await
}

pub(super) async fn free_name(owner: Owner, Path(id): Path<String>, named: Body<Named>) -> ApiResult<Json<String>> {
    let name = name_in(&named?.name)?;
    with_book(owner, id, move |server, mut book, caller| {
        only_holder(&book, caller, &name)?;
        book.free(server, &name).map(|()| name)
    })
    .await
}

pub(super) async fn discard(owner: Owner, Path(id): Path<String>) -> ApiResult<Json<Opened>> {
    with_book(owner, id.clone(), move |server, book, caller| {
        only_keeper(&book, caller, "delete it")?;
        book.delete(server).map(|()| Opened { id })
    })
    .await
}

pub(super) async fn download(
    State(server): Shared,
    Extension(visitor): Caller,
    Path(id): Path<String>,
) -> ApiResult<String> {
    metered(&visitor, move || Ok(Book::at(&server, &id)?.text)).await
}

/// Every form is sent as plain text, to be saved.
pub(super) async fn report(
    State(server): Shared,
    Extension(visitor): Caller,
    Path(id): Path<String>,
    asked: Asked,
) -> ApiResult<String> {
    let Question { at, format, .. } = asked?.0;
    let write = move || {
        Ok(Report::new(&replay(&Book::at(&server, &id)?.text, at.as_deref())?).written(format.unwrap_or(Format::Text)))
    };
    metered(&visitor, write).await
}

pub(super) async fn route(
    State(server): Shared,
    Extension(visitor): Caller,
    Path(id): Path<String>,
    asked: Asked,
) -> ApiResult<Json<Routes>> {
    let Question { player, at, to, .. } = asked?.0;
    let wanted = StopOnDrop::default();
    let stop = wanted.flag();
    let plan = move || {
        let ledger = replay(&Book::at(&server, &id)?.text, at.as_deref())?;
        let who = ledger.player(&player.unwrap_or_default())?;
        Ok(Json(route::plan(&ledger, who, to.as_deref().unwrap_or("win"), false, &stop)?))
    };
    metered(&visitor, plan).await
}
