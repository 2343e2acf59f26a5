//! The nested map, as text and as SVG.

use quadrille_core::text::{counted, escaped};

use super::action::{Amount, Currency, Who};
use super::people::People;
use super::shape::{Coordinates, Point};
use super::world::{Fence, World};

/// The longest line that a mailing list does not wrap.
pub const COLUMNS: usize = 72;
const CELL: usize = 24;
const GAP: usize = 6;
const MARGIN: usize = 56;
const LINE_HEIGHT: usize = 19;
/// The width of one character of the text under the picture.
const CHAR_WIDTH: usize = 9;

pub(super) fn colour(who: Who) -> [u8; 3] {
    const COLOURS: [[u8; 3]; 6] =
        [[200, 50, 55], [35, 105, 205], [20, 125, 75], [140, 110, 0], [135, 70, 190], [190, 85, 10]];
    COLOURS[who as usize % COLOURS.len()]
}

/// `2 Fences, 0 Fencehops, 1 Movie, 3 Vertokens`
pub fn holdings(world: &World, who: Who) -> String {
    let person = world.person(who);
    let held = |currency| Amount(person.has(currency), currency).to_string();
    let points = world.variant.has_points.then(|| held(Currency::Point));
    let all = Currency::PRODUCTS.map(held).into_iter().chain([counted(person.vertokens as usize, "Vertoken")]);
    all.chain(points).collect::<Vec<_>>().join(", ")
}

/// A fence's strength and toll, in the variants that have them.
pub fn terms(world: &World, Fence { strength, toll }: Fence) -> Option<String> {
    let strength = world.variant.has_reinforcement.then(|| format!("strength {strength}"));
    strength
        .into_iter()
        .chain(world.variant.has_gates.then(|| format!("toll {toll}")))
        .reduce(|one, other| one + ", " + &other)
}

/// For each point, the first player on it and the number of players there.
fn occupancy(world: &World, people: &People) -> Vec<Option<(Who, usize)>> {
    let mut occupancy = vec![None; world.shape().space_count()];
    people.players(world).for_each(|who| occupancy[usize::from(world.point_of(who))].get_or_insert((who, 0)).1 += 1);
    occupancy
}

/// `ACE` for the columns, and `BDF` for the rows.
fn axis_names(world: &World, side: usize) -> String {
    ('A'..='Z').take(world.shape().widths.len()).skip(side).step_by(2).collect()
}

fn digits(coordinates: &Coordinates) -> String {
    coordinates.iter().map(|coordinate| char::from(b'0' + coordinate)).collect()
}

/// A map that is too wide for the page comes in several panels.
pub fn text_map(world: &World, people: &People) -> String {
    let (shape, occupancy) = (world.shape(), occupancy(world, people));
    let ([columns, rows], [across, down]) =
        ([0, 1].map(|side| shape.map_headers(side)), [0, 1].map(|side| axis_names(world, side)));
    let mut cells = vec![vec![String::new(); columns.len()]; rows.len()];
    for point in shape.points() {
        let (space, [x, y]) = (world.spaces.at(point), shape.on_map(point));
        let mut holders = world.spaces.holders(space).map(|who| people.mark(who).to_ascii_lowercase());
        let sign = match (occupancy[usize::from(point)], holders.next(), holders.next()) {
            (Some((who, 1)), ..) => people.mark(who),
            (Some(_), ..) => '*',
            (None, Some(holder), None) if holder != People::UNMARKED => holder,
            (None, Some(_), _) => '+',
            _ if world.has_mountain(space) => '^',
            _ if world.mine(space).is_some() && !world.spaces.dug.contains(&space) => '$',
            _ => '.',
        };
        cells[y][x] = format!("{sign}{}", if world.spaces.is_fenced(space) { '#' } else { ' ' });
    }

    let (margin, mut text, mut first) = (down.len().max(1), String::new(), 0);
    while first < columns.len() {
        let widths = columns[first..].iter().scan(margin + 2, |used, (_, gap)| {
            *used += gap + 2;
            Some(*used)
        });
        let panel = first..first + widths.take_while(|&used| used <= COLUMNS).count();
        let mut line = |label: &str, cell: &dyn Fn(usize) -> String| {
            let cells: String =
                panel.clone().map(|x| format!("{:gap$}{:2}", "", cell(x), gap = columns[x].1)).collect();
            text += format!("{label:>margin$}  {cells}").trim_end();
            text.push('\n');
        };
        for (axis, name) in across.chars().enumerate() {
            line(&name.to_string(), &|x| columns[x].0[axis].to_string());
        }
        line(&down, &|_| String::new());
        for ((coordinates, gap), row) in rows.iter().zip(&cells) {
            (0..*gap).for_each(|_| line("", &|_| String::new()));
            line(&digits(coordinates), &|x| row[x].clone());
        }
        text.push('\n');
        first = panel.end;
    }
    let mines = if world.variant.has_mines { "   $ a full mine" } else { "" };
    text + "^ a mountain   a: one whose Vertoken A holds   + held by others\nA a player     * several players   # fenced"
        + mines
        + "\n"
}

