//! Sparklies' options and presets, as the command line and the forms describe them.

use quadrille_core::game::{OptionSpec, Settings};
use quadrille_core::text::counted;

use super::field::{MAX_PLAYERS, SEAT_NAMES};
use super::setup::MAX_TICKS;
use super::shape::MAX_SIZE;

struct Preset {
    name: &'static str,
    label: &'static str,
    caption: &'static str,
    options: &'static [(&'static str, &'static str)],
}

/// The games that the designers report playing, the two that they meant to try next, and the fairest that our studies
/// found. Records refer to presets by name, so a released preset's name and options must never change.
const PRESETS: [Preset; 11] = [
    Preset {
        name: "classic",
        label: "Classic",
        caption: "Each turn is a whole chain of captures, as long as you can make it.",
        options: &[],
    },
    Preset {
        name: "ten-ticks",
        label: "Ten ticks",
        caption: "Chains grow side by side: you take turns to recolour one cell, ten times each in a round.",
        options: &[("ticks", "20")],
    },
    Preset {
        name: "ten-ticks-5x5",
        label: "Ten ticks, 5×5",
        caption: "A quick game on a small board. You take turns to recolour one cell, ten times each in a round.",
        options: &[("ticks", "20"), ("size", "5")],
    },
    Preset {
        name: "ten-ticks-7x7",
        label: "Ten ticks, 7×7",
        caption: "A middling board. You take turns to recolour one cell, ten times each in a round.",
        options: &[("ticks", "20"), ("size", "7")],
    },
    Preset {
        name: "white-claims-first",
        label: "White claims first",
        caption: "On 5×5, White claims first in every round, and Black recolours first, ten times each.",
        options: &[("schedule", "Wc,Bc,Ba,Wa,(Bd,Wd)*10"), ("size", "5")],
    },
    Preset {
        name: "ebb-and-flow",
        label: "Ebb and flow",
        caption: "You take turns to recolour one cell, 15 times in all, so the lead changes hands every round.",
        options: &[("ticks", "15")],
    },
    Preset {
        name: "three-player-hex",
        label: "Hexagons for three",
        caption: "Three players on hexagons take turns to recolour one cell, 31 times in all in a round.",
        options: &[("ticks", "31"), ("board", "hex"), ("players", "3")],
    },
    Preset {
        name: "wraparound",
        label: "Wraparound",
        caption: "A board with no edges. You take turns to recolour one cell, 15 times in all in a round.",
        options: &[("ticks", "15"), ("board", "wrap")],
    },
    Preset {
        name: "two-player-hex",
        label: "Hexagons for two",
        caption: "Two players on hexagons take turns to recolour one cell, 15 times in all in a round.",
        options: &[("ticks", "15"), ("board", "hex")],
    },
    Preset {
        name: "growing-21x21",
        label: "Growing rounds, 21×21",
        caption: "A long game. You take turns to recolour one cell, in rounds that grow from 9 such turns to 35.",
        options: &[("ticks", "9,15,21,35"), ("size", "21")],
    },
    Preset {
        name: "fair-5x5",
        label: "Fair, 5×5",
        caption: "Strong bots win as often from either side. You each recolour six cells in a round, and White may swap.",
        options: &[("ticks", "12"), ("size", "5"), ("opening", "together"), ("swap", "yes")],
    },
];

/// The options that were given, and then those of the preset that they do not override.
pub(super) fn with_preset(settings: &Settings) -> impl Iterator<Item = (&str, &str)> {
    let is_given = move |name: &str| settings.given().any(|(given, _)| given == name);
    let given = all().into_iter().filter(|spec| spec.name != "preset" && is_given(&spec.name));
    let replaced: Vec<_> = given.flat_map(|spec| spec.form.replaces).collect();
    let is_overridden = move |name: &str| is_given(name) || replaced.iter().any(|other| other == name);
    let preset = PRESETS.iter().filter(move |preset| settings.text("preset") == Some(preset.name));
    let supplied = preset.flat_map(|preset| preset.options).filter(move |&&(name, _)| !is_overridden(name));
    settings.given().chain(supplied.map(|&(name, value)| (name, value)))
}

pub(super) fn all() -> Vec<OptionSpec> {
    let advanced = order().into_iter().chain(handicaps()).chain(position());
    basic().into_iter().chain(advanced.map(OptionSpec::advanced)).collect()
}

fn basic() -> [OptionSpec; 4] {
    let presets = "A ready-made game; any other option overrides it";
    let boards = "A square, a square with its edges joined, or a hexagon; usually square";
    [
        OptionSpec::choice("preset", &PRESETS.map(|preset| preset.name), presets)
            .labelled("Preset", "")
            .naming(PRESETS.map(|preset| (preset.name, preset.label, preset.caption)))
            .replacing(["size", "players", "board", "ticks", "until", "opening", "leader", "schedule", "swap"]),
        OptionSpec::integer("size", 2..=MAX_SIZE.into(), "Cells along each side; usually 9, or 5 for a hexagon")
            .labelled("Size", "Cells along each side."),
        OptionSpec::integer("players", 2..=MAX_PLAYERS as i64, "How many play; usually 2").labelled("Players", ""),
        OptionSpec::choice("board", &["square", "wrap", "hex"], boards).without_default().labelled("Board", "").naming(
            [
                ("square", "Squares", ""),
                ("wrap", "Wrapping", "Opposite edges are joined."),
                ("hex", "Hexagons", "Each cell has six neighbours."),
            ],
        ),
    ]
}

