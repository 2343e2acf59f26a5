//! Calculator's children, exams and diaries.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Reply, Server};

const FAMILY: &str = "the-family-of-the-first-version";
const CHILDREN: &str = "calculator/children";

struct Pupil<'a> {
    server: &'a Server,
    path: String,
}

impl<'a> Pupil<'a> {
    fn new(server: &'a Server, name: &str, settings: Value) -> Self {
        let child = server.bearing(FAMILY, "POST", CHILDREN, &json!({ "name": name, "settings": settings })).ok();
        Self { server, path: format!("{CHILDREN}/{}", child["id"]) }
    }

    fn ask(&self, method: &str, suffix: &str, message: Value) -> Reply {
        self.server.bearing(FAMILY, method, &format!("{}{suffix}", self.path), &message)
    }

    fn get(&self, suffix: &str) -> Value {
        self.ask("GET", suffix, Value::Null).ok()
    }

    fn answer(&self, child: &Value, answer: impl ToString) -> Reply {
        self.ask("POST", "/answers", json!({ "revision": child["revision"], "answer": answer.to_string() }))
    }

    /// Takes an exam, giving `wrong` wrong answers and then only right ones.
    fn take_exam(&self, mut wrong: u32) -> Value {
        let mut child = self.ask("POST", "/exam", json!({})).ok();
        while child["exam"]["result"].is_null() {
            child = self.answer(&child, solve(&child) + wrong).ok()["child"].take();
            wrong = wrong.saturating_sub(1);
        }
        child["exam"].take()
    }

    fn csv(&self, query: &str, language: &str) -> String {
        let request = self.server.agent.get(format!("{}/api/{}/diary.csv{query}", self.server.address, self.path));
        let request = request.header("authorization", format!("Bearer {FAMILY}")).header("accept-language", language);
        request.call().unwrap().into_body().read_to_string().unwrap()
    }
}

fn solve(child: &Value) -> u32 {
    let words: Vec<_> = child["exam"]["question"].as_str().unwrap().split(' ').collect();
    let [left, right] = [words[0], words[2]].map(|number| number.parse::<u32>().unwrap());
    match words[1] {
        "+" => left + right,
        "−" => left - right,
        "×" => left * right,
        _ => left / right,
    }
}

#[test]
fn an_exam_and_the_diary_outlive_a_restart_and_only_a_number_is_marked() {
    let mut server = Server::new();
    let pupil = Pupil::new(&server, "Ada", json!({ "questions": 4 }));
    assert_eq!(pupil.take_exam(1)["result"]["grade"], 4);
    let first = pupil.ask("POST", "/exam", json!({})).ok();
    for answer in ["", " ", "-1", "seven"] {
        pupil.answer(&first, answer).refused(400, "nothing was marked");
    }
    let second = pupil.answer(&first, solve(&first)).ok()["child"].take();
    pupil.answer(&first, solve(&first)).refused(409, "changed elsewhere");

    let path = pupil.path;
    server.restart_after(Duration::ZERO);
    let pupil = Pupil { server: &server, path };
    assert_eq!(pupil.ask("POST", "/exam", json!({})).ok(), second);
    pupil.take_exam(0);
    let diary = pupil.get("/diary");
    assert_eq!([0, 1].map(|at| diary["exams"][at]["result"]["right"].clone()), [3, 4]);
    assert_eq!(diary["often_missed"][0]["missed"], 1);

    pupil.ask("DELETE", "/diary", Value::Null).ok();
    assert_eq!(pupil.get("/diary"), json!({ "name": "Ada", "exams": [], "often_missed": [] }));
    let child = pupil.get("");
    assert!(child["exam"].is_null() && child["gallery"].as_array().unwrap().len() == 2);
    assert_eq!(pupil.ask("DELETE", "", Value::Null).ok(), json!([]));
}

