//! `quadrille show`

use std::path::PathBuf;

use quadrille_core::game::{Advice, Rng};
use quadrille_core::registry::{Frame, Kind, Match, Registry};
use quadrille_core::search::Thinking;
use quadrille_core::text::listed;
use quadrille_core::{Error, Name, Result, refuse};
use serde_json::json;

use super::files;
use super::output::{Report, merge};
use super::position::PositionArgs;

const HINT_SIMS: u32 = 2_000;

/// Draw a position, as the seat to move sees it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille show sparklies --set size=5 --moves \"Cc3 Ac3 Dc3R\" --svg board.svg")]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Also draw it into this SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also save the game's record into this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Also write it into this file in another program's format, secrets and all
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Also give a hint
    #[arg(long)]
    hint: bool,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Report> {
    let (game, _) = args.position.settled(registry)?;
    let position = game.position();
    let viewer = position.turn().seat();
    if let Some(path) = &args.svg {
        files::write(path, position.picture(viewer))?;
    }
    if let Some(path) = &args.save {
        files::write(path, game.record().to_string())?;
    }
    if let Some(path) = &args.export {
        let export = position.open_exports().into_iter().next();
        let export =
            export.ok_or_else(|| Error::input("--export: no other format can hold this position; use --save"))?;
        files::write(path, export.bytes.unwrap_or_else(|| format!("{}\n", export.text).into()))?;
    }
    let hint = args.hint.then(|| hint(&game, args.position.seed)).transpose()?;

    let (frame, seats, exports) = (position.try_frame(viewer)?, position.seat_names(), position.exports(viewer));
    let status = status(&frame, seats, game.kind());
    let mut text = format!("{}\n{status}\n", position.diagram(viewer));
    text.extend(exports.iter().map(|export| format!("{}: {}\n", export.title, export.text)));
    let mut json = json!({
        "game": game.game(),
        "seats": seats,
        "over": frame.over,
        "to_move": frame.to_move,
        "legal": frame.legal,
        "scores": frame.scores,
        "winners": frame.winners,
        "exports": exports,
    });
    merge(&mut json, frame.scene);
    if let Some(hint) = hint {
        text += &format!("Hint: {}\n", hint.text);
        merge(&mut json, json!({ "hint": hint }));
    }
    Ok(Report { text, json })
}

/// The game's own, or else its analyst's move.
fn hint(game: &Match, seed: u64) -> Result<Advice> {
    if let Some(advice) = game.position().advice() {
        return Ok(advice);
    }
    let (Some(analyst), Some(seat)) = (game.kind().about().analyst, game.position().turn().seat()) else {
        refuse!("--hint: there is no hint to give here; think shows what a bot would play");
    };
    let mut player = game.position().player(&format!("{analyst}:sims={HINT_SIMS}"))?;
    let (mut after, mut thinking) = (game.clone(), Thinking::new(Rng::stream(seed, &[0])));
    after.let_play(&mut player, &mut thinking, game.position().move_cap())?;
    let moves: Vec<_> = after.log()[game.log().len()..].iter().map(|entry| entry.text.as_str()).collect();
    let text = format!("{} could play {}.", game.position().seat_names()[seat], moves.join(" "));
    Ok(Advice::new(text, &json!({ "moves": moves, "chances": thinking.chances })))
}

fn status(frame: &Frame, seats: &[Name], kind: &dyn Kind) -> String {
    const MAX_MOVES_SHOWN: usize = 12;
    let scores: Vec<_> = seats.iter().zip(&frame.scores).map(|(seat, score)| format!("{seat} {score}")).collect();
    let state = match (frame.to_move, &frame.winners[..]) {
        (Some(seat), _) => {
            let shown = frame.legal[..frame.legal.len().min(MAX_MOVES_SHOWN)].join(" ");
            let hidden = frame.legal.len().saturating_sub(MAX_MOVES_SHOWN);
            let more = if hidden > 0 { format!(" and {hidden} more") } else { String::new() };
            format!("{} to move: {shown}{more}", seats[seat])
        }
        (None, []) => "The game is lost.".to_owned(),
        (None, [winner]) => format!("{} wins.", seats[*winner]),
        (None, _) if !kind.about().shares_wins => "The game is drawn.".to_owned(),
        (None, winners) => {
            let names: Vec<_> = winners.iter().map(|&winner| seats[winner].to_string()).collect();
            format!("{} share the win.", listed(&names))
        }
    };
    // Many rule files keep no score.
    let has_scores = kind.rules().is_none() || frame.scores.iter().any(|&score| score != 0);
    if has_scores { format!("{}. {state}", scores.join(", ")) } else { state }
}
