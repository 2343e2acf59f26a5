//! The Life studio's socket.

use std::net::TcpStream;

use quadrille::life::{Cells, Pattern, Settings, Universe};
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::{Server, eventually};

const GLIDER: &str = "bo$2bo$3o!";

struct Studio(WebSocket<TcpStream>);

impl Studio {
    fn open(server: &Server) -> Self {
        let host = &server.address["http://".len()..];
        let stream = TcpStream::connect(host).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        Self(tungstenite::client(format!("ws://{host}/api/life/socket"), stream).unwrap().0)
    }

    fn send_command(&mut self, command: Value) {
        // Ignore a failure: if the server has refused the socket, the next read gives the reason.
        let _ = self.0.send(Message::text(command.to_string()));
    }

    fn receive(&mut self) -> (Value, Vec<u8>) {
        match self.0.read().unwrap() {
            Message::Text(text) => (serde_json::from_str(&text).unwrap(), Vec::new()),
            Message::Binary(packet) => {
                let (heading, bytes) =
                    packet[4..].split_at(u32::from_le_bytes(packet[..4].try_into().unwrap()) as usize);
                (serde_json::from_slice(heading).unwrap(), bytes.to_vec())
            }
            _ => self.receive(),
        }
    }

    /// Sends a command, and returns its answer and any file that came with it.
    fn request(&mut self, command: Value) -> (Value, Vec<u8>) {
        self.send_command(command);
        let mut file = Vec::new();
        loop {
            match self.receive() {
                (message, bytes) if message["is"] == "piece" => file.extend(bytes),
                (message, _) if message["is"] == "shot" => {}
                (message, _) => return (message, file),
            }
        }
    }

    #[track_caller]
    fn execute(&mut self, command: Value) -> &mut Self {
        let answer = self.request(command).0;
        assert_eq!(answer["is"], "done", "{answer}");
        self
    }

    fn upload(&mut self, file: &[u8]) -> &mut Self {
        file.chunks(100_000).for_each(|piece| self.0.send(Message::binary(piece.to_vec())).unwrap());
        self
    }

    fn load(&mut self, text: &str) -> &mut Self {
        self.upload(text.as_bytes()).execute(json!({ "do": "open" }))
    }

    #[track_caller]
    fn refuses(&mut self, command: Value, words: &str) {
        let answer = self.request(command).0;
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(words)), "{answer}");
    }

    fn pattern(&mut self) -> Pattern {
        String::from_utf8(self.request(json!({ "do": "export", "extension": "mc" })).1).unwrap().parse().unwrap()
    }

    fn paste(&mut self, text: &str, at: [i64; 2]) -> &mut Self {
        self.upload(text.as_bytes()).execute(json!({ "do": "paste", "at": at }))
    }

    fn shift(&mut self, by: [i32; 2]) -> &mut Self {
        self.execute(json!({ "do": "shift", "by": by, "continues": false }))
    }

    /// The whole pattern, whatever is selected.
    fn whole(&mut self) -> Pattern {
        let file = self.request(json!({ "do": "export", "extension": "mc", "is_whole": true })).1;
        String::from_utf8(file).unwrap().parse().unwrap()
    }

    fn go(&mut self, generation: u64) -> &mut Self {
        self.execute(json!({ "do": "go", "generation": generation.to_string() })).wait_for_generation(generation);
        self
    }

    fn wait_for_generation(&mut self, generation: u64) -> Pattern {
        eventually(|| Some(self.pattern()).filter(|pattern| pattern.generation == generation.into()))
    }
}

fn cells(coordinates: &[(i64, i64)]) -> Cells {
    Cells::from_states(coordinates.iter().map(|&(x, y)| (x, y, 1))).unwrap()
}

fn after(pattern: &Pattern, generations: u64) -> Cells {
    let mut universe = Universe::new(pattern.clone(), &Settings::default()).unwrap();
    universe.advance(&generations.into()).unwrap();
    universe.cells().unwrap()
}

