use std::io::{BufReader, Cursor};

use boj::io::{list, number, Input};

use crate::seeds;

#[test]
fn tokens_do_not_depend_on_how_the_stream_is_cut() {
    for mut rng in seeds() {
        let values: Vec<i32> = (0..rng.usize(..20)).map(|_| rng.i32(..)).collect();
        let mut text = "\u{feff}".to_owned();
        for value in &values {
            text +=
                &format!("{value}{}", rng.choice([" ", "\r\n", "\u{a0}", "\t\u{3000}\n"]).unwrap());
        }
        let input = &mut Input::new(BufReader::with_capacity(rng.usize(1..9), Cursor::new(text)));
        proconio::input! { from &mut *input, read: with list(values.len(), number("x", i32::MIN..=i32::MAX)) }
        assert_eq!(read, values);
        assert!(input.at_end());
    }
}

#[test]
fn lines_mix_with_tokens() {
    for capacity in 1..20 {
        let text = "2 \r\n 안녕 you\r\n\r\n3 rest\nlast";
        let input = &mut Input::new(BufReader::with_capacity(capacity, text.as_bytes()));
        proconio::input! { from &mut *input, first: u8 }
        assert_eq!([input.line().unwrap(), input.line().unwrap()], [" 안녕 you", ""]);
        proconio::input! { from &mut *input, second: u8 }
        assert_eq!([input.line().unwrap(), input.line().unwrap()], [" rest", "last"]);
        assert_eq!((first, second, input.line()), (2, 3, None));
    }
}

#[test]
fn looking_for_the_end_loses_no_white_space() {
    for capacity in 1..9 {
        let input = &mut Input::new(BufReader::with_capacity(capacity, "  a\n\nb\n".as_bytes()));
        let mut lines = Vec::new();
        while !input.at_end() {
            lines.extend(input.line());
        }
        assert_eq!(lines, ["  a", "", "b"]);
    }
}
