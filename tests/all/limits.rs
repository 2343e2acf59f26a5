//! Input just over a limit of `docs/limits.md` is refused, by a message that names the limit.

use std::process::Command;

use crate::program::PROGRAM;

#[test]
fn a_command_over_a_limit_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| std::fs::write(folder.path().join(name), text).unwrap();
    let table = |name: &str, states: usize, lines: String| {
        let heading = format!("@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none\n");
        write(&format!("{name}.rule"), heading + &lines);
    };
    let game = |name: &str, count: usize| {
        let start = "Quadrille rules 1\ngame \"Many\"\nboard square(26)\nplayers A, B, C, D, E, F\n";
        let moves = "move place\n    choose cell in empty\n    put stone on cell\nwin if mine\n";
        write(name, format!("{start}piece stone with {count} in hand\n{moves}"));
    };
    let every_state = (0..33).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let variables = ["a", "b", "c", "d"].map(|name| format!("var {name}={{{every_state}}}\n")).concat();
    table("Transitions", 33, variables + "a,a,b,b,c,c,d,d,0,1\n");
    table("Variables", 2, (0..100_001).map(|number| format!("var v{number}={{0,1}}\n")).collect());
    table("Large", 2, "#".repeat(64 << 20));
    write("cell.rle", "o!".to_owned());
    write("renamed.rle", "#r 23/3\n".repeat(101) + "o!");
    write("named.rle", format!("x = 1, y = 1, rule = {0}\no!\n@RULE {0}\n@TABLE\n", "Q".repeat(201)));
    game("hands.game", 1000);
    game("hand.game", 1001);
    let hands = std::fs::read_to_string(folder.path().join("hands.game")).unwrap();
    write("warnings.game", hands + &"warn if theirs \"Mind!\"\n".repeat(61));
    std::fs::create_dir(folder.path().join("counts")).unwrap();
    std::fs::File::create(folder.path().join("counts/census.json")).unwrap().set_len((1 << 30) + 1).unwrap();

    let run = "life run cell.rle --generations 1 --rules . --rule";
    for (line, limit) in [
        ("think hex --bot strong:learn=601", "from 0 to 600"),
        ("solve tictactoe --seconds 2592001", "to 2592000"),
        ("solve tictactoe --memory 1000001", "1000000"),
        ("sweep tictactoe --effort 1001", "from 0.001 to 1000"),
        ("arena tictactoe --bot ugi:cmd=none:tc=86401 --bot random", "up to 86400"),
        ("life census --soups 1000000000001", "from 1 to 10^12"),
        ("life census --soups 1 --side 257", "from 1 to 256"),
        ("life census --merge counts", "limit of 1 GB"),
        (&format!("{run} R251,C0,S2-3,B3,NL"), "at most 250"),
        (&format!("{run} B3/S{}", "2".repeat(1997)), "limit of 2000 characters"),
        (&format!("{run} Transitions"), "limit of 1048576 transitions"),
        (&format!("{run} Variables"), "100000 variables"),
        (&format!("{run} Large"), "limit of 64 MB"),
        ("life run renamed.rle --generations 1", "more than 100 times"),
        ("life run named.rle --generations 1", "limit of 200 bytes"),
        ("print hands.game --out hands.html", "limit of 5000"),
        ("check hand.game", "from 0 to 1000"),
        ("check warnings.game", "limit of 60 warnings"),
    ] {
        let output = Command::new(PROGRAM).args(line.split(' ')).current_dir(&folder).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && complaint.contains(limit), "{line:.80}: {complaint}");
    }
}
