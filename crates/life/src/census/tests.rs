use super::*;

fn run(soups: &Soups, numbers: Range<u64>, threads: usize) -> Census {
    soups.census(numbers, threads, &AtomicBool::new(false), &AtomicU64::new(0)).unwrap()
}

#[test]
fn lifes_ash_is_as_catagolue_has_it() {
    let census = run(&Soups::new(Rule::default()), 0..3000, 2);
    let each = |code: &str| census.objects[code].count as f64 / 3000.0;
    let all: f64 = census.objects.keys().map(|code| each(code)).sum();
    assert!((20.5..23.2).contains(&all), "{all}");
    for (code, share) in [("xs4_33", 0.309), ("xp2_7", 0.287), ("xs6_696", 0.164), ("xq4_153", 0.088)] {
        assert!((each(code) / all - share).abs() < 0.01, "{code}: {}", each(code) / all);
    }
}

#[test]
fn threads_and_shards_change_nothing() {
    let soups = Soups { symmetry: "D2_+1".parse().unwrap(), seed: 9, ..Soups::new("HighLife".parse().unwrap()) };
    let whole = run(&soups, 0..90, 1);
    assert_eq!(run(&soups, 0..90, 5), whole);
    assert_eq!(run(&soups, 40..90, 2).merged(run(&soups, 0..40, 3)), Ok(whole.clone()));
    assert!(whole.merged(run(&soups, 89..91, 1)).unwrap_err().reason().contains("soup 89 would be counted twice"));
}

#[test]
fn a_sample_soup_leaves_its_object_under_any_rule() {
    for rule in ["Life", "tlife", "B2/S34H", "B0123478/S01234678", "R2,C2,S6-9,B7-8"] {
        let soups = Soups::new(rule.parse().unwrap());
        let census = run(&soups, 0..40, 1);
        let (code, finds) = census
            .objects
            .iter()
            .filter(|(code, _)| code.starts_with('x'))
            .min_by_key(|(_, finds)| finds.count)
            .unwrap();
        let mut universe = crate::Universe::new(soups.soup(finds.soups[0]).unwrap(), &Default::default()).unwrap();
        universe.advance(&20_000.into()).unwrap();
        let found = crate::count_objects(&universe.pattern().unwrap(), || std::ops::ControlFlow::Continue(())).unwrap();
        assert!(found.objects.contains_key(code), "{code} under {rule}");
    }
}

#[test]
fn soups_that_never_settle_are_counted_as_such() {
    assert_eq!(run(&Soups::new("Seeds".parse().unwrap()), 0..2, 1).objects["zz_EXPLOSIVE"].count, 2);
    let (mut search, mut found) = (Search::new(&Rule::default(), 16).unwrap(), Vec::new());
    search
        .run("3obo$o$3b2o$b2obo$obobo!".parse::<Pattern>().unwrap().cells, |code| found.push(code.to_string()))
        .unwrap();
    assert_eq!(found, ["yl288"]);
    for rule in ["/2/3", "Life:T50,50"] {
        assert!(
            Soups::new(rule.parse().unwrap()).soup(0).unwrap_err().reason().contains("two states on the open plane")
        );
    }
}
