//! Misbehaves as its first argument says, and then prints 4 if it gets that far.

use std::hint::black_box;
use std::io::{stderr, stdout, Write};
use std::process::Command;
use std::time::Duration;

fn recurse(depth: u64) -> u64 {
    let frame = black_box([depth; 32]);
    if depth == 0 {
        return 0;
    }
    recurse(depth - 1) + black_box(frame)[0]
}

#[allow(clippy::zombie_processes)]
fn main() {
    let args: Vec<String> = std::env::args().collect();
    let again = |deed| {
        let mut command = Command::new(&args[0]);
        command.arg(deed).args(&args[2..]);
        command
    };
    match args[1].as_str() {
        "loop" => loop {
            black_box(());
        },
        "loop-once" if std::fs::File::create_new(&args[2]).is_ok() => loop {
            black_box(());
        },
        // It gets a tenth of a core, as on a busy machine.
        "crawl" => {
            for _ in 0..30 {
                let started = std::time::Instant::now();
                while started.elapsed() < Duration::from_millis(10) {}
                std::thread::sleep(Duration::from_millis(90));
            }
        }
        "sleep" => std::thread::sleep(Duration::from_secs(100)),
        "flood-stdout" => while stdout().write_all(&[b'4'; 1 << 16]).is_ok() {},
        "flood-stderr" => while stderr().write_all(&[b'4'; 1 << 16]).is_ok() {},
        "flood-memory" => {
            for _ in 0..4096 {
                black_box(vec![1u8; 1 << 20]).leak();
            }
        }
        "flood-memory-in-child" => drop(again("flood-memory").status()),
        "use-memory" => drop(black_box(vec![1u8; args[2].parse::<usize>().unwrap() << 20])),
        "reserve-memory" => drop(black_box(Vec::<u8>::with_capacity(1 << 30))),
        "recurse" => drop(black_box(recurse(30_000))),
        "abort" => std::process::abort(),
        "panic" => panic!("on purpose"),
        "not-utf-8" => stdout().write_all(b"\xff\x1b[2J").unwrap(),
        #[cfg(unix)]
        "leave-children" | "wait-for-children" => {
            use std::os::unix::process::CommandExt;
            let mut child = again("sleep").spawn().unwrap();
            let stray = again("sleep").process_group(0).spawn().unwrap();
            let ids = format!("{} {} {}\n", std::process::id(), child.id(), stray.id());
            std::fs::write(&args[2], ids).unwrap();
            if args[1] == "wait-for-children" {
                child.wait().unwrap();
            }
        }
        _ => {}
    }
    println!("4");
}
