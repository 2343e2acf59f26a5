//! What a family can ask of the server.

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use jiff::tz::TimeZone;
use quadrille_core::game::{Random, SecureRandom};
use quadrille_server::{ApiError, ApiResult, Body, Owner};
use serde::{Deserialize, Serialize};

use super::children::{Child, MOST_CHILDREN, MOST_ENTRIES};
use super::diary::{self, Diary, RECENT};
use super::exam::{Exam, ExamView};
use super::language::{Language, object};
use super::settings::Settings;

const LONGEST_NAME: usize = 40;
const PICTURES: &str = "apps/calculator/pictures/";
/// About what a child's row takes, and what each question adds to the diary.
const CHILD_BYTES: usize = 1000;
const QUESTION_BYTES: usize = 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Form {
    name: String,
    /// With none, they stay as they are.
    settings: Option<Settings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Attempt {
    /// As it was when the question was asked.
    revision: u32,
    answer: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Zone {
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
    let found = id.parse().map_or(Ok(Vec::new()), |id| Child::of(family, Some(id)))?.pop();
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

/// `own` is the child that may have it already.
fn checked_name(family: &Owner, name: &str, own: Option<u32>, language: Language) -> ApiResult<String> {
    let name = name.trim();
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
        object!(
            language,
            "a name is one line of 1 to {LONGEST_NAME} letters",
            "имя — это одна строка, от 1 до {LONGEST_NAME} букв"
        );
    }
    let others: Vec<_> = Child::of(family, None)?.into_iter().filter(|child| Some(child.id) != own).collect();
    if others.iter().any(|child| child.name.to_lowercase() == name.to_lowercase()) {
        object!(language, "this family has a child of that name already", "ребёнок с таким именем уже есть");
    }
    if others.len() >= MOST_CHILDREN {
        object!(language, "a family has up to {MOST_CHILDREN} children", "в семье может быть до {MOST_CHILDREN} детей");
    }
    Ok(name.to_owned())
}

/// One of those won least often, and not the last one again.
fn next_picture(pictures: Vec<String>, child: &Child, chance: &mut impl Random) -> String {
    let wins = |name: &String| child.gallery.iter().find(|won| won.0 == *name).map_or(0, |won| won.1);
    let is_last = |name: &String| child.exam.as_ref().is_some_and(|exam| exam.picture == *name);
    pictures.into_iter().min_by_key(|name| (wins(name), is_last(name), chance.bits())).unwrap_or_default()
}

pub(super) async fn family(family: Owner) -> ApiResult<Json<Vec<ChildView>>> {
    family.work(|family| Ok(Json(Child::of(family, None)?.into_iter().map(view).collect()))).await
}

pub(super) async fn enrol(family: Owner, language: Language, form: Body<Form>) -> ApiResult<Json<ChildView>> {
    let Form { name, settings } = form?.0;
    family.visitor.spend_storage(CHILD_BYTES)?;
    let enrol = move |family: &Owner| {
        let name = checked_name(family, &name, None, language)?;
        let is_enrolled = Child::enrol(family, &name, &settings.unwrap_or_default().checked(language)?)?;
        let child = Child::of(family, None)?.into_iter().find(|child| is_enrolled && child.name == name);
        child.map(view).ok_or_else(|| stale(language))
    };
    family.work(enrol).await.map(Json)
}

pub(super) async fn child(family: Owner, language: Language, Path(id): Path<String>) -> ApiResult<Json<ChildView>> {
    family.work(move |family| find(family, &id, language).map(view)).await.map(Json)
}

/// New settings end an exam that is under way, which may be the very thing that was too hard.
pub(super) async fn change(
    family: Owner,
    language: Language,
    Path(id): Path<String>,
    form: Body<Form>,
) -> ApiResult<Json<ChildView>> {
    let Form { name, settings } = form?.0;
    let change = move |family: &Owner| {
        let mut child = find(family, &id, language)?;
        child.name = checked_name(family, &name, Some(child.id), language)?;
        let settings = settings.map(|settings| settings.checked(language)).transpose()?;
        if let Some(settings) = settings.filter(|settings| *settings != child.settings) {
            child.settings = settings;
            child.exam.take_if(|exam| exam.question().is_some());
        }
        saved(family, &child, false, language)
    };
    family.work(change).await.map(Json)
}

pub(super) async fn remove(
    family: Owner,
    language: Language,
    Path(id): Path<String>,
) -> ApiResult<Json<Vec<ChildView>>> {
    let remove = move |family: &Owner| {
        find(family, &id, language)?.remove(family)?;
        Ok(Child::of(family, None)?.into_iter().map(view).collect())
    };
    family.work(remove).await.map(Json)
}

/// An exam that is under way goes on.
pub(super) async fn begin(family: Owner, language: Language, Path(id): Path<String>) -> ApiResult<Json<ChildView>> {
    let begin = move |family: &Owner| {
        let (mut child, chance) = (find(family, &id, language)?, &mut SecureRandom);
        if child.exam.as_ref().is_some_and(|exam| exam.question().is_some()) {
            return Ok(view(child));
        }
        if child.entry_count(family)? >= MOST_ENTRIES {
            object!(
                language,
                "the diary is full, at {MOST_ENTRIES} exams; export it, and then delete it",
                "дневник заполнен: в нём {MOST_ENTRIES} записей; скачайте его, а затем удалите"
            );
        }
        family.visitor.spend_storage(CHILD_BYTES + QUESTION_BYTES * child.settings.questions as usize)?;
        let (weak, now) = (diary::weak_facts(&child.entries(family, RECENT)?), family.server.store.now().time);
        let picture = next_picture(family.server.assets.stems_under(PICTURES), &child, chance);
        child.exam = Some(Exam::new(&child.settings, &weak, picture, now, chance));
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
        object!(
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
        child.entries(family, MOST_ENTRIES).map(|entries| Diary::new(child.name, entries))
    };
    family.work(read).await.map(Json)
}

pub(super) async fn clear_diary(family: Owner, language: Language, Path(id): Path<String>) -> ApiResult<Json<Diary>> {
    let clear = move |family: &Owner| {
        let child = find(family, &id, language)?;
        child.clear_diary(family).map(|()| Diary::new(child.name, Vec::new()))
    };
    family.work(clear).await.map(Json)
}

/// Each row names its time zone, which is UTC if this machine does not know the one that was asked for.
pub(super) async fn sheet(
    family: Owner,
    language: Language,
    Path(id): Path<String>,
    zone: Result<Query<Zone>, QueryRejection>,
) -> ApiResult<impl IntoResponse> {
    let zone = zone?.0.zone;
    let write = move |family: &Owner| {
        let (child, zone) = (find(family, &id, language)?, zone.and_then(|name| TimeZone::get(&name).ok()));
        Ok(diary::sheet(&child.name, &child.entries(family, MOST_ENTRIES)?, &zone.unwrap_or(TimeZone::UTC), language)?)
    };
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], family.work(write).await?))
}
