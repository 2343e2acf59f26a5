//! The ready-made viruses.

#![doc(hidden)]

use std::sync::LazyLock;

use super::Virus;

/// Each virus's word and description. Mould beats Blight, Blight beats Lichen, and Lichen beats Mould.
pub const READY_MADE: [(&str, &str); 10] = [
    ("Mould/B13/S1234/A1/R8/G7/L4/F1-2/X06440", "Races ahead, and fills every gap that an enemy leaves."),
    ("Blight/B23/S3457/A3/R8/G8/L3/F1-2/X84e40", "Lives fast, and bites as it spreads."),
    ("Lichen/B1/S12345/A4/R1/G1/L6/F1-1/X0aha0", "Creeps, hardly ages, and eats through the hasty."),
    ("Moss/B23/S123457/A1/R8/G8/L5/F1-3/X0kek0", "Lays a thick carpet quickly."),
    ("Locust/B1267/S0/A5/R2/G8/L2/F1-2/Xh040h", "A thin swarm that feeds on slow colonies."),
    ("Wildfire/B2/S/A8/R8/G8/L1/F1-1/X4ahaa", "No cell lasts two generations, and every claim succeeds."),
    ("Yeast/B138/S012347/A0/R8/G8/L5/F1-2/X0cc20", "Never attacks: it just gets there first."),
    ("Sleeper/B2/S01234/A5/R3/G6/L8/F3-8/X0aea0", "Breeds late, and then presses hard."),
    ("Crust/B2/S2345678/A0/R4/G1/L11/F1-6/X0eee0", "The densest of all, but with no teeth."),
    ("Coral/B34/S234567/A2/R6/G8/L5/F1-5/X4eve4", "A slow reef that needs a crowd to grow."),
];

pub fn ready_made() -> &'static [Virus] {
    static VIRUSES: LazyLock<Vec<Virus>> =
        LazyLock::new(|| READY_MADE.iter().flat_map(|(word, _)| word.parse()).collect());
    &VIRUSES
}