#[test]
fn the_diary_shows_an_exam_that_was_left_unfinished() {
    let server = Server::new();
    let pupil = Pupil::new(&server, "Ada", Value::Null);
    let first = pupil.ask("POST", "/exam", json!({})).ok();
    assert!(pupil.get("/diary")["unfinished"].is_null());
    let second = pupil.answer(&first, solve(&first)).ok()["child"].take();
    let marked = pupil.answer(&second, solve(&second) + 1).ok();
    let unfinished = pupil.get("/diary")["unfinished"].take();
    assert_eq!(json!([unfinished["right"], unfinished["missed"]]), json!([1, [marked["solved"]]]));
    pupil.take_exam(0);
    assert!(pupil.get("/diary")["unfinished"].is_null());
}

#[test]
fn a_correction_is_kept_until_the_next_answer() {
    let server = Server::new();
    let pupil = Pupil::new(&server, "Ada", Value::Null);
    let first = pupil.ask("POST", "/exam", json!({})).ok();
    let marked = pupil.answer(&first, solve(&first) + 1).ok();
    let second = pupil.get("");
    assert_eq!(second["exam"]["correction"], marked["solved"]);
    assert!(pupil.answer(&second, solve(&second)).ok()["child"]["exam"]["correction"].is_null());
}

#[test]
fn a_change_is_refused_if_the_name_or_the_settings_are_not_what_its_sender_saw() {
    let server = Server::new();
    let pupil = Pupil::new(&server, "Ada", json!({ "questions": 5 }));
    let child = pupil.ask("POST", "/exam", json!({})).ok();
    let child = pupil.answer(&child, solve(&child)).ok()["child"].take();
    let change = |name, questions| {
        let was = json!({ "name": name, "settings": { "questions": questions } });
        pupil.ask("PUT", "", json!({ "name": "Ada", "settings": { "questions": 7 }, "was": was }))
    };
    change("Ada", 10).refused(409, "changed elsewhere");
    change("Bo", 5).refused(409, "changed elsewhere");
    assert_eq!(pupil.get(""), child);
    assert_eq!(change("Ada", 5).ok()["settings"]["questions"], 7);
}

#[test]
fn no_picture_comes_again_until_all_have_been_won() {
    let server = Server::new();
    let pupil = Pupil::new(&server, "Ada", json!({ "questions": 1 }));
    let count =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/web/apps/calculator/pictures")).unwrap().count();
    let won: Vec<_> = (0..2 * count).map(|_| pupil.take_exam(0)["picture"].to_string()).collect();
    assert!(count >= 32 && won.chunks(count).all(|cycle| HashSet::<&String>::from_iter(cycle).len() == count));
    assert!(won[count - 1] != won[count] && won[..count] != won[count..]);
}

#[test]
fn settings_that_allow_no_question_are_refused_with_the_reason() {
    let server = Server::new();
    let pupil = Pupil::new(&server, "Ada", Value::Null);
    let set = |settings| pupil.ask("PUT", "", json!({ "name": "Ada", "settings": settings }));
    let under_way = pupil.ask("POST", "/exam", json!({})).ok();
    for (settings, reason) in [
        (json!({ "operations": [] }), "at least one operation"),
        (json!({ "questions": 0 }), "1 to 100 questions"),
        (json!({ "questions": 101 }), "1 to 100 questions"),
        (json!({ "from": 9, "to": 3 }), "runs backwards"),
        (json!({ "to": 1000 }), "up to 999"),
        (json!({ "from": 51, "to": 99 }), "even 51 + 51 is over 100"),
        (json!({ "operations": ["add", "divide"], "from": 11, "to": 20 }), "no question for division"),
        (json!({ "operations": ["divide"], "to": 0 }), "other than 0"),
        (json!({ "operations": ["multiply"], "tables": [2, 12], "from": 9 }), "the 12 times table has no question"),
        (json!({ "operations": ["multiply"], "tables": [21] }), "from 1 to 20"),
    ] {
        set(settings).refused(400, reason);
    }
    assert_eq!(set(json!({})).ok()["exam"], under_way["exam"]);
    assert!(set(json!({ "from": 51, "to": 999, "over_100": true })).ok()["exam"].is_null());
    for (name, reason) in [(" ", "one line"), ("a\nb", "one line"), (&"x".repeat(41), "1 to 40"), ("ADA", "already")] {
        server.bearing(FAMILY, "POST", CHILDREN, &json!({ "name": name })).refused(400, reason);
    }
    (1..40).for_each(|number| drop(Pupil::new(&server, &number.to_string(), Value::Null)));
    server.bearing(FAMILY, "POST", CHILDREN, &json!({ "name": "Last" })).refused(400, "up to 40");
}

