//! Fitting a net to examples, by Adam.

use super::net::{Inputs, Net, WEIGHTS, Weights};
use crate::game::{Random, Rng};
use crate::search::vectorised;

const BATCH: usize = 256;
/// Adam's decay rates, for the mean gradient and for its mean square.
const BETAS: (f32, f32) = (0.9, 0.999);
/// Each step shrinks the weights by this share of the rate.
const WEIGHT_DECAY: f32 = 0.01;

/// A position, and the chance of a win that the net should give it.
pub struct Example {
    pub(super) inputs: Inputs,
    pub(super) target: f32,
}

pub(super) struct Adam {
    pub(super) net: Net,
    mean: Weights,
    square: Weights,
    /// β₂ to the power of the steps taken, for Adam's bias correction.
    square_bias: f32,
}

impl Adam {
    pub(super) fn new(net: Net) -> Self {
        Self { net, mean: [0.0; WEIGHTS], square: [0.0; WEIGHTS], square_bias: 1.0 }
    }

    /// Trains on `samples` random examples, with a learning rate that falls linearly from `rate` to zero.
    pub(super) fn fit(&mut self, examples: &[&Example], samples: usize, rate: f32, rng: &mut Rng) {
        let batches = samples / BATCH;
        for batch in 0..batches {
            let mut gradient = [0.0; WEIGHTS];
            vectorised(
                #[inline(always)]
                || {
                    for _ in 0..BATCH {
                        let example = examples[rng.below(examples.len())];
                        self.net.add_gradient(&example.inputs, example.target, &mut gradient);
                    }
                },
            );
            self.step(&gradient, rate * (batches - batch) as f32 / batches as f32);
        }
    }

    fn step(&mut self, gradient: &Weights, rate: f32) {
        self.square_bias *= BETAS.1;
        let moments = self.mean.iter_mut().zip(&mut self.square);
        for ((weight, gradient), (mean, square)) in self.net.0.iter_mut().zip(gradient).zip(moments) {
            // The small terms keep an idle weight's moments from becoming subnormal, which is very slow.
            *mean = BETAS.0 * *mean + (1.0 - BETAS.0) * (gradient + 1e-12);
            *square = BETAS.1 * *square + (1.0 - BETAS.1) * (gradient * gradient + 1e-8);
            *weight -= rate * (*mean / (*square / (1.0 - self.square_bias)).sqrt() + WEIGHT_DECAY * *weight);
        }
    }
}
