//! SplitMix64. This crate is compiled with no other.

use crate::read::Value;

#[derive(Clone)]
pub struct Rng(pub u64);

impl Rng {
    /// A stream that depends on both arguments alone.
    pub fn for_name(seed: u64, name: &str) -> Self {
        name.bytes().fold(Self(seed), |mut rng, byte| Self(rng.next() ^ u64::from(byte)))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.next() % end as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn between(&mut self, least: Value, most: Value) -> Value {
        let bits = u128::from(self.next()) << 64 | u128::from(self.next());
        least.wrapping_add_unsigned(bits % most.abs_diff(least).saturating_add(1))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