#[test]
fn a_family_sees_only_its_own_children() {
    let server = Server::new();
    let pupil = Pupil::new(&server, "Ada", Value::Null);
    assert_eq!(server.bearing("another", "GET", CHILDREN, &Value::Null).ok(), json!([]));
    for (method, suffix, message) in [
        ("GET", "", Value::Null),
        ("PUT", "", json!({ "name": "Mine" })),
        ("DELETE", "", Value::Null),
        ("POST", "/exam", json!({})),
        ("POST", "/answers", json!({ "revision": 0, "answer": "1" })),
        ("GET", "/diary", Value::Null),
        ("DELETE", "/diary", Value::Null),
        ("GET", "/diary.csv", Value::Null),
    ] {
        server.bearing("another", method, &format!("{}{suffix}", pupil.path), &message).refused(404, "no such child");
    }
    server.get(CHILDREN).refused(403, "Bearer");
}

#[test]
fn a_name_stays_text_in_the_spreadsheet() {
    let server = Server::new();
    for (name, cell) in
        [("=1+1", "'=1+1"), ("<b>", "<b>"), ("-inf", "'-inf"), ("@A1", "'@A1"), ("a,\"b\"", "\"a,\"\"b\"\"\"")]
    {
        let pupil = Pupil::new(
            &server,
            name,
            json!({ "operations": ["divide"], "from": 8, "to": 8, "tables": [7], "questions": 1 }),
        );
        pupil.take_exam(1);
        let csv = pupil.csv("", "en");
        assert!(csv.starts_with("\u{FEFF}Name,Date,") && csv.contains(&format!("\n{cell},20")), "{csv}");
        assert!(csv.contains(",UTC,division,8,8,7,no,1,0,2,") && csv.ends_with(",56 ÷ 7\n"), "{csv}");
    }
}

#[test]
fn a_name_stays_text_between_the_russian_spreadsheets_semicolons() {
    let server = Server::new();
    for (name, cell) in [("=1+1", "'=1+1"), ("а;=1", "\"а;=1\""), ("а, \"б\"", "\"а, \"\"б\"\"\"")] {
        let pupil = Pupil::new(&server, name, json!({ "questions": 1 }));
        pupil.take_exam(0);
        let csv = pupil.csv("", "ru");
        assert!(csv.starts_with("\u{FEFF}Имя;Дата;") && csv.contains(&format!("\n{cell};")), "{csv}");
    }
}

#[test]
fn a_database_with_the_first_version_of_these_tables_opens_whole() {
    let data = tempfile::TempDir::new().unwrap();
    std::fs::write(data.path().join(super::DATABASE), include_bytes!("../../data/database-3.sqlite")).unwrap();
    let server = Server::on(data.path());
    let pupil = Pupil { server: &server, path: format!("{CHILDREN}/1") };
    insta::assert_snapshot!(format!(
        "{:#}\n{:#}\n{}",
        pupil.get(""),
        pupil.get("/diary"),
        pupil.csv("?zone=UTC", "ru-RU")
    ));
    assert_eq!(pupil.take_exam(0)["result"]["questions"], 4);
}
