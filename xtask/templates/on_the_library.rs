use boj::io::{self, number};
// These keep `println!` in order with `writeln!(output, ...)`.
#[allow(unused_imports)]
use boj::{print, println};
use proconio::input;

fn main() {
    io::run(|input, output| {
        input! {
            from &mut *input,
            n: with number("N", 1..=100),
        }
        writeln!(output, "{n}");
    });
}
