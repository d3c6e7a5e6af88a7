//! A queue as a contestant keeps one: a vector, and the place of its front.
//!
//! A `VecDeque` would do, but a search on it takes up to a fifth longer. It lends itself to the
//! function that grows it, and that forces the whole search out of the processor's registers.

pub struct Queue<T> {
    items: Vec<T>,
    front: usize,
}

impl<T: Clone> Queue<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), front: 0 }
    }

    pub fn waiting(&self) -> &[T] {
        &self.items[self.front..]
    }

    #[inline(always)]
    pub fn push_back(&mut self, item: T) {
        if self.items.len() == self.items.capacity() {
            self.items = with_room(std::mem::take(&mut self.items), self.front);
            self.front = 0;
            // This lets the compiler drop the growing that `Vec::push` would do.
            assert!(self.items.len() != self.items.capacity());
        }
        self.items.push(item);
    }

    #[inline(always)]
    pub fn pop_front(&mut self) -> Option<T> {
        let item = self.items.get(self.front)?.clone();
        self.front += 1;
        Some(item)
    }
}

/// It takes the vector, and does not borrow it.
#[cold]
fn with_room<T>(mut items: Vec<T>, finished: usize) -> Vec<T> {
    items.drain(..finished);
    items.reserve(items.len() / 2 + 256);
    items
}
