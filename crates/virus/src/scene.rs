//! A position as data, as text and as SVG.

use quadrille_core::text::counted;
use serde::Serialize;

use super::fight::{Dish, MAX_COLONIES, Outcome};
use super::state::{Rules, View};
use super::{Design, Virus};

pub(crate) const SEAT_NAMES: [&str; MAX_COLONIES] = ["Red", "Blue", "Gold", "Violet"];
pub(crate) const COLOURS: [[u8; 3]; MAX_COLONIES] = [[222, 73, 62], [38, 122, 214], [226, 164, 22], [146, 88, 204]];

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub(super) struct Scene {
    dish: Dish,
    /// One for each seat that has picked. A secret pick is null.
    picks: Vec<Option<Design>>,
    fights: Vec<Outcome>,
}

impl Scene {
    pub(super) fn of(rules: &Rules, view: &View) -> Self {
        let picks = view.picks.iter().map(|pick| pick.as_ref().map(Design::of)).collect();
        Self { dish: rules.dish, picks, fights: view.fights.clone() }
    }
}

pub(super) fn diagram(rules: &Rules, view: &View) -> String {
    let pick = |seat: usize| match view.picks.get(seat) {
        None => format!("{} has yet to pick\n", SEAT_NAMES[seat]),
        Some(None) => format!("{} has picked\n", SEAT_NAMES[seat]),
        Some(Some(virus)) => format!("{}: {}\n", SEAT_NAMES[seat], virus.name),
    };
    let fight = |(number, fight): (usize, &Outcome)| {
        let areas: Vec<_> = SEAT_NAMES.iter().zip(&fight.areas).map(|(seat, area)| format!("{seat} {area}")).collect();
        format!("Fight {number}: {} after {}\n", areas.join(", "), counted(fight.generations.into(), "generation"))
    };
    (0..rules.players).map(pick).chain((1..).zip(&view.fights).map(fight)).collect()
}

/// The field at the end of the last fight.
pub(super) fn picture(rules: &Rules, view: &View) -> String {
    const MARKS: [&str; MAX_COLONIES] =
        ["m1 1h8v8h-8z", "m1 5a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m5 0l5 5-5 5-5-5z", "m3 0h4v3h3v4h-3v3h-4v-3h-3v-4h3z"];
    let (size, mut paths) = (usize::from(rules.dish.size), [const { String::new() }; MAX_COLONIES]);
    if let Some(last) = view.fights.last() {
        let viruses: Vec<Virus> = view.picks.iter().flatten().copied().collect();
        rules.dish.fight(&viruses, last.seed, |field| {
            let owners = (field.generation() == last.generations).then(|| field.owners()).into_iter().flatten();
            for (at, seat) in
                owners.enumerate().filter_map(|(at, owner)| Some((at, usize::from(owner).checked_sub(1)?)))
            {
                paths[seat] += &format!("M{} {}{}", at % size * 10, at / size * 10, MARKS[seat]);
            }
        });
    }
    let colony = |(path, [red, green, blue]): (&String, [u8; 3])| {
        format!("<path fill=\"#{red:02x}{green:02x}{blue:02x}\" d=\"{path}\"/>\n")
    };
    let colonies: String = paths.iter().zip(COLOURS).filter(|(path, _)| !path.is_empty()).map(colony).collect();
    let side = size * 10;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" width="640" height="640" role="img">
<title>A Virus field</title>
<rect width="{side}" height="{side}" fill="#fcfbf8"/>
{colonies}</svg>
"##
    )
}

#[test]
fn the_page_knows_these_types() {
    quadrille_core::testing::Declarations::default().with::<Scene>().check("web/games/virus/scene.generated.d.ts");
}
