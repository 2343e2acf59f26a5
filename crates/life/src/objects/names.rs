//! The common names of Life's objects.

use std::ops::ControlFlow;

use crate::{Cells, Fate, Memory, Pattern, Rule, Settings, Universe, identify};

const MAX_PERIOD_RUN: u64 = 1024;

pub(super) const NAMES: [(&str, &str); 53] = [
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs6_bd", "snake"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater 1"),
    ("xs7_3lo", "long snake"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_25ak8", "long barge"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_312ko", "canoe"),
    ("xs9_31ego", "integral sign"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs9_178kc", "cis-boat with tail"),
    ("xs9_4aar", "hat"),
    ("xs9_25ako", "very long boat"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs10_35ako", "very long ship"),
    ("xs10_69ar", "loop"),
    ("xs10_178kk8", "beehive with tail"),
    ("xs11_g8o652z11", "boat tie ship"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs12_raar", "table on table"),
    ("xs13_g88m96z121", "beehive at loaf"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big S"),
    ("xs14_6970796", "cis-mirrored bun"),
    ("xs15_354cgc453", "moose antlers"),
    ("xs16_g88m996z1221", "bipond"),
    ("xs16_69egmiczx1", "scorpion"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp2_31ago", "bipole"),
    ("xp2_rhewehr", "spark coil"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
];

/// An object's common name. The names are Life's. Under other square rules they are kept for the still lifes, and for
/// whatever else goes through the same phases.
///
/// ```
/// assert_eq!(quadrille_life::common_name("xs4_33", &Default::default()), Some("block"));
/// assert_eq!(quadrille_life::common_name("xp2_7e", &"HighLife".parse()?), Some("toad"));
/// assert_eq!(quadrille_life::common_name("xp2_7e", &"Seeds".parse()?), None);
/// # Ok::<(), quadrille_core::Error>(())
/// ```
pub fn common_name(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    let is_square =
        rule.reach() == 1 && rule.neighbourhood == crate::rule::Neighbourhood::All && !rule.has_live_background(true);
    let &(_, name) = NAMES.iter().find(|(code, _)| *code == apgcode)?;
    let is_life = rule.table == Rule::default().table;
    (is_square && (is_life || phases(apgcode, rule) == phases(apgcode, &Rule::default()))).then_some(name)
}

fn object(code: &str, rule: &Rule) -> Option<(Pattern, u64)> {
    let period = if code.starts_with("xs") { 1 } else { code.get(2..)?.split('_').next()?.parse().ok()? };
    Some((Pattern::read(code.as_bytes(), Some(rule), Memory::megabytes(1)).ok()?, period))
}

fn phases(code: &str, rule: &Rule) -> Option<Vec<Cells>> {
    let (pattern, period) = object(code, rule)?;
    let mut universe = Universe::new(pattern, &Settings::default()).ok()?;
    (0..period).map(|_| universe.advance(&1.into()).and_then(|()| universe.cells()).ok()).collect()
}

/// What the object of an apgcode does under a rule, in the period that its code gives. A long period is not run.
#[doc(hidden)]
pub fn fate_of_object(code: &str, rule: &Rule) -> Option<Fate> {
    let (pattern, period) = object(code, rule).filter(|(_, period)| *period <= MAX_PERIOD_RUN)?;
    identify(&pattern, period, &Settings::default(), |_| ControlFlow::Continue(())).ok()
}

/// An object's common name, or else what kind of thing its code says that it is.
#[doc(hidden)]
pub fn object_name(code: &str, rule: &Rule) -> String {
    let kinds = [
        ("xs", "still life of # cells"),
        ("xp", "oscillator of period #"),
        ("xq", "spaceship of period #"),
        ("yl", "steady growth of period #"),
    ];
    let large = code.replacen("ov_", "x", 1);
    let kind =
        kinds.iter().find_map(|(prefix, kind)| Some(kind.replace('#', large.strip_prefix(prefix)?.split('_').next()?)));
    let other = if code.starts_with("zz") { "a soup that kept spreading" } else { "a soup that did not settle" };
    common_name(code, rule).map(str::to_owned).or(kind).unwrap_or_else(|| other.to_owned())
}
