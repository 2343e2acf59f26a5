//! Fitting a net to examples, by Adam.

use super::net::{Inputs, Net, WEIGHTS, Weights};
use crate::game::{Random, Rng};
use crate::search::vectorised;

const BATCH: usize = 256;
/// How much of the old mean slope, and of the old mean square, each step keeps.
const KEPT: (f32, f32) = (0.9, 0.999);
/// Each step shrinks the weights by this share of the rate.
const DECAY: f32 = 0.01;

/// A position, and the chance of a win that the net should give it.
pub(super) struct Example {
    pub(super) inputs: Inputs,
    pub(super) target: f32,
}

pub(super) struct Fitting {
    pub(super) net: Net,
    mean: Weights,
    square: Weights,
    /// How much of `square` is still its starting zero.
    stale: f32,
}

impl Fitting {
    pub(super) fn new(net: Net) -> Self {
        Self { net, mean: [0.0; WEIGHTS], square: [0.0; WEIGHTS], stale: 1.0 }
    }

    /// Draws so many examples. The rate falls from `rate` to nothing as it goes.
    pub(super) fn fit(&mut self, examples: &[&Example], draws: usize, rate: f32, rng: &mut Rng) {
        let batches = draws / BATCH;
        for batch in 0..batches {
            let mut slope = [0.0; WEIGHTS];
            vectorised(
                #[inline(always)]
                || {
                    for _ in 0..BATCH {
                        let example = examples[rng.below(examples.len())];
                        self.net.add_slope(&example.inputs, example.target, &mut slope);
                    }
                },
            );
            self.step(&slope, rate * (batches - batch) as f32 / batches as f32);
        }
    }

    fn step(&mut self, slope: &Weights, rate: f32) {
        self.stale *= KEPT.1;
        let moments = self.mean.iter_mut().zip(&mut self.square);
        for ((weight, slope), (mean, square)) in self.net.0.iter_mut().zip(slope).zip(moments) {
            // The small terms keep an idle weight's moments from becoming subnormal, which is very slow.
            *mean = KEPT.0 * *mean + (1.0 - KEPT.0) * (slope + 1e-12);
            *square = KEPT.1 * *square + (1.0 - KEPT.1) * (slope * slope + 1e-8);
            *weight -= rate * (*mean / (*square / (1.0 - self.stale)).sqrt() + DECAY * *weight);
        }
    }
}
