//! A colour for each pile, the same in a terminal and in a picture.

use crate::Pile;

/// One of a terminal's 240 fixed colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub(super) u8);

const BLACK: Colour = Colour(16);
const WHITE: Colour = Colour(231);

/// Picked by a search for the set whose closest pair is furthest apart, also without red, green or
/// blue vision. The test below holds the measure.
const OF_PILES: [u8; 13] = [251, 75, 130, 120, 54, 178, 29, 204, 62, 236, 153, 88, 133];

impl Colour {
    pub(super) fn of(pile: Pile) -> Colour {
        Colour(OF_PILES[pile.index()])
    }

    fn rgb(self) -> [u8; 3] {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        match self.0 {
            grey @ 232.. => [8 + 10 * (grey - 232); 3],
            cube => [36, 6, 1].map(|place| LEVELS[usize::from((cube - 16) / place % 6)]),
        }
    }

    pub(super) fn hex(self) -> String {
        let [red, green, blue] = self.rgb();
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// Black or white, whichever reads better on this colour.
    pub(super) fn text_colour(self) -> Colour {
        let [red, green, blue] = self.rgb().map(u32::from);
        let is_light = 2 * red + 7 * green + blue > 1150;
        if is_light { BLACK } else { WHITE }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Matrix = [[f64; 3]; 3];

    /// Full vision, then protanopia, deuteranopia and tritanopia as Machado, Oliveira and Fernandes
    /// (2009) model them, on linear RGB.
    const VISIONS: [Matrix; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [
            [0.1523, 1.0526, -0.2049],
            [0.1145, 0.7863, 0.0992],
            [-0.0039, -0.0481, 1.0520],
        ],
        [
            [0.3673, 0.8606, -0.2280],
            [0.2801, 0.6725, 0.0474],
            [-0.0118, 0.0429, 0.9689],
        ],
        [
            [1.2555, -0.0767, -0.1788],
            [-0.0784, 0.9308, 0.1476],
            [0.0047, 0.6914, 0.3039],
        ],
    ];
    /// To CIE XYZ, as shares of white.
    const TO_XYZ: Matrix = [
        [0.4339, 0.3762, 0.1899],
        [0.2126, 0.7152, 0.0722],
        [0.0178, 0.1095, 0.8728],
    ];

    fn times(matrix: Matrix, vector: [f64; 3]) -> [f64; 3] {
        matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
    }

    fn cielab(colour: Colour, vision: Matrix) -> [f64; 3] {
        let linear = colour.rgb().map(|byte| match f64::from(byte) / 255.0 {
            level @ ..0.04045 => level / 12.92,
            level => ((level + 0.055) / 1.055).powf(2.4),
        });
        let seen = times(vision, linear).map(|level| level.clamp(0.0, 1.0));
        let [x, y, z] = times(TO_XYZ, seen).map(|share| match share {
            0.008856.. => share.cbrt(),
            _ => 7.787 * share + 16.0 / 116.0,
        });
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    #[test]
    fn every_two_piles_and_a_free_cell_differ_for_colour_blind_readers() {
        let colours: Vec<Colour> = Pile::ALL
            .map(Colour::of)
            .into_iter()
            .chain([WHITE])
            .collect();
        for vision in VISIONS {
            for (index, &one) in colours.iter().enumerate() {
                for &other in &colours[..index] {
                    let pairs = cielab(one, vision).into_iter().zip(cielab(other, vision));
                    let distance = pairs.map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
                    assert!(distance >= 20.0, "{one:?} and {other:?}: {distance}");
                }
            }
        }
    }
}
