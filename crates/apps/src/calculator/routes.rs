//! The calculator's HTTP handlers.

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use jiff::tz::TimeZone;
use quadrille_core::game::{Random, SecureRandom};
use quadrille_server::{ApiError, ApiResult, Body, Owner};
use serde::{Deserialize, Serialize};

use super::diary::{self, Diary, RECENT_EXAMS};
use super::exam::{Exam, ExamView};
use super::export::diary_csv;
use super::language::{Language, refuse_in};
use super::settings::Settings;
use super::store::{Child, MAX_CHILDREN, MAX_DIARY_ENTRIES};

const MAX_NAME_CHARS: usize = 40;
const PICTURES: &str = "apps/calculator/pictures/";
/// Estimates for the storage quota: the size of a child's row, and what each question adds to the diary.
const CHILD_BYTES: usize = 1000;
const QUESTION_BYTES: usize = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Form {
    name: String,
    settings: Option<Settings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Change {
    name: String,
    /// If this is absent, the settings do not change.
    settings: Option<Settings>,
    /// What the sender last saw. The child's revision would not do, since every answer changes that.
    was: Option<Form>,
}

impl Form {
    fn describes(&self, child: &Child) -> bool {
        self.name == child.name && self.settings.as_ref().is_none_or(|settings| *settings == child.settings)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Attempt {
    /// The child's revision when the question was asked.
    revision: u32,
    answer: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CsvParams {
    zone: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ChildView {
    id: u32,
    name: String,
    revision: u32,
    settings: Settings,
    exam: Option<ExamView>,
    gallery: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Marked {
    is_right: bool,
    /// The question with its answer.
    solved: String,
    child: ChildView,
}

fn view(Child { id, name, settings, exam, revision, gallery }: Child) -> ChildView {
    let gallery = gallery.into_iter().map(|(picture, _)| picture).collect();
    ChildView { id, name, revision, settings, exam: exam.as_ref().map(Exam::view), gallery }
}

fn find(family: &Owner, id: &str, language: Language) -> ApiResult<Child> {
    let found = id.parse().map_or(Ok(Vec::new()), |id| Child::load(family, Some(id)))?.pop();
    let missing = language.pick("this family has no such child", "в этой семье нет такого ребёнка");
    found.ok_or_else(|| ApiError::new(StatusCode::NOT_FOUND, missing))
}

fn stale(language: Language) -> ApiError {
    ApiError::conflict(
        language.pick("this was changed elsewhere; try again", "это изменили в другом окне; попробуйте ещё раз"),
    )
}

fn saved(family: &Owner, child: &Child, has_finished: bool, language: Language) -> ApiResult<ChildView> {
    match child.save(family, has_finished)? {
        true => find(family, &child.id.to_string(), language).map(view),
        false => Err(stale(language)),
    }
}

/// Validates a name. `own` is the child being renamed, who may already have it.
fn checked_name(family: &Owner, name: &str, own: Option<u32>, language: Language) -> ApiResult<String> {
    let name = name.trim();
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control) {
        refuse_in!(
            language,
            "a name is one line of 1 to {MAX_NAME_CHARS} letters",
            "имя — это одна строка, от 1 до {MAX_NAME_CHARS} букв"
        );
    }
    let others: Vec<_> = Child::load(family, None)?.into_iter().filter(|child| Some(child.id) != own).collect();
    if others.iter().any(|child| child.name.to_lowercase() == name.to_lowercase()) {
        refuse_in!(language, "this family has a child of that name already", "ребёнок с таким именем уже есть");
    }
    if others.len() >= MAX_CHILDREN {
        refuse_in!(
            language,
            "a family has up to {MAX_CHILDREN} children",
            "в семье может быть до {MAX_CHILDREN} детей"
        );
    }
    Ok(name.to_owned())
}

/// Picks one of the pictures won least often, and avoids repeating the last one.
fn next_picture(pictures: Vec<String>, child: &Child, random: &mut impl Random) -> String {
    let wins = |name: &String| child.gallery.iter().find(|won| won.0 == *name).map_or(0, |won| won.1);
    let is_last = |name: &String| child.exam.as_ref().is_some_and(|exam| exam.picture == *name);
    pictures.into_iter().min_by_key(|name| (wins(name), is_last(name), random.bits())).unwrap_or_default()
}

pub(super) async fn list(family: Owner) -> ApiResult<Json<Vec<ChildView>>> {
    family.work(|family| Ok(Json(Child::load(family, None)?.into_iter().map(view).collect()))).await
}

pub(super) async fn create(family: Owner, language: Language, form: Body<Form>) -> ApiResult<Json<ChildView>> {
    let Form { name, settings } = form?.0;
    family.visitor.spend_storage(CHILD_BYTES)?;
    let create = move |family: &Owner| {
        let name = checked_name(family, &name, None, language)?;
        let is_created = Child::create(family, &name, &settings.unwrap_or_default().checked(language)?)?;
        let child = Child::load(family, None)?.into_iter().find(|child| is_created && child.name == name);
        child.map(view).ok_or_else(|| stale(language))
    };
    family.work(create).await.map(Json)
}

pub(super) async fn show(family: Owner, language: Language, Path(id): Path<String>) -> ApiResult<Json<ChildView>> {
    family.work(move |family| find(family, &id, language).map(view)).await.map(Json)
}

/// Updates a child. New settings cancel an exam in progress, since it may be the one that was too hard.
pub(super) async fn update(
    family: Owner,
    language: Language,
    Path(id): Path<String>,
    change: Body<Change>,
) -> ApiResult<Json<ChildView>> {
    let Change { name, settings, was } = change?.0;
    let update = move |family: &Owner| {
        let mut child = find(family, &id, language)?;
        if was.is_some_and(|was| !was.describes(&child)) {
            return Err(stale(language));
        }
        child.name = checked_name(family, &name, Some(child.id), language)?;
        let settings = settings.map(|settings| settings.checked(language)).transpose()?;
        if let Some(settings) = settings.filter(|settings| *settings != child.settings) {
            child.settings = settings;
            child.exam.take_if(|exam| exam.question().is_some());
        }
        saved(family, &child, false, language)
    };
    family.work(update).await.map(Json)
}

pub(super) async fn remove(
    family: Owner,
    language: Language,
    Path(id): Path<String>,
) -> ApiResult<Json<Vec<ChildView>>> {
    let remove = move |family: &Owner| {
        find(family, &id, language)?.remove(family)?;
        Ok(Child::load(family, None)?.into_iter().map(view).collect())
    };
    family.work(remove).await.map(Json)
}

/// Starts an exam, or returns the one in progress.
pub(super) async fn begin(family: Owner, language: Language, Path(id): Path<String>) -> ApiResult<Json<ChildView>> {
    let begin = move |family: &Owner| {
        let (mut child, random) = (find(family, &id, language)?, &mut SecureRandom);
        if child.exam.as_ref().is_some_and(|exam| exam.question().is_some()) {
            return Ok(view(child));
        }
        if child.entry_count(family)? >= MAX_DIARY_ENTRIES {
            refuse_in!(
                language,
                "the diary is full, at {MAX_DIARY_ENTRIES} exams; export it, and then delete it",
                "дневник заполнен: в нём {MAX_DIARY_ENTRIES} записей; скачайте его, а затем удалите"
            );
        }
        family.visitor.spend_storage(CHILD_BYTES + QUESTION_BYTES * child.settings.questions as usize)?;
        let (weak, now) = (diary::weak_facts(&child.entries(family, RECENT_EXAMS)?), family.server.store.now().time);
        let picture = next_picture(family.server.assets.stems_under(PICTURES), &child, random);
        child.exam = Some(Exam::new(&child.settings, &weak, picture, now, random));
        saved(family, &child, false, language)
    };
    family.work(begin).await.map(Json)
}

pub(super) async fn answer(
    family: Owner,
    language: Language,
    Path(id): Path<String>,
    attempt: Body<Attempt>,
) -> ApiResult<Json<Marked>> {
    let Attempt { revision, answer } = attempt?.0;
    let Ok(answer) = answer.trim().parse() else {
        refuse_in!(
            language,
            "an answer is a whole number; nothing was marked",
            "ответ — это целое число; ничего не засчитано"
        );
    };
    let mark = move |family: &Owner| {
        let (mut child, now) = (find(family, &id, language)?, family.server.store.now().time);
        let exam = child.exam.as_mut().filter(|_| child.revision == revision).ok_or_else(|| stale(language))?;
        let fact = exam.answer(answer, now, &mut SecureRandom).ok_or_else(|| stale(language))?;
        let has_finished = exam.entry().is_some();
        Ok(Marked {
            is_right: fact.answer() == answer,
            solved: fact.solved(),
            child: saved(family, &child, has_finished, language)?,
        })
    };
    family.work(mark).await.map(Json)
}

pub(super) async fn diary(family: Owner, language: Language, Path(id): Path<String>) -> ApiResult<Json<Diary>> {
    let read = move |family: &Owner| {
        let child = find(family, &id, language)?;
        let entries = child.entries(family, MAX_DIARY_ENTRIES)?;
        Ok(Diary::new(child.name, entries, child.exam.as_ref().and_then(Exam::under_way)))
    };
    family.work(read).await.map(Json)
}

pub(super) async fn clear_diary(family: Owner, language: Language, Path(id): Path<String>) -> ApiResult<Json<Diary>> {
    let clear = move |family: &Owner| {
        let child = find(family, &id, language)?;
        child
            .clear_diary(family)
            .map(|()| Diary::new(child.name, Vec::new(), child.exam.as_ref().and_then(Exam::under_way)))
    };
    family.work(clear).await.map(Json)
}

/// Exports the diary. Each row names its time zone, which is UTC if the server does not know the requested one.
pub(super) async fn csv(
    family: Owner,
    language: Language,
    Path(id): Path<String>,
    zone: Result<Query<CsvParams>, QueryRejection>,
) -> ApiResult<impl IntoResponse> {
    let zone = zone?.0.zone;
    let write = move |family: &Owner| {
        let (child, zone) = (find(family, &id, language)?, zone.and_then(|name| TimeZone::get(&name).ok()));
        Ok(diary_csv(
            &child.name,
            &child.entries(family, MAX_DIARY_ENTRIES)?,
            &zone.unwrap_or(TimeZone::UTC),
            language,
        )?)
    };
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], family.work(write).await?))
}
