//! The styles of lattice board.

use super::{LatticeBoard, chosen_count};
use crate::board::{Choices, Shape};
use crate::rules::Style;
use crate::rules::Variants::Family;
use crate::rules::plain::patterns;
use crate::rules::plain::styles::wall_styles;

pub(super) const STYLES: &[Style<LatticeBoard>] = wall_styles![
    LatticeBoard,
    Style::new("count-at-a-limit", 2, Family(3 * LIMITS.len()), count_at_a_limit)
];

/// Where integer types and doubles stop being exact, and the moduli that people mix up.
const LIMITS: [u128; 10] = [
    1 << 31,
    1 << 32,
    1_000_000_007,
    998_244_353,
    1 << 53,
    1 << 63,
    1 << 64,
    1 << 15,
    1 << 16,
    1 << 8,
];

/// Exactly one of those, or one more or less, as far as the shape has room.
fn count_at_a_limit(shape: Shape, choices: &mut Choices) -> LatticeBoard {
    let variant = choices.variant(3 * LIMITS.len());
    let mut counts = LIMITS[variant % LIMITS.len()..]
        .iter()
        .map(|limit| limit + [1, 2, 0][variant / LIMITS.len()] - 1);
    let built = counts.find_map(|count| chosen_count::board(shape, count, choices));
    LatticeBoard::new(built.unwrap_or_else(|| patterns::open(shape, choices)))
}
