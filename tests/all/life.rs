//! The `quadrille life` commands.

use std::fs;
use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::program::{PROGRAM, complaint, json, text};

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn piped(line: &str, input: &str) -> Value {
    let mut child = Command::new(PROGRAM)
        .args(line.split(' '))
        .arg("--json")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn run_counts_from_the_pattern_as_loaded() {
    for engine in ["dense", "sparse", "hash"] {
        let ran = piped(&format!("life run - --generations 1103 --engine {engine}"), "#CXRLE Gen=7\nb2o$2o$bo!");
        let fields = ["generation", "overall_generation", "population", "engine"].map(|field| ran[field].clone());
        assert_eq!(fields, ["1103", "1110", "116", engine].map(Value::from));
        assert!(ran["seconds"].is_f64());
    }
    assert_eq!(json("life run xq4_153 --generations 2^70", &[])["generation"], "1180591620717411303424");
}

#[test]
fn a_soup_is_the_same_everywhere() {
    let population = |flags: &str| json(&format!("life run --soup 200x100 {flags}"), &[])["population"].clone();
    let all = ["", "--seed 2", "--density 0.1", "--density 0", "--density 1"].map(population);
    assert_eq!(all, ["9893", "9890", "2068", "0", "20000"].map(Value::from));
}

#[test]
fn a_flashing_plane_is_counted_against_its_background() {
    assert!(
        text("life run xq4_153 --rule B03/S23 --generations 1", &[])
            .starts_with("Generation 1: 17 dead cells on a live")
    );
    assert_eq!(json("life run xq4_153 --rule B03/S23 --generations 2", &[])["live_background"], false);
}

#[test]
fn out_picks_its_format_by_extension() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let files = ["a.cells", "a.csv", "a.gif", "a.mc.gz", "a.png", "b.RLE"];
    let flags = files.map(|name| format!("--out={}", path(name)));
    text("life run xp2_7 --rule Life:T6,5 --generations 5 --step 2 --scale 1", &flags.each_ref().map(String::as_str));
    assert_eq!(names(folder.path()), files);
    let read = |name| fs::read_to_string(path(name)).unwrap();
    assert_eq!(read("b.RLE"), "#CXRLE Pos=-1,0 Gen=5\n#N xp2_7\nx = 3, y = 1, rule = B3/S23:T6,5\n3o!\n");
    assert_eq!(read("a.csv"), "generation,population\n0,3\n2,3\n4,3\n5,3\n");
    for saved in ["a.cells", "a.mc.gz"] {
        text("life run", &[&path(saved), "--out", &path("again.rle")]);
        assert_eq!(read("again.rle"), read("b.RLE"));
    }

    let lit = |pixels: &[u8]| (0..pixels.len()).filter(|&at| pixels[at] == 1).collect::<Vec<_>>();
    let mut pixels = [0; 6 * 5];
    png::Decoder::new(BufReader::new(fs::File::open(path("a.png")).unwrap()))
        .read_info()
        .unwrap()
        .next_frame(&mut pixels)
        .unwrap();
    assert_eq!(lit(&pixels), [14, 15, 16]);
    let animation = gif::Decoder::new(fs::File::open(path("a.gif")).unwrap()).unwrap();
    let frames: Vec<_> = animation.into_iter().map(|frame| lit(&frame.unwrap().buffer)).collect();
    assert_eq!(frames, [[9, 15, 21], [9, 15, 21], [9, 15, 21], [14, 15, 16]]);
}

#[test]
fn a_vast_pattern_is_drawn_small() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("far.png");
    piped(&format!("life run - --out {}", path.display()), "#Life 1.06\n0 1\n1099511627775 1");
    let mut picture = png::Decoder::new(BufReader::new(fs::File::open(path).unwrap())).read_info().unwrap();
    let mut pixels = [0; 4096];
    picture.next_frame(&mut pixels).unwrap();
    assert_eq!((pixels[0], pixels[4095], pixels.iter().sum::<u8>()), (1, 1, 2));
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.cells");
    fs::write(&path, "O").unwrap();
    for (line, cause) in [
        ("--soup 20 --rule Seeds --generations 10^6 --memory 1", "memory cap of 1 MB"),
        ("--soup 20 --rule /2/3 --generations 3", "only two states"),
        ("xq4_153 --generations 2^40", "save it as a macrocell"),
    ] {
        let message = complaint(&format!("life run {line} --out"), &[path.to_str().unwrap()]);
        assert!(message.contains(cause), "{message}");
        assert_eq!((names(folder.path()), fs::read(&path).unwrap()), (vec!["kept.cells".to_owned()], b"O".to_vec()));
    }
}