#[test]
fn only_the_window_is_sent_and_a_slow_client_skips_generations() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    studio.load("#CXRLE Pos=5000000000,-3\nx = 3, y = 3\nbo$2bo$3o!");
    studio.send_command(
        json!({ "do": "look", "area": { "x": 5_000_000_000i64, "y": -3, "width": 8, "height": 3 }, "zoom": 0 }),
    );
    let (snapshot, pixels) = studio.receive();
    assert_eq!((&snapshot["population"], pixels), (&json!("5"), vec![0b010, 0b100, 0b111]));
    studio.execute(json!({ "do": "run" }));
    let far = eventually(|| studio.pattern().generation.to_u64().filter(|&generation| generation > 30));
    studio.send_command(json!({ "do": "seen" }));
    let shown: u64 = studio.receive().0["generation"].as_str().unwrap().parse().unwrap();
    assert!(shown >= far, "it was sent generation {shown}, though {far} had gone by");
}

#[test]
fn it_steps_back_and_goes_to_any_generation() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    let first = studio.execute(json!({ "do": "shelf", "name": "acorn" })).pattern();
    studio.execute(json!({ "do": "go", "generation": "2^40" })).wait_for_generation(1 << 40);
    assert_eq!(
        studio.execute(json!({ "do": "back" })).wait_for_generation((1 << 40) - 1).cells,
        after(&first, (1 << 40) - 1)
    );
    assert_eq!(
        studio.execute(json!({ "do": "go", "generation": "1,000" })).wait_for_generation(1000).cells,
        after(&first, 1000)
    );
    studio.execute(json!({ "do": "speed", "power": 8, "steps_a_second": 60 }));
    assert_eq!(
        studio.execute(json!({ "do": "step" })).execute(json!({ "do": "step" })).wait_for_generation(1512).cells,
        after(&first, 1512)
    );
    assert_eq!(studio.execute(json!({ "do": "restart" })).wait_for_generation(0), first);
    assert_eq!(studio.execute(json!({ "do": "back" })).pattern(), first);
}

#[test]
fn a_paste_can_be_moved_and_turned_without_harming_what_it_passes_over() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    studio.execute(json!({ "do": "draw", "cells": [[0, 0], [1, 0]], "pen": 1, "continues": false }));
    studio.upload(b"3o$o!").execute(json!({ "do": "paste", "at": [1, 0] }));
    studio
        .execute(json!({ "do": "shift", "by": [10, 10], "continues": false }))
        .execute(json!({ "do": "turn", "way": "clockwise" }));
    assert_eq!(studio.pattern().cells, cells(&[(10, 10), (11, 10), (11, 11), (11, 12)]));
    studio
        .execute(json!({ "do": "turn", "way": "anticlockwise" }))
        .execute(json!({ "do": "turn", "way": "left_right" }));
    let all = studio.execute(json!({ "do": "select", "area": null })).pattern().cells;
    assert_eq!(all, cells(&[(0, 0), (1, 0), (10, 10), (11, 10), (12, 10), (12, 11)]));
    studio
        .execute(json!({ "do": "select", "area": { "x": 1, "y": 0, "width": 11, "height": 11 } }))
        .execute(json!({ "do": "erase" }));
    assert_eq!(
        studio.execute(json!({ "do": "select", "area": null })).pattern().cells,
        cells(&[(0, 0), (12, 10), (12, 11)])
    );
    assert_eq!(studio.execute(json!({ "do": "undo" })).pattern().cells, all);
    studio.execute(json!({ "do": "draw", "cells": [[0, 0], [0, 1], [1, 0]], "pen": 1, "continues": false }));
    assert_eq!(studio.pattern().cells, cells(&[(10, 10), (11, 10), (12, 10), (12, 11)]));
}

#[test]
fn running_deselects_a_paste_and_an_empty_selection_is_not_exported() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    studio.load("2o$2o!").paste(GLIDER, [20, 20]).go(40);
    assert_eq!(studio.pattern().cells.population(), 9.into());
    studio.execute(json!({ "do": "select", "area": { "x": -9, "y": -9, "width": 3, "height": 3 } }));
    studio.refuses(json!({ "do": "export", "extension": "rle" }), "no cells in the selection");
    assert_eq!(studio.whole().cells.population(), 9.into());
}

