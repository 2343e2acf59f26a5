//! A small neural network, from a position's features to the log odds of a win.
//!
//! It only adds and multiplies, in a fixed order, so every processor gets the same answer.

use pulp::{Arch, Simd, WithSimd};

use crate::game::{Random, Rng};

pub const INPUTS: usize = 80;
const FIRST: usize = 32;
const SECOND: usize = 16;
/// Each layer has a row of weights for each of its inputs, and then a row of biases.
const SIZES: [usize; 3] = [(INPUTS + 1) * FIRST, (FIRST + 1) * SECOND, SECOND + 1];
pub(super) const WEIGHTS: usize = SIZES[0] + SIZES[1] + SIZES[2];
const BYTES: usize = WEIGHTS * size_of::<f32>();

pub type Inputs = [f32; INPUTS];
pub(super) type Weights = [f32; WEIGHTS];

#[derive(Clone)]
#[repr(align(32))]
pub struct Net(pub Weights);

impl Net {
    /// From the little-endian numbers of [`Net::to_bytes`].
    pub const fn from_bytes(bytes: &[u8; BYTES]) -> Self {
        let (words, mut weights, mut index) = (bytes.as_chunks().0, [0.0; WEIGHTS], 0);
        while index < WEIGHTS {
            weights[index] = f32::from_le_bytes(words[index]);
            index += 1;
        }
        Self(weights)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    pub(super) fn untrained(rng: &mut Rng) -> Self {
        Self(std::array::from_fn(|_| (rng.below(2001) as f32 - 1000.0) / 5000.0))
    }

    pub fn log_odds(&self, inputs: &Inputs) -> f32 {
        self.layers(inputs).2
    }

    fn layers(&self, inputs: &Inputs) -> Layers {
        Arch::new().dispatch(Pass(self, inputs))
    }

    /// Adds the gradient of the cross-entropy against `target` to `gradient`.
    #[inline(always)]
    pub(super) fn add_gradient(&self, inputs: &Inputs, target: f32, gradient: &mut Weights) {
        let (first, second, log_odds) = self.layers(inputs);
        let (second_weights, last_weights) = self.0[SIZES[0]..].split_at(SIZES[1]);
        let (first_gradient, rest) = gradient.split_at_mut(SIZES[0]);
        let (second_gradient, last_gradient) = rest.split_at_mut(SIZES[1]);
        let error = [chance(log_odds) - target];
        add_outer(last_gradient, &second, &error);
        let error = backward(last_weights, &second, &error);
        add_outer(second_gradient, &first, &error);
        add_outer(first_gradient, inputs, &backward(second_weights, &first, &error));
    }
}

/// The two hidden layers' activations, and the log odds.
type Layers = ([f32; FIRST], [f32; SECOND], f32);

struct Pass<'a>(&'a Net, &'a Inputs);

impl WithSimd for Pass<'_> {
    type Output = Layers;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Layers {
        let Self(Net(weights), inputs) = self;
        let (first_weights, rest) = weights.split_at(SIZES[0]);
        let (second_weights, last_weights) = rest.split_at(SIZES[1]);
        let first = rectified(forward(simd, first_weights, inputs));
        let second = rectified(forward(simd, second_weights, &first));
        let log_odds =
            second.iter().zip(last_weights).fold(last_weights[SECOND], |sum, (input, weight)| sum + input * weight);
        (first, second, log_odds)
    }
}

/// The chance that these log odds stand for.
#[inline]
pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-log_odds))
}

#[inline(always)]
fn forward<S: Simd, const FROM: usize, const TO: usize>(simd: S, weights: &[f32], inputs: &[f32; FROM]) -> [f32; TO] {
    let rows: &[[f32; TO]] = weights.as_chunks().0;
    // Two sums, so that one need not wait for the other.
    let mut sums = [rows[FROM], [0.0; TO]];
    for (rows, inputs) in rows.as_chunks::<2>().0.iter().zip(inputs.as_chunks::<2>().0) {
        for half in 0..2 {
            let (sums, input) = (S::as_mut_simd_f32s(&mut sums[half]).0, simd.splat_f32s(inputs[half]));
            for (sum, &weight) in sums.iter_mut().zip(S::as_simd_f32s(&rows[half]).0) {
                *sum = simd.add_f32s(*sum, simd.mul_f32s(weight, input));
            }
        }
    }
    std::array::from_fn(|to| sums[0][to] + sums[1][to])
}

#[inline(always)]
fn rectified<const SIZE: usize>(mut values: [f32; SIZE]) -> [f32; SIZE] {
    for value in &mut values {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    values
}

/// Propagates the error at a layer's outputs back to its inputs, through their ReLU.
#[inline(always)]
fn backward<const FROM: usize, const TO: usize>(
    weights: &[f32],
    inputs: &[f32; FROM],
    error: &[f32; TO],
) -> [f32; FROM] {
    let rows: &[[f32; TO]] = weights.as_chunks().0;
    let through = |from: usize| rows[from].iter().zip(error).map(|(weight, error)| weight * error).sum();
    std::array::from_fn(|from| if inputs[from] > 0.0 { through(from) } else { 0.0 })
}

#[inline(always)]
fn add_outer<const FROM: usize, const TO: usize>(gradient: &mut [f32], inputs: &[f32; FROM], error: &[f32; TO]) {
    let rows: &mut [[f32; TO]] = gradient.as_chunks_mut().0;
    for (row, input) in rows.iter_mut().zip(inputs.iter().chain(&[1.0])) {
        for to in 0..TO {
            row[to] += input * error[to];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut rng = Rng::new(1);
        let (net, target, mut gradient) = (Net::untrained(&mut rng), 0.9, [0.0; WEIGHTS]);
        let inputs = std::array::from_fn(|_| rng.below(200) as f32 / 100.0);
        net.add_gradient(&inputs, target, &mut gradient);
        let loss = |index: usize, nudge| {
            let mut nudged = net.clone();
            nudged.0[index] += nudge;
            let chance = chance(nudged.log_odds(&inputs));
            -target * chance.ln() - (1.0 - target) * (1.0 - chance).ln()
        };
        assert!(gradient.iter().filter(|gradient| gradient.abs() > 0.01).count() > 100);
        for (index, gradient) in gradient.into_iter().enumerate() {
            let measured = (loss(index, 0.001) - loss(index, -0.001)) / 0.002;
            assert!((measured - gradient).abs() < 0.001, "weight {index}: {gradient}, but measured {measured}");
        }
    }

    #[test]
    fn a_net_survives_its_bytes() {
        let net = Net::untrained(&mut Rng::new(1));
        assert_eq!(Net::from_bytes(&net.to_bytes().try_into().unwrap()).0, net.0);
    }
}
