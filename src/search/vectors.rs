//! Growing and trimming a vector without lending it to a function that is not inlined. One such
//! loan would force a whole search out of the processor's registers and into memory.

#[inline(always)]
pub fn push<T>(values: &mut Vec<T>, value: T) {
    if values.len() == values.capacity() {
        *values = with_room(std::mem::take(values));
        // This lets the compiler drop the growing that `Vec::push` would do.
        assert!(values.len() != values.capacity());
    }
    values.push(value);
}

#[cold]
#[inline(never)]
fn with_room<T>(mut values: Vec<T>) -> Vec<T> {
    values.reserve(512);
    values
}

#[cold]
#[inline(never)]
pub fn without_first<T>(mut values: Vec<T>, count: usize) -> Vec<T> {
    values.drain(..count);
    values
}
