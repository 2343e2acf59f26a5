//! The diary as CSV, in the form that Excel expects in each language.

use jiff::tz::TimeZone;
use quadrille_core::text::spreadsheet;
use quadrille_core::{Error, Result};

use super::diary::Entry;
use super::facts::Fact;
use super::language::Language;

pub(super) fn diary_csv(name: &str, entries: &[Entry], zone: &TimeZone, language: Language) -> Result<Vec<u8>> {
    let headings = language.pick(
        "Name,Date,Time zone,Operations,From,To,Times tables,Results over 100,Questions,Right at the first try,Grade,Seconds,Missed",
        "Имя,Дата,Часовой пояс,Действия,От,До,Таблица умножения,Результаты больше 100,Примеров,Верно с первого раза,Оценка,Секунд,Ошибки",
    );
    let row = |entry: &Entry| {
        let (settings, result) = (&entry.settings, entry.grade());
        let finished = entry.finished().to_zoned_datetime(zone.clone());
        let list = |items: Vec<String>| items.join("; ");
        vec![
            name.to_owned(),
            finished.strftime(language.pick("%Y-%m-%d %H:%M", "%d.%m.%Y %H:%M")).to_string(),
            // The zones' names are English.
            language.pick(zone.iana_name().unwrap_or("UTC").to_owned(), finished.strftime("UTC%:z").to_string()),
            list(settings.operations.iter().map(|operation| operation.name(language).to_owned()).collect()),
            settings.from.to_string(),
            settings.to.to_string(),
            list(settings.tables.iter().map(u32::to_string).collect()),
            language.pick(["no", "yes"], ["нет", "да"])[usize::from(settings.over_100)].to_owned(),
            result.questions.to_string(),
            result.right.to_string(),
            result.grade.to_string(),
            result.seconds.to_string(),
            list(entry.missed.iter().map(Fact::to_string).collect()),
        ]
    };
    let rows = [headings.split(',').map(str::to_owned).collect()].into_iter().chain(entries.iter().map(row));
    let sheet = match language {
        Language::English => spreadsheet(rows)?,
        Language::Russian => with_semicolons(&spreadsheet(rows)?)
            .map_err(|error| Error::system(format!("cannot write the table: {error}")))?,
    };
    // Without a byte order mark, Excel reads the file in the local code page.
    Ok(["\u{FEFF}".as_bytes(), &sheet].concat())
}

/// Excel splits a line at the system's list separator. In Russian that is a semicolon, as the comma marks decimals.
fn with_semicolons(sheet: &[u8]) -> csv::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().delimiter(b';').from_writer(Vec::new());
    for row in csv::ReaderBuilder::new().has_headers(false).from_reader(sheet).byte_records() {
        writer.write_byte_record(&row?)?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}
