//! How the crates tell the user things while they work. Only a command writes to the terminal.

/// Someone who is told of notes on the set-up, and of what we are waiting for.
pub trait Listener: Send + Sync {
    /// Takes a line such as `note: ...`. The same line may come more than once.
    fn note(&self, text: &str);
    fn wait_began(&self, what: &str);
    fn wait_ended(&self, what: &str);
}

impl dyn Listener {
    /// Does `work`, which may take long enough for the user to wonder.
    pub fn waiting_for<T>(&self, what: &str, work: impl FnOnce() -> T) -> T {
        self.wait_began(what);
        let result = work();
        self.wait_ended(what);
        result
    }
}

/// A listener that shows nothing.
pub struct Silent;

impl Listener for Silent {
    fn note(&self, _: &str) {}
    fn wait_began(&self, _: &str) {}
    fn wait_ended(&self, _: &str) {}
}
