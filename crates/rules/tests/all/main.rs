//! The language, through its public interface. The manual's examples are run by the program's tests.

mod compiled;
mod editing;
mod errors;
mod keys;
mod library;
mod model;
mod play;
mod reading;
mod scenes;
mod search;
mod strong;
mod warnings;

use quadrille_core::game::{Record, Rng};
use quadrille_core::registry::{Kind, Match, Registry};
use quadrille_rules::{RuleFile, RuleGame, library};

const HEAD: &str = "Quadrille rules 1\ngame \"Test\"\nboard square(4)\nplayers Black, White\npiece stone\n";
const PLACE: &str = "move place\n    choose cell in empty\n    put stone on cell\n";

fn library_file(name: &str) -> &'static RuleFile {
    library().iter().find(|file| file.about().name == name).unwrap()
}

fn read(text: &str) -> RuleFile {
    RuleFile::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// `options` is like `size=5 swap=yes`.
fn assignments(options: &str) -> impl Iterator<Item = (&str, &str)> {
    options.split_whitespace().filter_map(|each| each.split_once('='))
}

fn game(file: &RuleFile, options: &str) -> RuleGame {
    file.game(&file.settings(assignments(options)).unwrap()).unwrap()
}

fn start(file: &RuleFile, options: &str) -> Match {
    let record = Record::of(file).with(assignments(options));
    let mut game = Registry::default().with(file.clone()).replay(&record).unwrap_or_else(|error| panic!("{error}"));
    game.settle(&mut Rng::new(0)).unwrap();
    game
}