fn order() -> [OptionSpec; 5] {
    let ticks = "Ticks in each round (a tick is one player's chance to deactivate one cell); a list such as 9,15,21 \
                 gives each round's number";
    let until = "Play with ticks, and end each round when all pass, when no cell is active, or at a third repetition";
    let opening =
        "apart: all control, then all activate; together: each controls, activates and takes a tick before the next";
    let leader =
        "Who leads a round: whoever has the next tick, always Black, each in turn, or whoever has fewest cells";
    [
        OptionSpec::text("ticks", ticks)
            .labelled(
                "Ticks a round",
                "A tick is one player's chance to recolour one cell. With several numbers, each is for one round, and \
                 the last repeats.",
            )
            .naming([("", "None", "")])
            .listing("round", 1..=MAX_TICKS as i64)
            .replacing(["until", "schedule"]),
        OptionSpec::choice("until", &["agreement", "quiet", "repetition"], until)
            .without_default()
            .labelled("Open rounds", "Rounds with no set number of ticks.")
            .naming([
                ("", "No", ""),
                ("agreement", "Until all pass", "A round ends when all the players pass in a row."),
                ("quiet", "Until all is quiet", "A round ends when no cell is active."),
                ("repetition", "Until it repeats", "A round ends when a position stands for the third time."),
            ])
            .replacing(["ticks", "schedule"]),
        OptionSpec::choice("opening", &["apart", "together"], opening)
            .labelled("A round opens", "")
            .naming([
                ("apart", "Step by step", "Everybody claims, and then everybody activates."),
                ("together", "Player by player", "Each claims, activates and takes a tick before the next does."),
            ])
            .only_with(["ticks", "until"]),
        OptionSpec::choice("leader", &["next", "fixed", "rotating", "fewest"], leader)
            .labelled("Leader", "Who starts each round after the first.")
            .naming([
                ("next", "Whoever has the next tick", ""),
                ("fixed", "Always Black", ""),
                ("rotating", "Each in turn", ""),
                ("fewest", "Whoever has fewest cells", ""),
            ])
            .only_with(["ticks", "until"]),
        OptionSpec::text("schedule", "Any order of steps, repeated: Wc,Bc,Ba,Wa,(Bd,Wd)*10 or C1C2A1A2 8*{D1D2}")
            .labelled(
                "Schedule",
                "Your own order of steps, repeated. In Wc,Bc,Ba,Wa,(Bd,Wd)*10, White and Black claim, Black and White \
                 activate, and each recolours ten times.",
            )
            .naming([("", "None", "")])
            .replacing(["ticks", "until", "opening", "leader"]),
    ]
}

fn handicaps() -> [OptionSpec; 3] {
    let handicap = "A1 to A8 (corners, then edges), B1, B2, … (one extra cell, up to 0, 1, … steps from the edge), or \
                    an extra control, activate or deactivate";
    let cells = (1..=8).map(|count| {
        let caption = "The corners first, and then the middles of the edges.";
        (format!("A{count}"), format!("{} to start with", counted(count, "cell")), caption.to_owned())
    });
    let claims = (0..=usize::from(MAX_SIZE - 1) / 2).map(|depth| {
        let place = if depth == 0 { "on the edge".to_owned() } else { format!("up to {} in", counted(depth, "step")) };
        (format!("B{}", depth + 1), format!("A claim {place}"), "One extra claim, before the game.".to_owned())
    });
    let swap = "Whether White may take over Black's position instead of making a first move";
    [
        OptionSpec::text("handicap", handicap)
            .labelled("Handicap", "A head start for the weaker player.")
            .naming([("", "None", "")])
            .naming(cells)
            .naming(claims)
            .naming([
                ("control", "An extra claim", "In the first round only."),
                ("activate", "An extra activation", "In the first round only."),
                ("deactivate", "An extra tick", "In the first round only."),
            ])
            .replacing(["swap"]),
        OptionSpec::text("weaker", "Who gets the handicap: a name, or a seat from 0; usually White")
            .labelled("Weaker player", "")
            .naming(SEAT_NAMES.map(|seat| (seat, seat, "")))
            .only_with(["handicap"]),
        OptionSpec::choice("swap", &["no", "yes"], swap)
            .labelled("Swap rule", "White may take over Black's position instead of making a first move.")
            .replacing(["handicap", "weaker"]),
    ]
}

fn position() -> [OptionSpec; 5] {
    let owners = "0 (free), 1 (Black), 2 (White) and so on for each cell, row by row; otherwise all are free";
    let step = "The step of a classic turn at which Black starts";
    [
        OptionSpec::text("colours", "R, G or B for each cell, row by row; otherwise they are dealt at random")
            .labelled("Colours", "R, G or B for each cell, row by row.")
            .naming([("", "Dealt at random", "")]),
        OptionSpec::text("owners", owners)
            .labelled("Owners", "A digit for each cell, row by row: 0 for free, 1 for Black, 2 for White, and so on.")
            .naming([("", "All free", "")]),
        OptionSpec::text("active", "The cells that start active, such as b2 c3")
            .labelled("Active cells", "Those that start with a ring, such as b2 c3.")
            .naming([("", "None", "")])
            .only_with(["owners", "handicap"]),
        OptionSpec::choice("step", &["control", "activate", "deactivate"], step)
            .without_default()
            .labelled("Black starts", "")
            .naming([
                ("", "As usual", ""),
                ("control", "By claiming", ""),
                ("activate", "By activating", ""),
                ("deactivate", "By recolouring", ""),
            ])
            .only_with(["owners"]),
        OptionSpec::text("goal", "Makes it a puzzle of one turn: quadrille, chequer, or cells such as b2G* c2B")
            .labelled("Puzzle's goal", "What to make in one turn: quadrille, chequer, or cells such as b2G* c2B.")
            .naming([("", "None", "")]),
    ]
}
