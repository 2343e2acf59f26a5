//! Telling apart viruses that have one name. `web/games/virus/labels.js` does the same for the page.

use quadrille_games::virus::Virus;

/// Each virus's name. One that an earlier virus has is numbered, as in `Mould (2)`.
pub fn labels(viruses: &[Virus]) -> Vec<String> {
    let mut labels: Vec<String> = Vec::new();
    for virus in viruses {
        let (mut label, mut number) = (virus.name.to_string(), 1);
        let is_a_name = |label: &str| viruses.iter().any(|other| other.name.as_str() == label);
        while labels.contains(&label) || (number > 1 && is_a_name(&label)) {
            number += 1;
            label = format!("{} ({number})", virus.name);
        }
        labels.push(label);
    }
    labels
}
