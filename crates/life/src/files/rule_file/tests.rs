use proptest::prelude::*;
use quadrille_core::game::{Random, Rng};

use crate::files::read_rule_file;
use crate::picture::palette;
use crate::samples::{self, pick, table_rule};
use crate::{Format, Memory, Pattern, RuleFinder};

/// Signals run along a wire, from the west.
const TABLE: &str = "@RULE Fuse\nAny words.\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
    var a={0,1,2}\nvar b={a}\nvar c={a}\nvar d={a}\n1,a,b,c,2,2 # it catches\n2,a,b,c,d,0\n\
    @COLORS\n1 10 20 30 wire\n@NAMES\n2 spark\n";
/// Each cell copies the one to its north.
const TREE: &str = "@RULE Fall\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n\
    1 0 0\n2 0 0\n3 1 1\n4 2 2\n1 1 1\n2 4 4\n3 5 5\n4 6 6\n5 3 7\n";

/// The first line that matches in any arrangement, with no expanding. It gives each state that such a line could give.
fn plain_next_states(text: &str, nine: [u8; 9]) -> Vec<u8> {
    let field = |key: &str| text.lines().find_map(|line| line.strip_prefix(key)).unwrap();
    let ring: &[usize] = match field("neighborhood:") {
        "vonNeumann" => &[1, 5, 7, 3],
        "Moore" => &[1, 2, 5, 8, 7, 6, 3, 0],
        "hexagonal" => &[1, 5, 8, 7, 3, 0],
        _ => &[3, 5],
    };
    let (size, symmetry) = (ring.len(), field("symmetries:"));
    let turns = symmetry
        .strip_prefix("rotate")
        .map_or(1 + usize::from(symmetry == "reflect"), |rest| rest[..1].parse().unwrap());
    let is_allowed = |order: &[usize]| {
        let follows = |way: usize| order.iter().enumerate().all(|(at, &from)| from == (order[0] + way * at) % size);
        symmetry == "permute"
            || (order[0].is_multiple_of(size / turns)
                && (follows(1) || (symmetry.contains("reflect") && follows(size - 1))))
    };
    let last = field("n_states:").parse::<u16>().unwrap() - 1;
    let allows = |entry: &str, state: u8| match entry {
        "b" => state < 2,
        "c" => state == 1 || u16::from(state) == last,
        _ => entry.starts_with('a') || entry == state.to_string(),
    };
    for line in text.lines().filter(|line| line.contains(',') && !line.starts_with("var")) {
        let (entries, mut orders): (Vec<_>, _) = (line.split(',').collect(), vec![Vec::new()]);
        for entry in &entries[1..=size] {
            let longer = |order: &Vec<usize>| {
                let free = (0..size).filter(|at| !order.contains(at) && allows(entry, nine[ring[*at]]));
                free.map(|at| [&order[..], &[at]].concat()).filter(|order| is_allowed(order)).collect::<Vec<_>>()
            };
            orders = orders.iter().flat_map(longer).collect();
        }
        let output = |order: &Vec<usize>| {
            let states: Vec<_> = [nine[4]].into_iter().chain(order.iter().map(|&at| nine[ring[at]])).collect();
            let value = |name: &str| entries[..=size].iter().position(|entry| *entry == name).map(|at| states[at]);
            let agree = entries.iter().zip(&states).all(|(entry, &state)| value(entry) == Some(state));
            value(entries[size + 1]).or(entries[size + 1].parse().ok()).filter(|_| agree && allows(entries[0], nine[4]))
        };
        let outputs: Vec<_> = orders.iter().filter_map(output).collect();
        if !outputs.is_empty() {
            return outputs;
        }
    }
    vec![nine[4]]
}

