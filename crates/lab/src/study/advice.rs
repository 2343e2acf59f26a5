//! The commands that a study suggests: more games to settle the fairest rule set, and a check without any named bot.

use serde::{Deserialize, Serialize};

use super::file::MAX_EFFORT;
use super::flags::flag;
use super::plan::Study;
use super::row::{Row, by_fairness};
use super::verdict::{FAIR_WITHIN, Verdict};

/// Games are advised in multiples of this.
const GAMES_MULTIPLE: f64 = 50.0;
/// For 80% power to detect a lead, the half-width of a 95% interval must be at most this fraction of the lead.
const HALF_WIDTH_PER_LEAD: f64 = 0.7;
const EFFORT_INCREASE: f64 = 4.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct Step {
    pub why: String,
    pub command: String,
}

pub(super) fn of(rows: &[Row], study: &Study) -> Vec<Step> {
    let Some(&index) = by_fairness(rows).first().filter(|&&index| rows[index].games > 0) else { return Vec::new() };
    let (row, is_named, flags) = (&rows[index], study.combinations[index].is_named, &study.flags);
    let own_rules = own_rules(row);
    let step = |why: String, rules: &[String], more: &[String]| Step {
        why,
        command: [&[format!("quadrille sweep {}", flags.game)], rules, &flags.play, more].concat().join(" "),
    };
    // The fairest of several probably had some luck (selection bias), so confirm it with a new seed.
    let fresh = flag("seed", study.seed.wrapping_add(1));
    let players: Vec<_> = match is_named {
        true => {
            let bots = if study.combinations[index].has_one_bot() { &row.bots[..1] } else { &row.bots };
            bots.iter().map(|bot| flag("bot", bot)).collect()
        }
        false => flags.effort.iter().map(|effort| flag("effort", effort)).collect(),
    };
    let further = games_to_settle(row).map(|games| {
        let more = |players: Vec<String>| [players, vec![flag("games", games), fresh]].concat();
        match is_still_changing(row) {
            true => {
                let harder = flag("effort", (EFFORT_INCREASE * flags.effort.unwrap_or(1.0)).min(MAX_EFFORT));
                step(
                    format!("About {games} more games might settle it, if the bots think harder"),
                    &own_rules,
                    &more(vec![harder]),
                )
            }
            false => {
                let whom = if is_named { ", for the same play" } else { "" };
                step(format!("About {games} more games would settle it{whom}"), &own_rules, &more(players))
            }
        }
    });
    let check = is_named.then(|| match &flags.rules {
        Some(rules) => step("To check whether this holds for the game itself, name no bot".to_owned(), rules, &[]),
        None => step(format!("To check whether it holds for {} itself, name no bot", row.label), &own_rules, &[]),
    });
    further.into_iter().chain(check).collect()
}

fn own_rules(row: &Row) -> Vec<String> {
    row.options.iter().map(|(name, value)| flag("set", format!("{name}={value}"))).collect()
}

/// The command for a study of one combination alone.
pub(super) fn sweep_of(study: &Study, row: &Row) -> String {
    [vec![format!("quadrille sweep {}", study.flags.game)], own_rules(row), study.flags.play.clone()].concat().join(" ")
}

/// Whether the scores at the top two efforts differ: beyond doubt, or by much where skill is known to matter. If so,
/// more games at those efforts will not help.
fn is_still_changing(row: &Row) -> bool {
    let [.., next, top] = &row.efforts[..] else { return false };
    let change = top.score.minus(next.score);
    change.low > 0.0 || change.high < 0.0 || row.verdict == Verdict::DependsOnSkill && change.value.abs() > FAIR_WITHIN
}

/// The number of games needed to confirm the observed lead, or else to show either a lead or fairness whatever the
/// truth is. Returns `None` if the verdict or a proof has settled it, or if that many games have been played already.
fn games_to_settle(row: &Row) -> Option<u64> {
    if !matches!(row.verdict, Verdict::Undecided | Verdict::DependsOnSkill)
        || row.proof.as_ref().is_some_and(|proof| proof.value().is_some())
    {
        return None;
    }
    let seen = row.efforts.iter().rev().take(2).map(|effort| effort.score.value - row.even_share());
    // A lead must show at both of the top efforts, so use the smaller of the two.
    let lead = match seen.collect::<Vec<_>>()[..] {
        [top, next] if row.seats.len() == 2 => top.abs().min(next.abs()) * f64::from(top * next > 0.0),
        _ => row.win_gap() * (1.0 - row.even_share()),
    };
    let half_width = (HALF_WIDTH_PER_LEAD * lead.max(FAIR_WITHIN - lead)).max(FAIR_WITHIN / 2.0);
    let games_for = |half_width: f64| (1.0 / (half_width * half_width) / GAMES_MULTIPLE - 1e-9).ceil() * GAMES_MULTIPLE;
    let enough = [games_for(half_width), games_for(FAIR_WITHIN / 2.0)];
    enough.into_iter().map(|games| games as u64).find(|&games| games > row.games)
}

#[test]
fn stronger_bots_are_advised_while_the_score_still_moves_with_skill() {
    let summary: super::Summary =
        serde_json::from_str(include_str!("../../../../tests/data/results-1/small/summary.json")).unwrap();
    let is_advised = |verdict, scores: [f64; 3]| {
        let mut row = Row { verdict, ..summary.combinations[0].clone() };
        for (effort, value) in row.efforts.iter_mut().zip(scores) {
            effort.score = crate::stats::Estimate { value, low: value - 0.1, high: value + 0.1 };
        }
        is_still_changing(&row)
    };
    assert!(is_advised(Verdict::DependsOnSkill, [0.76, 0.62, 0.5]) && is_advised(Verdict::Undecided, [0.7, 0.7, 0.5]));
    assert!(
        !is_advised(Verdict::DependsOnSkill, [0.9, 0.52, 0.5]) && !is_advised(Verdict::Undecided, [0.6, 0.62, 0.5])
    );
}
