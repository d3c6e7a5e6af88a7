//! What all kinds of edit share.

use std::ops::Range;

use crate::parts::Part;

/// Beyond this many, items and values are edited only in blocks.
pub const MOST_SINGLES: usize = 128;

/// A change to the parts of an input.
pub type Edit<'a> = Box<dyn Fn(&mut Vec<Part>) + Sync + 'a>;

/// Some items that follow each other, counted from 0.
pub type Block = Range<usize>;

/// Blocks that cover `0..length`: halves, then quarters, and so on, each from the back.
pub fn blocks(length: usize) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut size = length.div_ceil(2);
    while size > 0 && length / size <= MOST_SINGLES {
        for start in (0..length).step_by(size).rev() {
            blocks.push(start..length.min(start + size));
        }
        if size == 1 {
            break;
        }
        size = size.div_ceil(2);
    }
    blocks
}

/// Removes as much of a block as there is.
pub fn remove<T>(items: &mut Vec<T>, block: &Block) {
    items.drain(block.start.min(items.len())..block.end.min(items.len()));
}
