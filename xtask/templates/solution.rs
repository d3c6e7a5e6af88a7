//! NUMBER: <https://www.acmicpc.net/problem/NUMBER>

use boj::io::{self, list, number, Input};
use proconio::input;

// For grids, lines and the end of the input, see docs/adding-a-problem.md.
fn read(input: &mut Input) -> Vec<i64> {
    input! {
        from &mut *input,
        count: with number("N", 1..=100_000),
        values: with list(count, number("a value", -1000..=1000)),
    }
    values
}

fn solve(values: &[i64]) -> i64 {
    values.iter().sum()
}

fn main() {
    io::run(|input, output| {
        let answer = solve(&read(input));
        writeln!(output, "{answer}");
    });
}
