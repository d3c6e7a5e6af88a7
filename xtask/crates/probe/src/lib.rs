//! Makes up what a solution is about to read, from inside it.
//!
//! Built with `--cfg probing`, the library's readers call the `hooks` here before each read. Those
//! follow an [`Order`]: draw values at random, replay earlier ones, or take them from a text. They
//! feed the values to the reader as its input, and write each [`Read`] to a file for the tools.

mod draw;
mod grids;
mod hooks;
mod order;
mod read;
mod rng;
mod wire;

pub use draw::{Plan, Values};
pub use hooks::*;
pub use order::{Order, Supply};
pub use read::{Read, Shape, Spec, Stop, Value, END_OF_INPUT};
pub use wire::{decode_reads, ORDER_FILE, READS_FILE};

// END OF THE PROBE: what follows is only for the tools.

/// This crate as one file, to compile beside a solution.
pub fn source() -> String {
    let (root, _) = include_str!("lib.rs").split_once("// END OF THE PROBE").expect("it is above");
    let modules = [
        ("draw", include_str!("draw.rs")),
        ("grids", include_str!("grids.rs")),
        ("hooks", include_str!("hooks.rs")),
        ("order", include_str!("order.rs")),
        ("read", include_str!("read.rs")),
        ("rng", include_str!("rng.rs")),
        ("wire", include_str!("wire.rs")),
    ];
    modules.iter().fold(root.into(), |text, (name, code)| {
        text.replace(&format!("mod {name};"), &format!("mod {name} {{\n{code}}}"))
    })
}
