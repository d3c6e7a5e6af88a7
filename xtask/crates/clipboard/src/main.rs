//! The clipboard's process for `cargo xtask`, which does not have it built in.

fn main() {
    clipboard::serve(&std::env::args().nth(1).unwrap_or_default());
}