/// The map under a title, with any lines of text below.
pub fn picture(world: &World, people: &People, title: &str, lines: &[String]) -> String {
    let (shape, occupancy) = (world.shape(), occupancy(world, people));
    let map_headers = [0, 1].map(|side| shape.map_headers(side));
    let starts = map_headers.each_ref().map(|side| {
        side.iter()
            .scan(MARGIN, |at, (_, gap)| {
                *at += gap * GAP + CELL;
                Some(*at - CELL)
            })
            .collect::<Vec<_>>()
    });
    let [across, down] = starts.each_ref().map(|side| side.last().map_or(0, |last| last + 2 * CELL));
    let width = across.max(if lines.is_empty() { 0 } else { (COLUMNS + 4) * CHAR_WIDTH });
    let height = down + lines.len() * LINE_HEIGHT;

    let mut body = format!(
        r#"<text x="24" y="48">{}</text><text x="40" y="34">{}</text>"#,
        axis_names(world, 1),
        axis_names(world, 0)
    );
    for (x, (coordinates, _)) in starts[0].iter().zip(&map_headers[0]) {
        body += &format!(r#"<text x="{}" y="48">{}</text>"#, x + CELL / 2, digits(coordinates));
    }
    for (y, (coordinates, _)) in starts[1].iter().zip(&map_headers[1]) {
        body += &format!(r#"<text x="36" y="{}">{}</text>"#, y + CELL * 2 / 3, digits(coordinates));
    }
    for point in shape.points() {
        let ([x, y], location) = (shape.on_map(point), shape.location(point));
        let drawn = cell(world, people, point, occupancy[usize::from(point)]);
        body += &format!(
            "\n<g transform=\"translate({} {})\"><title>{location}</title>{drawn}</g>",
            starts[0][x], starts[1][y]
        );
    }
    let line = |(number, text): (usize, &String)| {
        format!("\n<text x=\"18\" y=\"{}\">{}</text>", down + number * LINE_HEIGHT, escaped(text))
    };
    let (lines, title): (String, _) = (lines.iter().enumerate().map(line).collect(), escaped(title));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" font-family="monospace" fill="#24252b">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#e4ddd0"/>
<text x="18" y="20" font-size="15" font-weight="700">{title}</text>
<g font-size="10" text-anchor="middle">{body}
</g>
<g font-size="14" xml:space="preserve">{lines}
</g>
</svg>
"##
    )
}

fn cell(world: &World, people: &People, point: Point, occupants: Option<(Who, usize)>) -> String {
    let (space, paint) =
        (world.spaces.at(point), |who| format!("rgb({})", colour(who).map(|part| part.to_string()).join(",")));
    let letter = |mark: char, y| format!(r##"<text x="12" y="{y}" fill="#fff" font-weight="700">{mark}</text>"##);
    let fence = world.spaces.fences_on(space).next();
    let fence =
        fence.map(|(owner, _)| format!(r#" stroke="{}" stroke-width="2" stroke-dasharray="4 1.5""#, paint(owner)));
    let mut drawn =
        format!(r##"<rect x="1" y="1" width="22" height="22" rx="3" fill="#fcfbf8"{}/>"##, fence.unwrap_or_default());
    if world.has_mountain(space) {
        let holder = world.spaces.holders(space).next();
        drawn += &format!(r#"<path d="M2 21 12 3 22 21Z" fill="{}"/>"#, holder.map_or("#a39c8c".to_owned(), paint));
        drawn.extend(holder.map(|who| letter(people.mark(who).to_ascii_lowercase(), 19)));
    } else if world.mine(space).is_some() && !world.spaces.dug.contains(&space) {
        drawn += r##"<path d="M12 7 17 12 12 17 7 12Z" fill="#c9bfa8"/>"##;
    }
    if let Some((who, count)) = occupants {
        drawn +=
            &format!(r##"<circle cx="12" cy="12" r="8" fill="{}" stroke="#fff" stroke-width="1.5"/>"##, paint(who));
        drawn += &letter(if count > 1 { '*' } else { people.mark(who) }, 16);
    }
    drawn
}