/// Runs a command, and returns its exit status and its peak anonymous memory, which leaves out the program's code.
#[cfg(target_os = "linux")]
fn peak_megabytes(line: &str, folder: &Path) -> (Option<i32>, u64) {
    let mut command = Command::new(PROGRAM);
    command.args(line.split(' ')).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let (mut child, mut peak) = (command.spawn().unwrap(), 0);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes =
            |key| status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok());
        peak = peak.max(kilobytes("RssAnon:").unwrap_or(0_u64));
    }
    (child.wait().unwrap().code(), peak >> 10)
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_cap_holds_for_the_whole_process() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, status) in [
        ("--soup 8000x8000 --generations 2 --out m.mc", 0),
        ("--soup 6000x6000 --generations 2 --out m.rle", 0),
        ("--soup 2000x2000 --generations 64 --engine hash --out h.mc", 0),
        ("--soup 16000x16000 --generations 2", 2),
    ] {
        let (code, peak) = peak_megabytes(&format!("life run {flags} --memory 32"), folder.path());
        assert!(code == Some(status) && peak < 32 && (peak > 8 || status == 2), "{flags}: {code:?}, {peak} MB");
    }
}

#[test]
fn bad_input_names_its_cause() {
    for (line, cause) in [
        ("run missing.rle", "cannot read missing.rle"),
        ("run Cargo.toml", "Cargo.toml: line 1, column 1: this is not RLE"),
        ("run xs4_33 --rule B3/S23:K9,9", "a Klein bottle has a * after one side"),
        ("run xs4_33 --rule JvN29", "29 states and their kin are not supported"),
        ("run xs4_33 --rule NoSuchRule --rules docs", "there is no NoSuchRule.rule in . or docs"),
        ("run xs4_33 --rules missing", "cannot read missing"),
        ("run xs4_33 --format mc", "--format is for --out -"),
        ("run xs4_33 --loop", "add --out NAME.gif"),
        ("run xs4_33 --colours 000000,ffffff,ff0000", "only 2 states"),
        ("census --rule /2/3", "two states on the open plane"),
        ("census --symmetry D9", "symmetry"),
        ("census --soups 0", "from 1 to 10^12"),
        ("run xs4_33 --generations -", "not a whole number"),
        ("run xs4_33 --engine quick", "choose from auto, dense, sparse, hash"),
        ("run xs4_33 --out a.rel", "did you mean rle?"),
        ("run xs4_33 --out missing/a.rle", "cannot write missing/a.rle"),
        ("run xs4_33 --rule Life:T2000000000 --engine dense --generations 1", "memory cap"),
        ("run --soup 4000000000x4000000000", "memory cap"),
        ("run xs4_33 --scale 3000 --memory 16 --out a.png", "the picture needs more"),
        ("run xs4_33 --out a.rle --out ./a.rle", "twice"),
        ("run --soup 9 --density 2", "from 0 to 1"),
        ("run --soup 9 --rule Life:T8", "does not fit"),
        ("identify xs4_33 --generations 10^9", "at most 10000000"),
        ("line --rule 1 --generations 3", "give it a width"),
        ("line --rule 4294967296 --generations 3", "from 0 to 4294967295"),
        ("line --rule 2 --generations 2^30", "at most 1000000"),
    ] {
        let message = complaint(&format!("life {line}"), &[]);
        assert!(message.contains(cause), "{line}: {message}");
    }
    assert_eq!(json("life run xq4_153 --rule Life:T2000000000 --generations 10^12", &[])["population"], "5");
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_generation_that_was_reached() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("so-far.rle");
    let line = "life run --soup 300 --rule B34/S34:T300 --generations 10^12 --json --out";
    let child = Command::new(PROGRAM).args(line.split(' ')).arg(&path).stdout(Stdio::piped()).spawn().unwrap();
    crate::program::eventually(|| names(folder.path()).pop());
    crate::program::signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    let stopped: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &stopped["finished"]), (Some(130), &json!(false)));
    let saved = json("life run", &[path.to_str().unwrap()]);
    assert_eq!([&saved["overall_generation"], &saved["population"]], [&stopped["generation"], &stopped["population"]]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_a_gif_or_twice_during_a_png_leaves_no_file() {
    // A GIF has bytes as soon as it is under way, but a PNG has none until it is nearly finished.
    for (line, name, bytes, is_repeated) in [
        ("life run --soup 300 --rule B34/S34:T300 --generations 9000 --step 1 --out", "a.gif", 1, false),
        ("life run --soup 16000 --scale 1 --out", "a.png", 0, true),
    ] {
        let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new(PROGRAM));
        let path = folder.path().join(name);
        let mut child = command.args(line.split(' ')).arg(&path).stdout(Stdio::null()).spawn().unwrap();
        let part = || folder.path().read_dir().unwrap().next()?.unwrap().metadata().ok();
        crate::program::eventually(|| part().filter(|part| part.len() >= bytes));
        crate::program::signal(&child, "INT");
        let status = crate::program::eventually(|| {
            child.try_wait().unwrap().or_else(|| {
                is_repeated.then(|| crate::program::signal(&child, "INT"));
                None
            })
        });
        assert_eq!((status.code(), names(folder.path()).len()), (Some(130), 0), "{name}");
    }
}