proptest! {
    #![proptest_config(quadrille_core::testing::seeded_cases(100))]

    #[test]
    fn an_expanded_table_matches_as_its_lines_do(seed: u64) {
        let rng = &mut Rng::new(seed);
        let text = samples::table_text(rng);
        let rule = table_rule(&text);
        for _ in 0..12 {
            let nine = std::array::from_fn(|_| pick(rng, &[0, 0, 1, 1, rule.last_state().min(2), rule.last_state()]));
            prop_assert!(plain_next_states(&text, nine).contains(&rule.next_state(nine)), "{nine:?} under {text}");
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused(seed: u64) {
        let rng = &mut Rng::new(seed);
        let mut bytes = pick(rng, &[TABLE, TREE]).as_bytes().to_vec();
        for _ in 0..=rng.below(3) {
            let at = rng.below(bytes.len());
            bytes[at] = pick(rng, b"0129,{}=:#@ \nav\xC3");
        }
        if let Ok(table) = read_rule_file(&bytes[..], Memory::megabytes(16)) {
            let nine = std::array::from_fn(|_| rng.below(usize::from(table.last_state) + 1) as u8);
            prop_assert!(table.next_state(nine) <= table.last_state);
        }
    }
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let untidy = format!(
        "\u{FEFF}My rule\n\n{}",
        TABLE.replace("neighborhood:vonNeumann", "Neighbourhood : VONNEUMANN").replace("@TABLE", "@table")
    );
    for text in [
        TABLE.to_owned(),
        untidy.replace('\n', "\r\n"),
        TABLE.replace('\n', "\r").replace("1,a,b,c,2,2", "1 a b c 2 2"),
    ] {
        let rule = table_rule(&text);
        assert_eq!(
            [3, 5].map(|lit| rule.next_state(std::array::from_fn(|at| if at == lit { 2 } else { u8::from(at == 4) }))),
            [2, 1]
        );
        assert_eq!((rule.to_string(), &palette(&rule)[..2]), ("Fuse".to_owned(), &[[48; 3], [10, 20, 30]][..]));
    }
    let digits = table_rule("@RULE D\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n0102\n");
    assert_eq!(digits.next_state([0, 0, 0, 0, 0, 1, 0, 0, 0]), 2);
    assert_eq!([1, 7].map(|live| table_rule(TREE).next_state(std::array::from_fn(|at| u8::from(at == live)))), [1, 0]);
}

#[test]
fn a_mistake_is_refused_with_its_place() {
    let variables: String = (0..9)
        .map(|at| format!("var v{at}={{{}}}\n", (0..200).map(|state| format!("{state},")).collect::<String>()))
        .collect();
    let vast = format!(
        "@RULE V\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n{variables}v0,v0,v1,v1,v2,v2,v3,v3,v4,v4\n"
    );
    for (text, cause) in [
        (TABLE.replace("1,a,b,c,2,2", "1,a,b,c,3,2"), "line 11, column 9: there is no state 3"),
        (TABLE.replace("1,a,b,c,2,2", "1,a,b,z,2,2"), "line 11, column 7: \"z\" is not a state"),
        (TABLE.replace("1,a,b,c,2,2", "1,a,b,c,2"), "6 entries, not 5"),
        (TABLE.replace("1,a,b,c,2,2", "1,a,b,c,2,d"), "not among the inputs"),
        (TABLE.replace("2,a,b,c,d,0", "0,0,0,0,0,1"), "empty space"),
        (TABLE.replace("none", "rotate8"), "line 6, column 12: unknown symmetry"),
        (TABLE.replace("vonNeumann", "Margolus"), "unknown neighbourhood"),
        (TABLE.replace("n_states:3", "n_states:257"), "2 to 256"),
        (TABLE.replace("n_states:3\n", ""), "such as n_states:3"),
        (TABLE.replace("1,a,b,c,2,2", "1,{0,1},b,c,2,2"), "a set of states needs a name"),
        (TABLE.replace("@TABLE", "@ICONS"), "no @TABLE or @TREE"),
        (TABLE.replace("Fuse", "a/b"), "not a rule's name"),
        (TREE.replace("5 3 7\n", ""), "cut short"),
        (TREE.replace("5 3 7", "5 3 6"), "line 14, column 5: node 6"),
        (TREE.replace("1 1 1", "1 1 1 1"), "one for each state"),
        (vast, "line 15, column 1: with its variables and symmetries, the table is over the limit of 262144"),
    ] {
        let error = read_rule_file(text.as_bytes(), Memory::megabytes(256)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_rule_that_comes_with_its_pattern_stays_with_it() {
    let pattern: Pattern = format!("x = 3, y = 1, rule = Fuse:T9,9\nB2A!\n\n{TABLE}").parse().unwrap();
    assert!(pattern.comments.is_empty());
    for format in [Format::Rle, Format::Macrocell] {
        let mut file = Vec::new();
        pattern.write(format, &mut file).unwrap();
        assert_eq!(Pattern::read(&file[..], None, Memory::megabytes(16)), Ok(pattern.clone()));
    }
    let broken = TABLE.replace("n_states:3", "n_states:x");
    let error = format!("x = 1, y = 1, rule = Fuse\nA!\n{broken}").parse::<Pattern>().unwrap_err();
    assert!(error.to_string().starts_with("line 6, column 10"), "{error}");
    for unused in [TABLE, &broken] {
        assert!(format!("3o!\n{unused}").parse::<Pattern>().unwrap().comments.contains(&"@TABLE".to_owned()));
    }
    assert!(TABLE.parse::<Pattern>().unwrap_err().to_string().contains("the rule Fuse, and not a pattern"));
    assert!(RuleFinder::default().with_rule(&pattern.rule).rule("fuse:P4,4").is_ok());
}
