//! Finding a Life rule from its name.

use std::fs;

use crate::program::{complaint, json, text};

const PAGE: &str = include_str!("../../docs/life/rules.md");

fn fenced(language: &str) -> &'static str {
    PAGE.split("```").find_map(|block| block.strip_prefix(language)).unwrap().trim_start()
}

#[test]
fn the_manuals_table_is_found_in_each_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (table, pattern) = (fenced("text"), "x = 10, y = 1, rule = Fuse\nB9A!\n");
    let burnt = fenced("console").split_once('\n').unwrap().1;
    let run = |more: &[&str]| text("life run --generations 4 --out -", more);
    fs::create_dir(path("rules")).unwrap();
    fs::write(path("fuse.rle"), pattern.split_once('\n').unwrap().1).unwrap();
    fs::write(path("rules/Fuse.rule"), table).unwrap();
    assert_eq!(run(&[&path("fuse.rle"), "--rule", "fuse", "--rules", &path("rules")]), burnt);
    assert!(run(&[&path("fuse.rle"), "--rule", &path("rules/Fuse.rule")]).starts_with(burnt));

    fs::write(path("Notepad.rule.txt"), table).unwrap();
    assert!(run(&[&path("fuse.rle"), "--rule", &path("Notepad.rule.txt")]).starts_with(burnt));

    fs::write(path("rules/beside.rle"), pattern).unwrap();
    assert!(run(&[&path("rules/beside.rle")]).ends_with("\nB5A!\n"));

    fs::write(path("alone.rle"), pattern).unwrap();
    let message = complaint("life run", &[&path("alone.rle")]);
    assert!(message.contains(&format!("there is no Fuse.rule in {}", folder.path().display())), "{message}");

    // A saved pattern keeps the table that it came with.
    fs::write(path("both.rle"), format!("{pattern}\n{table}").replace('\n', "\r\n")).unwrap();
    text("life run", &[&path("both.rle"), "--out", &path("saved.mc")]);
    assert_eq!(json("life run --generations 4", &[&path("saved.mc")])["population"], "6");
}

#[test]
fn a_name_is_never_read_as_a_rule_string() {
    assert_eq!(json("life run tests/data/inputs/named-rule.rle", &[])["rule"], "B3/S2-i34q");

    // An installed Golly has LangtonsAnt_LLRR, so the name is changed to one that is nowhere.
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, include_str!("../data/inputs/table-name-like-a-rule.rle").replace("LLRR", "LLRRL")).unwrap();
    assert!(complaint("life run", &[file.path().to_str().unwrap()]).contains("there is no LangtonsAnt_LLRRL.rule in"));
}

#[test]
fn a_slip_in_a_name_and_an_object_of_another_rule_are_pointed_out() {
    assert!(complaint("life run xq4_153 --rule Higlife", &[]).contains("did you mean HighLife?"));
    for (code, is_foreign) in [("xq5_27", true), ("xq5_27/tlife", false), ("xq4_153", false), ("xs4_33", false)] {
        let output = std::process::Command::new(crate::program::PROGRAM).args(["life", "run", code]).output().unwrap();
        assert!(output.status.success());
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("add --rule"), is_foreign, "{code}");
    }
}
