//! The source of chance.

/// A small generator with a fixed algorithm, so that a seed keeps its games.
pub type Dice = rand::rngs::Xoshiro256PlusPlus;
