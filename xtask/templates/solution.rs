use boj::io::{self, number};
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