#[test]
fn cells_go_round_a_torus_and_stop_at_a_wall() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    studio.load("#CXRLE Pos=0,0\nx = 1, y = 1, rule = B/S012345678:T8,8\no!").paste("2o$2o!", [3, 3]);
    assert_eq!(studio.whole().cells, cells(&[(0, 0), (3, 3), (-4, 3), (3, -4), (-4, -4)]));
    assert_eq!(studio.pattern().cells, cells(&[(-4, -4), (-3, -4), (-4, -3), (-3, -3)]));
    // The change of rule puts the cells down, so the next move has to pick them up from all four corners.
    studio.execute(json!({ "do": "rule", "text": "B3/S23:T8,8" })).shift([802, -797]);
    assert_eq!(studio.whole().cells, cells(&[(0, 0), (-3, -2), (-2, -2), (-3, -1), (-2, -1)]));

    studio.load("#CXRLE Pos=0,0\nx = 1, y = 1, rule = B3/S23:P8,8\no!").paste("3o!", [50, 2]);
    assert_eq!(studio.whole().cells, cells(&[(0, 0), (1, 2), (2, 2), (3, 2)]));
    assert_eq!(studio.shift([-1, -90]).whole().cells, cells(&[(0, 0), (0, -4), (1, -4), (2, -4)]));
    studio.upload(b"9o!").refuses(json!({ "do": "paste", "at": [0, 0] }), "9 × 1 cells would not fit");
}

#[test]
fn a_paste_on_an_empty_plane_sets_the_rule_only_if_it_names_one() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    for (text, rule) in [
        ("x = 3, y = 1, rule = B3/S23\n3o!", "B3/S23"),
        ("#Life 1.05\n#N\n#P 0 0\n***", "B3/S23"),
        ("x = 7, y = 1\n7o!", "B2/S:T8,8"),
    ] {
        studio.execute(json!({ "do": "erase" })).execute(json!({ "do": "rule", "text": "B2/S:T8,8" }));
        assert_eq!(studio.paste(text, [0, 0]).pattern().rule.to_string(), rule, "{text}");
    }
}

#[test]
fn a_restart_keeps_the_rule_and_can_be_undone() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    let first = studio.load(GLIDER).pattern();
    let changed = studio.go(8).execute(json!({ "do": "rule", "text": "B36/S23" })).go(12).pattern();
    let restarted = studio.execute(json!({ "do": "restart" })).pattern();
    assert_eq!(restarted, Pattern::new(first.cells, changed.rule.clone()));
    assert_eq!(studio.go(20).go(0).pattern(), restarted);
    assert_eq!(studio.execute(json!({ "do": "undo" })).pattern(), changed);
}

#[test]
fn a_turn_that_would_lose_cells_or_fill_the_memory_is_refused() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    let turn = json!({ "do": "turn", "way": "clockwise" });
    let before = studio.load("x = 9, y = 1, rule = B3/S23:T10,4\n9o!").pattern();
    studio.refuses(turn.clone(), "would not fit on the surface");
    assert_eq!(studio.pattern(), before);

    studio
        .execute(json!({ "do": "shelf", "name": "Fractal" }))
        .execute(json!({ "do": "go", "generation": "1073741823" }));
    let vast = studio.wait_for_generation((1 << 30) - 1);
    studio.refuses(turn, "memory cap");
    assert_eq!(studio.pattern(), vast);
}

#[test]
fn a_selection_under_a_flashing_rule_is_exported_in_its_phase() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    let whole =
        studio.load("x = 3, y = 3, rule = B02/S1\nbo$2bo$3o!").execute(json!({ "do": "step" })).wait_for_generation(1);
    assert_eq!(after(&studio.execute(json!({ "do": "select_all" })).pattern(), 1), after(&whole, 1));
}

#[test]
fn a_refused_command_leaves_the_pattern_unchanged() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    let before = studio.load(GLIDER).pattern();
    let area = |x: i64, width: u64| json!({ "x": x, "y": 0, "width": width, "height": width });
    for (command, words) in [
        (json!({ "do": "rule", "text": "B9/S23" }), "the rule \"B9/S23\""),
        (json!({ "do": "rule", "text": "B3/S23:T2,2" }), "does not fit"),
        (json!({ "do": "go", "generation": "2^9999" }), "the limit is 2^2000"),
        (json!({ "do": "draw", "cells": [[0, 0], [i64::MAX, 0]], "pen": 1, "continues": false }), "reaches 2^51"),
        (json!({ "do": "draw", "cells": [[0, 0]], "pen": 2, "continues": false }), "from 1 to 1, not 2"),
        (json!({ "do": "select", "area": area(i64::MIN, u64::MAX) }), "reaches 2^51"),
        (json!({ "do": "look", "area": area(0, 1 << 40), "zoom": 0 }), "up to 10000000 pixels"),
        (json!({ "do": "look", "area": area(0, 1), "zoom": 255 }), "zoom of up to 44"),
        (json!({ "do": "speed", "power": 0, "steps_a_second": 0 }), "1 to 60 a second"),
        (json!({ "do": "soup", "size": 60_000, "density": 0.5 }), "up to 16384"),
        (json!({ "do": "export", "extension": "doc" }), "unknown extension"),
        (json!({ "do": "dance" }), "cannot be read"),
    ] {
        studio.refuses(command, words);
    }
    studio.upload(b"x = 1, y = 1\n3o$\n2o?!").refuses(json!({ "do": "open" }), "line 3, column 3");
    assert_eq!(studio.pattern(), before);
}

