//! The HTTP handlers with which a keeper strikes an entry from a log, or restores it. A struck entry stays in the text
//! as a comment, so no line's number ever changes.

use std::collections::HashSet;

use axum::Json;
use axum::extract::Path;
use quadrille_core::text::counted;
use quadrille_core::{Error, Result};
use quadrille_server::{ApiResult, Body, Owner, Rate};
use serde::{Deserialize, Serialize};

use super::log::{Log, starts_with_date, when};
use super::routes::{check_size, replay, require_keeper, with_stored_log};
use super::store::StoredLog;

const STRUCK: &str = "# struck: ";
const MAX_ENTRIES_SHOWN: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Entry {
    /// The number of its line, from 1.
    line: usize,
    text: String,
    is_struck: bool,
    /// Why its action fails.
    failure: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StrikeRequest {
    line: usize,
    is_struck: bool,
    #[serde(default)]
    ask_first: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct EntryList {
    /// The latest entries, latest first.
    entries: Vec<Entry>,
    /// With `ask_first`, which other actions the change would make fail. If this is set, nothing was changed.
    warning: Option<String>,
}

/// The entry on a line, if there is one, and whether it is struck.
fn entry_on(line: &str) -> Option<(&str, bool)> {
    let (text, is_struck) = line.strip_prefix(STRUCK).map_or((line, false), |text| (text, true));
    starts_with_date(text).then_some((text, is_struck))
}

fn listed(text: &str, log: &Log, warning: Option<String>) -> EntryList {
    let lines: Vec<_> = text.lines().collect();
    let entry = |(index, line): (usize, &str)| {
        let ((text, is_struck), line) = (entry_on(line)?, index + 1);
        let failed = log.failed.binary_search_by_key(&line, |failure| failure.line);
        Some(Entry {
            line,
            text: text.to_owned(),
            is_struck,
            failure: failed.ok().map(|at| log.failed[at].reason.clone()),
        })
    };
    EntryList {
        entries: lines.into_iter().enumerate().rev().filter_map(entry).take(MAX_ENTRIES_SHOWN).collect(),
        warning,
    }
}

/// The log's text after the change, with a comment that records it. It is `None` if there is nothing to change.
fn changed(text: &str, &StrikeRequest { line, is_struck, .. }: &StrikeRequest) -> Result<Option<String>> {
    let mut lines: Vec<_> = text.lines().collect();
    let found = line.checked_sub(1).and_then(|index| entry_on(lines.get(index)?));
    let (entry, was_struck) = found.ok_or_else(|| Error::input(format!("line {line} is not an entry of this log")))?;
    let (mark, verb) = if is_struck { (STRUCK, "struck") } else { ("", "restored") };
    let marked = format!("{mark}{entry}");
    lines[line - 1] = &marked;
    let note = format!("# The keeper {verb} line {line} at {}", when::written(when::now()));
    Ok((was_struck != is_struck).then(|| format!("{}\n{note}\n", lines.join("\n"))))
}

/// Describes the actions that fail only after the change, besides the changed one.
fn new_failures(before: &Log, after: &Log, changed_line: usize) -> Option<String> {
    let known: HashSet<_> = before.failed.iter().map(|failure| failure.line).chain([changed_line]).collect();
    let new: Vec<_> = after.failed.iter().filter(|failure| !known.contains(&failure.line)).collect();
    let (first, count) = (new.first()?, counted(new.len(), "later action"));
    Some(format!("{count} would then fail, starting on line {}: {}.", first.line, first.reason))
}

pub(super) async fn list(owner: Owner, Path(id): Path<String>) -> ApiResult<Json<EntryList>> {
    with_stored_log(owner, id, |_, stored, _| Ok(listed(&stored.text, &replay(&stored.text, None)?, None))).await
}

pub(super) async fn strike(
    owner: Owner,
    Path(id): Path<String>,
    request: Body<StrikeRequest>,
) -> ApiResult<Json<EntryList>> {
    let Json(request) = request?;
    owner.visitor.spend(Rate::Talk)?;
    owner.visitor.spend_storage(200)?;
    with_stored_log(owner, id.clone(), move |server, mut stored, caller| {
        require_keeper(&stored, caller, "strike or restore a line")?;
        loop {
            let before = replay(&stored.text, None)?;
            let Some(text) = changed(&stored.text, &request)? else { return Ok(listed(&stored.text, &before, None)) };
            let after = replay(&text, None).map_err(|error| error.at("the log could not be read after that"))?;
            check_size(&after)?;
            let warning = new_failures(&before, &after, request.line).filter(|_| request.ask_first);
            if warning.is_some() {
                return Ok(listed(&stored.text, &before, warning));
            }
            let list = listed(&text, &after, None);
            if stored.rewrite(server, text)? {
                return Ok(list);
            }
            stored = StoredLog::load(server, &id)?;
        }
    })
    .await
}
