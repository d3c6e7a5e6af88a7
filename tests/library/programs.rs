//! Small solutions for `run.rs` to start. The argument picks one.

use boj::io::{self, list, number, number_grid, promise, word, Input, Output};
use proconio::input;

fn digit(input: &mut Input) -> u8 {
    input! { from &mut *input, digit: with number("D", 0..=9) }
    digit
}

fn solve(name: &str, input: &mut Input, output: &mut Output) {
    match name {
        "echo" => writeln!(output, "{}", digit(input)),
        "no-from" => {
            input! { n: usize }
            writeln!(output, "{n}");
        }
        "from-then-none" => {
            digit(input);
            input! { _n: usize }
        }
        "none-then-from" => {
            input! { _n: usize }
            digit(input);
        }
        "thread" => {
            let n = digit(input);
            std::thread::spawn(move || println!("{n}")).join().unwrap();
        }
        "interactive" => {
            writeln!(output, "?");
            writeln!(output, "! {}", digit(input));
        }
        "exit" => {
            writeln!(output, "early");
            std::process::exit(0);
        }
        "flush-then-print" => {
            writeln!(output, "1");
            output.flush();
            println!("2");
        }
        "print-in-order" => {
            use boj::{print, println};
            writeln!(output, "1");
            println!("2");
            print!("3");
            writeln!(output, "4");
            std::thread::spawn(|| println!("5")).join().unwrap();
        }
        "refuse-late" => {
            let first = digit(input);
            writeln!(output, "{first}");
            digit(input);
        }
        "grids" => {
            input! { from &mut *input, floors: with list(2, number_grid(1, 2, 0..=9, 0)) }
            writeln!(output, "{:?} {:?}", floors[0].row(0), floors[1].row(0));
        }
        "word" => {
            input! { from &mut *input, text: with word("S", "abc", 2..=3) }
            promise("it is never checked", || unreachable!());
            writeln!(output, "{text}");
        }
        _ => panic!("no program {name}"),
    }
}

fn main() {
    let name = std::env::args().nth(1).expect("name a program");
    io::run(|input, output| solve(&name, input, output));
}