#[test]
fn identify_reports_each_fate() {
    for (input, sentence) in [
        ("2o$2o!", "It is still. Its apgcode is xs4_33."),
        ("2o$o!", "From generation 1 it is still. Its apgcode is xs4_33."),
        ("b3o$3o!", "It oscillates with period 2. Its apgcode is xp2_7e."),
        ("10o!", "From generation 2 it oscillates with period 15. Its apgcode is xp15_4r4z4r4."),
        ("bo$2bo$3o!", "It travels at c/4 diagonal, by (1, 1) in a period of 4. Its apgcode is xq4_153."),
        ("bo2bo$o$o3bo$4o!", "It travels at c/2 orthogonal, by (-2, 0) in a period of 4. Its apgcode is xq4_6frc."),
        ("#r LifeHistory\nbo$2bo$3o!", "It travels at c/4 diagonal, by (1, 1) in a period of 4."),
        ("#r Life:P9,9\nbo$2bo$3o!", "From generation 15 it is still."),
        ("#r /2/3\n2A$2B!", "It travels at c orthogonal, by (0, -1) in a period of 1."),
        ("6bo$2o$bo3b3o!", "It dies out at generation 130."),
        ("b2o$2o$bo!", "It settles at generation 1103, into 19 objects with period 2 and 6 spaceships flying off."),
        (GUN, "It is a gun of period 30. In each period it makes 1 spaceship."),
        (
            "bo$3bo$2o2b3o!",
            "After 2000 generations it has not yet died, repeated, settled or grown steadily. A larger --generations may tell.",
        ),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, input).unwrap();
        let said = text("life identify --generations 2000", &[file.path().to_str().unwrap()]);
        assert_eq!(said.lines().next(), Some(sentence));
        assert_eq!(said.contains("  glider "), sentence.contains("spaceship"), "{said}");
    }
    for (corner, side) in [(1, 8), (2, 8), (0, 5), (-3, 7)] {
        let fate = piped(
            "life identify -",
            &format!("#CXRLE Pos={corner},{corner}\nx = 3, y = 3, rule = Life:T{side}\nbo$2bo$3o!"),
        );
        assert_eq!(
            [&fate["generation"], &fate["period"], &fate["dx"], &fate["dy"]],
            [0, 4, 1, 1],
            "{corner} on {side}"
        );
    }
    let ship = json("life identify xq4_6frc", &[]);
    assert_eq!(
        [&ship["kind"], &ship["period"], &ship["speed"]],
        [&json!("spaceship"), &json!(4), &json!("c/2 orthogonal")]
    );
}

#[test]
fn line_lists_populations_and_draws_time_running_down() {
    let fractal = json("life line --rule 65814 --generations 15", &[]);
    assert_eq!(fractal["populations"], json!([1, 5, 2, 10, 2, 10, 4, 20, 2, 10, 4, 20, 4, 20, 8, 40]));
    assert_eq!(json("life line --rule 1 --width 9 --generations 2", &[])["populations"], json!([1, 4, 1]));
    assert_eq!(
        text("life line --rule W90 --generations 2", &[]),
        "  █\n █ █\n█   █\nGeneration 2 of rule W90: 2 cells\n"
    );
    let folder = tempfile::tempdir().unwrap();
    let [line, plane] = ["line.rle", "plane.rle"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let rows = |path: &str| {
        fs::read_to_string(path).unwrap().lines().filter(|line| !line.starts_with('#')).collect::<String>()
    };
    text("life line --rule W30 --generations 100 --out", &[&line]);
    piped(&format!("life run - --rule W30 --generations 100 --out {plane}"), "o!");
    assert_eq!(rows(&line), rows(&plane));
}

/// The fixtures hold our own rule strings and headers, as the first release wrote them.
#[test]
fn saved_patterns_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let fixtures = Path::new("tests/data/life-1");
    assert_eq!(names(fixtures).len(), 4);
    for name in names(fixtures) {
        let (old, new) = (fixtures.join(&name), folder.path().join(&name));
        text("life run", &[old.to_str().unwrap(), "--out", new.to_str().unwrap()]);
        let lines = |path| {
            fs::read_to_string(path).unwrap().lines().filter(|line| !line.starts_with("[M2]")).collect::<String>()
        };
        assert_eq!(lines(new), lines(old));
    }
}

#[test]
fn genetics_runs_a_preset_or_a_stored_table_and_saves_its_history() {
    let folder = tempfile::tempdir().unwrap();
    let [table, picture, counts] =
        ["mine.txt", "history.png", "genders.csv"].map(|name| folder.path().join(name).display().to_string());
    let run =
        json("life genetics fractal --generations 3", &["--save-table", &table, "--out", &picture, "--out", &counts]);
    assert_eq!(fs::read_to_string(&counts).unwrap(), "generation,A,B,C\n0,1,0,0\n1,0,2,0\n2,0,0,2\n3,4,0,0\n");
    assert!(fs::read(&picture).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(json("life genetics --generations 3", &[&table]), run);
    json("life genetics tests/data/studio-1/genetics.txt --save-table", &[&table]);
    assert_eq!(fs::read_to_string(&table).unwrap(), include_str!("../data/studio-1/genetics.txt"));
    assert!(complaint("life genetics --width 1", &[]).contains("4 to 1048576 cells"));
    assert!(complaint("life genetics Cargo.toml", &[]).contains("Cargo.toml: "));
}
