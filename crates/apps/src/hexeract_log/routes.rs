//! The HTTP handlers for logs stored in the server. Anyone with a log's address may read it and claim a free name.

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

use super::log::{FORMAT, Log, folded, starts_with_date, when};
use super::planner::{self, Routes};
use super::report::{self, Format, Report};
use super::store::{MAX_LOG_BYTES, StoredLog};

const MAX_TITLE_CHARS: usize = 60;
const MAX_PEOPLE: usize = 1000;
const MAX_FENCES: usize = 50_000;
const MAX_EVENTS_SHOWN: usize = 200;

type ParamsResult = std::result::Result<Query<Params>, QueryRejection>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Params {
    title: String,
    player: Option<String>,
    at: Option<String>,
    format: Option<Format>,
    to: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewLine {
    /// If this is absent, the line is a keeper's line, such as `set win=12`.
    player: Option<String>,
    action: String,
    /// Whether a line that destroys something gives a warning instead of being written.
    #[serde(default)]
    ask_first: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NameRequest {
    /// The name as written in a log line.
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LogId {
    id: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LogView {
    title: String,
    /// Increases with each change to the log.
    version: u32,
    is_keeper: bool,
    /// The names that the caller holds, and those that others hold.
    mine: Vec<String>,
    taken: Vec<String>,
    scene: Scene,
    /// This week's events, latest first.
    events: Vec<String>,
    wins: Vec<String>,
    /// With `ask_first`, what the line would destroy. If this is set, the line was not written.
    warning: Option<String>,
}

/// Runs `work`, and charges its running time to the visitor's quota.
async fn metered<T: Send + 'static>(
    visitor: &Visitor,
    work: impl FnOnce() -> ApiResult<T> + Send + 'static,
) -> ApiResult<T> {
    visitor.metered(work).await?.0
}

pub(super) async fn with_stored_log<T: Send + 'static>(
    Owner { server, visitor, digest }: Owner,
    id: String,
    work: impl FnOnce(&Server, StoredLog, &str) -> ApiResult<T> + Send + 'static,
) -> ApiResult<Json<T>> {
    metered(&visitor, move || work(&server, StoredLog::load(&server, &id)?, &digest)).await.map(Json)
}

/// Replays the log up to `at`, or up to the present.
pub(super) fn replay(text: &str, at: Option<&str>) -> Result<Log> {
    let mut log = Log::replay(text, at.map(when::parse).transpose()?)?;
    if at.is_none() {
        log.advance_to(present(&log))?;
    }
    Ok(log)
}

/// The current time, or the log's last time if that is later: an uploaded log may come from a faster clock.
fn present(log: &Log) -> Moment {
    when::now().max(log.world.now())
}

pub(super) fn check_size(log: &Log) -> ApiResult<()> {
    if log.people().everybody().len() > MAX_PEOPLE || log.world.spaces.fences().count() > MAX_FENCES {
        let limits = format!("{MAX_PEOPLE} names and {MAX_FENCES} fences");
        return Err(Error::input(format!("a log in the app has up to {limits}; quadrille hexeract takes more")).into());
    }
    Ok(())
}

fn view(stored: StoredLog, log: &Log, caller: &str, player: Option<&str>) -> LogView {
    let (world, people) = (&log.world, log.people());
    let held_by = |is_caller| {
        stored.holders.iter().filter(move |(_, holder)| (*holder == caller) == is_caller).map(|(name, _)| name.clone())
    };
    let mine: Vec<_> = held_by(true).collect();
    let chosen = player.filter(|&name| stored.keeper == caller || mine.iter().any(|own| own == name));
    let actor = chosen.into_iter().chain(mine.iter().map(String::as_str)).find_map(|name| log.player(name).ok());
    let offers = actor.map(|who| offers::all(world, &people, who, |action| world.check(who, action)));
    let heading = format!("{}. {}", report::dated(world.now()), report::upcoming(world).join(" "));
    let names = |winners: &[_]| winners.iter().map(|&who| people.name(who).to_owned()).collect::<Vec<_>>();
    LogView {
        version: stored.pieces,
        is_keeper: stored.keeper == caller,
        taken: held_by(false).collect(),
        mine,
        title: stored.title,
        scene: Scene::new(world, &people, heading, actor, offers.unwrap_or_default()),
        events: log.events.iter().rev().take(MAX_EVENTS_SHOWN).map(report::event_line).collect(),
        wins: log
            .wins
            .iter()
            .map(|(moment, winners)| format!("{} won on {}", listed(&names(winners)), report::dated(*moment)))
            .collect(),
        warning: None,
    }
}

pub(super) fn require_keeper(stored: &StoredLog, caller: &str, what: &str) -> ApiResult<()> {
    if stored.keeper == caller {
        Ok(())
    } else {
        Err(ApiError::new(StatusCode::FORBIDDEN, format!("only the log's keeper can {what}")))
    }
}

fn require_holder(stored: &StoredLog, caller: &str, name: &str) -> ApiResult<()> {
    if stored.holders.get(name).is_some_and(|holder| holder == caller) {
        Ok(())
    } else {
        require_keeper(stored, caller, "do that for somebody else")
    }
}

fn parse_name(text: &str) -> Result<String> {
    let mut words = Words(text);
    let name = words.name()?.into_owned();
    words.end().map(|()| name)
}

pub(super) async fn create(
    owner: Owner,
    params: ParamsResult,
    file: std::result::Result<Bytes, BytesRejection>,
) -> ApiResult<Json<LogId>> {
    let too_large = |_| {
        ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a log in the app has up to {} MB", MAX_LOG_BYTES >> 20))
    };
    let (Owner { server, visitor, digest }, title, file) = (owner, params?.0.title, file.map_err(too_large)?);
    if title.chars().count() > MAX_TITLE_CHARS || title.contains(char::is_control) {
        return Err(Error::input(format!("a title is one line of up to {MAX_TITLE_CHARS} letters")).into());
    }
    visitor.spend(Rate::Rooms)?;
    visitor.spend_storage(file.len())?;
    let create = move || {
        let text = decode(&file);
        let text = if text.trim().is_empty() { format!("{FORMAT}\n") } else { format!("{}\n", text.trim_end()) };
        let log = replay(&text, None)?;
        if log.world.now() > when::now() + DAY {
            return Err(Error::input(format!(
                "the log goes on until {}, which is yet to come",
                when::written(log.world.now())
            ))
            .into());
        }
        check_size(&log)?;
        let id = token::draw();
        StoredLog::create(&server, &id, &digest, title.trim(), text).map(|()| Json(LogId { id }))
    };
    metered(&visitor, create).await
}

pub(super) async fn show(owner: Owner, Path(id): Path<String>, params: ParamsResult) -> ApiResult<Json<LogView>> {
    let Params { player, at, .. } = params?.0;
    with_stored_log(owner, id, move |_, stored, caller| {
        let log = replay(&stored.text, at.as_deref())?;
        Ok(view(stored, &log, caller, player.as_deref()))
    })
    .await
}

/// Appends a line. An action that would fail is refused, and is not stored.
pub(super) async fn append(owner: Owner, Path(id): Path<String>, line: Body<NewLine>) -> ApiResult<Json<LogView>> {
    let NewLine { player, action, ask_first } = line?.0;
    owner.visitor.spend_storage(action.len() + 200)?;
    with_stored_log(owner, id.clone(), move |server, mut stored, caller| {
        loop {
            let mut log = replay(&stored.text, None)?;
            let line = match &player {
                Some(name) => {
                    // Check the holder of the log's own spelling, so that a different spelling cannot bypass the check.
                    let meant = log.spelling(name).filter(|&meant| stored.holders.contains_key(meant));
                    require_holder(&stored, caller, meant.unwrap_or(name))?;
                    format!("{}: {action}", written(name))
                }
                None => require_keeper(&stored, caller, "write a line for nobody").map(|()| action.clone())?,
            };
            let now = present(&log);
            // Only the keeper's line can have a date of its own.
            let date =
                if player.is_none() && starts_with_date(line.trim()) { String::new() } else { when::written(now) };
            let event = log.append(format!("{date} {line}").trim(), now)?;
            if event.when > now {
                return Err(Error::input(format!("{} is yet to come", when::written(event.when))).into());
            }
            if let Some(failure) = event.failure {
                return Err(Error::input(failure.reason).into());
            }
            check_size(&log)?;
            if ask_first && event.loss.is_some() {
                let unchanged = replay(&stored.text, None)?;
                return Ok(LogView { warning: event.loss, ..view(stored, &unchanged, caller, player.as_deref()) });
            }
            if stored.append(server, &event.line())? {
                return Ok(view(stored, &log, caller, player.as_deref()));
            }
            stored = StoredLog::load(server, &id)?;
        }
    })
    .await
}

pub(super) async fn claim_name(
    owner: Owner,
    Path(id): Path<String>,
    request: Body<NameRequest>,
) -> ApiResult<Json<String>> {
    let name = parse_name(&request?.name)?;
    owner.visitor.spend(Rate::Talk)?;
    with_stored_log(owner, id, move |server, mut stored, caller| {
        let log = replay(&stored.text, None)?;
        // Reuse the spelling of a name that is in the log, or that is held but not yet registered.
        let held = || stored.holders.keys().find(|held| folded(held) == folded(&name));
        let name = log.spelling(&name).or_else(|| held().map(String::as_str)).unwrap_or(&name).to_owned();
        stored.claim_name(server, &name, caller).map(|()| name)
    })
    .await
}

pub(super) async fn release_name(
    owner: Owner,
    Path(id): Path<String>,
    request: Body<NameRequest>,
) -> ApiResult<Json<String>> {
    let name = parse_name(&request?.name)?;
    with_stored_log(owner, id, move |server, mut stored, caller| {
        require_holder(&stored, caller, &name)?;
        stored.release_name(server, &name).map(|()| name)
    })
    .await
}

pub(super) async fn delete(owner: Owner, Path(id): Path<String>) -> ApiResult<Json<LogId>> {
    with_stored_log(owner, id.clone(), move |server, stored, caller| {
        require_keeper(&stored, caller, "delete it")?;
        stored.delete(server).map(|()| LogId { id })
    })
    .await
}

pub(super) async fn download(
    State(server): Shared,
    Extension(visitor): Caller,
    Path(id): Path<String>,
) -> ApiResult<String> {
    metered(&visitor, move || Ok(StoredLog::load(&server, &id)?.text)).await
}

/// Returns the report. Every format is sent as plain text, for the page to save as a file.
pub(super) async fn report(
    State(server): Shared,
    Extension(visitor): Caller,
    Path(id): Path<String>,
    params: ParamsResult,
) -> ApiResult<String> {
    let Params { at, format, .. } = params?.0;
    let write = move || {
        Ok(Report::new(&replay(&StoredLog::load(&server, &id)?.text, at.as_deref())?)
            .written(format.unwrap_or(Format::Text)))
    };
    metered(&visitor, write).await
}

pub(super) async fn route(
    State(server): Shared,
    Extension(visitor): Caller,
    Path(id): Path<String>,
    params: ParamsResult,
) -> ApiResult<Json<Routes>> {
    let Params { player, at, to, .. } = params?.0;
    let stop_on_drop = StopOnDrop::default();
    let stop = stop_on_drop.flag();
    let plan = move || {
        let log = replay(&StoredLog::load(&server, &id)?.text, at.as_deref())?;
        let who = log.player(&player.unwrap_or_default())?;
        Ok(Json(planner::plan(&log, who, to.as_deref().unwrap_or("win"), false, &stop)?))
    };
    metered(&visitor, plan).await
}
