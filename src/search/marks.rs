//! Which states have been seen, by their numbers.

use super::states::States;

/// Bytes take fewer steps to read, and bits touch less memory. Only one of the two is in use.
pub struct Marks {
    are_bytes: bool,
    bytes: Vec<bool>,
    bits: Vec<u64>,
}

impl Marks {
    #[inline(always)]
    pub fn new(table_size: usize, are_bytes: bool) -> Self {
        let (bytes, words) = if are_bytes { (table_size, 0) } else { (0, table_size / 64 + 1) };
        Self { are_bytes, bytes: vec![false; bytes], bits: vec![0; words] }
    }

    #[inline(always)]
    pub fn has<S: States>(&mut self, number: usize) -> bool {
        match self.are_bytes {
            true => self.bytes[number],
            false => *S::entry(&mut self.bits, number / 64) & 1 << (number % 64) != 0,
        }
    }

    #[inline(always)]
    pub fn flip(&mut self, number: usize) {
        match self.are_bytes {
            true => self.bytes[number] ^= true,
            false => self.bits[number / 64] ^= 1 << (number % 64),
        }
    }
}
