//! 1697 has the input of 12851, and so its picture.

#[path = "p12851.rs"]
mod p12851;

fn main() {
    p12851::main();
}