#[test]
fn every_export_opens_and_so_does_a_link_of_the_first_version() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    let linked = studio.load(include_str!("../../data/studio-1/link.txt")).pattern();
    assert_eq!(
        (linked.rule.to_string(), &linked.cells),
        ("B36/S23".to_owned(), &GLIDER.parse::<Pattern>().unwrap().cells)
    );
    let mut export = |extension: &str| studio.request(json!({ "do": "export", "extension": extension })).1;
    let files = ["rle.gz", "mc", "mc.gz", "cells", "cells.gz"].map(&mut export);
    assert!(export("png").starts_with(b"\x89PNG") && export("gif").starts_with(b"GIF89a"));
    assert_eq!(export("csv"), b"generation,population\n0,5\n");
    for file in files {
        assert_eq!(studio.load("o!").upload(&file).execute(json!({ "do": "open" })).pattern(), linked);
    }
}

#[test]
fn a_visitors_memory_is_limited_and_closing_a_tab_frees_it() {
    let server = Server::new();
    let opened = || {
        let mut studio = Studio::open(&server);
        let answer = studio.request(json!({ "do": "pause" })).0;
        if answer["is"] == "done" { Ok(studio) } else { Err(answer["error"].to_string()) }
    };
    let mut studios: Vec<_> = (0..8).map(|_| opened().unwrap()).collect();
    assert!(opened().err().unwrap().contains("limit of 8 open simulations"));
    let soup = json!({ "do": "soup", "size": 12_000, "density": 0.5 });
    studios[7].refuses(soup.clone(), "memory cap of 16 MB");
    studios[7].upload(&vec![b'o'; 5 << 20]).refuses(json!({ "do": "open" }), "limit of 4 MB");

    let small = &mut studios[6];
    small.load("x = 1, y = 1, rule = B1/S2\n2o$o3bo!").execute(json!({ "do": "go", "generation": "10^6" }));
    assert!(small.receive().0["error"].as_str().unwrap().contains("memory cap of 16 MB"));
    assert_eq!(small.execute(json!({ "do": "restart" })).wait_for_generation(0).cells.population(), 4.into());

    studios.swap_remove(0).execute(json!({ "do": "shelf", "name": "Maze" })).execute(json!({ "do": "run" }));
    eventually(|| opened().ok()).execute(soup);
}

#[test]
fn a_tab_remembers_its_last_16_rule_files() {
    let server = Server::new();
    let mut studio = Studio::open(&server);
    for number in 0..17 {
        studio.load(&format!(
            "@RULE Mine{number}\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n"
        ));
    }
    studio.refuses(json!({ "do": "rule", "text": "Mine0" }), "Mine0.rule");
    studio.execute(json!({ "do": "rule", "text": "Mine1" }));
}

#[test]
fn a_count_lists_the_200_most_common_kinds_of_object() {
    let server = Server::new();
    // Under this rule every shape is still. Each has a spine, with teeth that spell its number.
    let comb = |number: u32| {
        let teeth = format!("{number:08b}").replace('0', "b").replace('1', "o");
        format!("12o$2o{teeth}$o9$")
    };
    let combs: String = (0..201).chain([200]).map(comb).collect();
    let mut studio = Studio::open(&server);
    let answer =
        studio.load(&format!("x = 0, y = 0, rule = B/S012345678\n{combs}!")).request(json!({ "do": "count" })).0;
    let (objects, rows) = (&answer["objects"], answer["objects"]["rows"].as_array().unwrap());
    assert_eq!([&objects["kinds"], &objects["total"], &rows[0]["count"]], [201, 202, 2]);
    assert_eq!(rows.len(), 200);
}
