//! Saved viruses and championships.

use serde_json::{Value, json};

use super::{Reply, Server};

const KEY: &str = "first-owner-of-the-first-version";

impl Server {
    fn as_owner(&self, key: &str, method: &str, path: &str, message: &Value) -> Reply {
        self.bearing(key, method, &format!("virus/{path}"), message)
    }

    fn viruses(&self, key: &str) -> Vec<Value> {
        self.as_owner(key, "GET", "saved", &Value::Null).ok().as_array().unwrap().clone()
    }
}

#[test]
fn a_saved_virus_is_private_and_keeps_its_record_through_a_restart() {
    let mut server = Server::new();
    let ready_made = server.viruses(KEY);
    let mut design = ready_made[0]["design"].clone();
    design["name"] = json!("<b>Mine's</b>");
    for _ in 0..2 {
        assert_eq!(server.as_owner(KEY, "POST", "saved", &design).ok()[0]["design"], design);
    }
    let request = json!({ "viruses": [design, ready_made[1]["design"]], "at_least": 9, "dish": { "size": 32, "generations": 50 } });
    let summary = server.as_owner(KEY, "POST", "championships", &request).ok();
    let address = format!("championships/{}", summary["id"].as_str().unwrap());
    server.restart_after(Default::default());

    let (played, mine) = (server.get(&format!("virus/{address}")).ok(), server.viruses(KEY));
    assert_eq!((mine.len(), played["entrants"].as_array().unwrap().len()), (ready_made.len() + 1, 9));
    assert_eq!(
        (&mine[0]["record"], &mine[0]["titles"]),
        (&played["entrants"][0]["record"], &json!(u8::from(played["champion"] == 0)))
    );
    assert_eq!(server.as_owner(KEY, "GET", "championships", &Value::Null).ok(), json!([summary]));

    assert_eq!(server.viruses("another"), ready_made);
    server.get("virus/saved").refused(403, "Bearer KEY");
    server.as_owner("another", "DELETE", &address, &json!({})).refused(404, "no such championship");
    server.as_owner("another", "DELETE", "saved", &json!({ "name": design["name"] })).ok();
    assert_eq!(server.viruses(KEY), mine);
    assert_eq!(server.as_owner(KEY, "DELETE", &address, &json!({})).ok(), json!([]));
    assert_eq!(server.as_owner(KEY, "DELETE", "saved", &json!({ "name": design["name"] })).ok(), json!(ready_made));
    server.get(&format!("virus/{address}")).refused(404, "no such championship");
}

#[test]
fn a_copy_of_a_virus_is_listed_once_and_adds_nothing_to_its_record() {
    let server = Server::new();
    let ready_made = server.viruses(KEY);
    let design = &ready_made[0]["design"];
    server.as_owner(KEY, "POST", "saved", design).ok();
    let request = json!({ "viruses": [design, design], "dish": { "size": 32, "generations": 50 }, "seed": 1 });
    let summary = server.as_owner(KEY, "POST", "championships", &request).ok();
    let played = server.get(&format!("virus/championships/{}", summary["id"].as_str().unwrap())).ok();
    let mine = server.viruses(KEY);
    assert_eq!((mine.len(), &mine[0]["record"]), (ready_made.len(), &played["entrants"][0]["record"]));
    assert_eq!(summary["champion"], if played["champion"] == 0 { "Mould" } else { "Mould (2)" });
}

#[test]
fn a_file_with_no_name_takes_the_one_that_comes_with_it() {
    let server = Server::new();
    let named = include_str!("../../data/virus-1/old.virus");
    let nameless = named.replace("name: Old timer", "");
    for (file, query, name) in [
        (named, "?name=other", "Old timer"),
        (&nameless, "?name=abcdefghijklmnopqrstuvwxyz", "abcdefghijklmnopqrstuvwx"),
        (&nameless, "?name=%20", "Unnamed"),
        (&nameless, "", "Unnamed"),
    ] {
        let request = server.agent.post(format!("{}/api/virus/read{query}", server.address));
        assert_eq!(Reply::of(request.send(file).unwrap()).ok()["name"], name);
    }
}

#[test]
fn what_is_over_a_budget_or_a_limit_is_refused_with_the_reason() {
    let server = Server::new();
    let good = server.viruses(KEY)[0]["design"].clone();
    let mut over_budget = good.clone();
    over_budget["aggressiveness"] = json!(8);
    let appraisal = server.post("virus/check", &over_budget).ok();
    assert!(appraisal["fault"].as_str().unwrap().contains("over the budget") && appraisal["forms"].is_null());
    server.as_owner(KEY, "POST", "saved", &over_budget).refused(400, "over the budget");
    for (request, words) in [
        (json!({ "viruses": [good, over_budget] }), "over the budget"),
        (json!({ "viruses": [], "at_least": 8 }), "2 to 64 viruses, not 0"),
        (json!({ "viruses": [good], "at_least": u64::MAX }), "limit of 64"),
        (json!({ "viruses": [good, good], "dish": { "size": 4000, "generations": 1 } }), "size must be"),
    ] {
        server.as_owner(KEY, "POST", "championships", &request).refused(400, words);
    }
    let film = json!({ "viruses": vec![good; 5], "dish": { "size": 64, "generations": 1 }, "seed": 0, "reel": 0 });
    server.post("virus/film", &film).refused(400, "1 to 4 viruses");
}

#[test]
fn a_database_with_the_first_version_of_these_tables_opens_whole() {
    let data = tempfile::TempDir::new().unwrap();
    std::fs::write(data.path().join(super::DATABASE), include_bytes!("../../data/database-2.sqlite")).unwrap();
    let server = Server::on(data.path());
    let summary = server.as_owner(KEY, "GET", "championships", &Value::Null).ok();
    let played = server.get(&format!("virus/championships/{}", summary[0]["id"].as_str().unwrap())).ok();
    insta::assert_snapshot!(format!("{}\n{summary}\n{}", server.viruses(KEY)[0], played["knockout"]));
}

#[test]
fn two_keys_merge_without_losing_a_namesake_or_its_record() {
    let server = Server::new();
    let ready_made = server.viruses(KEY);
    let named = |index: usize, name: &str| {
        let mut design = ready_made[index]["design"].clone();
        design["name"] = json!(name);
        design
    };
    for (key, index, name) in
        [(KEY, 0, "Rex"), (KEY, 2, "Twin"), ("other", 1, "Rex"), ("other", 2, "Twin"), ("other", 2, "Only")]
    {
        server.as_owner(key, "POST", "saved", &named(index, name)).ok();
    }
    let request = json!({ "viruses": [named(1, "Rex"), named(2, "Only")], "dish": { "size": 32, "generations": 50 } });
    server.as_owner("other", "POST", "championships", &request).ok();
    let record = server.viruses("other")[2]["record"].clone();
    for other in ["other", "other", KEY] {
        server.as_owner(KEY, "POST", "keys", &json!({ "key": other })).ok();
    }
    let saved: Vec<_> = server.viruses(KEY).into_iter().filter(|virus| virus["about"].is_null()).collect();
    let designs: Vec<_> = saved.iter().map(|virus| virus["design"].clone()).collect();
    assert_eq!(designs, [named(2, "Only"), named(1, "Rex 2"), named(2, "Twin"), named(0, "Rex")]);
    assert!(saved[1]["record"] == record && saved[3]["record"] != record);
    assert_eq!(server.as_owner(KEY, "GET", "championships", &Value::Null).ok().as_array().unwrap().len(), 1);
}
