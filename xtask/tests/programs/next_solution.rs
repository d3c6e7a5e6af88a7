//! 풀이: every way of naming something in `library.rs`. In a comment, boj::text stays as it is.

#[macro_use]
extern crate proconio;

use proconio::marker::{Bytes, Chars, Isize1, Usize1};
use {
    boj::nested::{self, deep::multiply as times},
    boj::{prelude::*, text},
    itertools as tools,
};

mod inner {
    pub fn describe() -> String {
        use boj::shapes::Measure as _;
        let unit = match ::boj::shapes::Metre {
            ::boj::shapes::Metre if 2i16.size() == 4 => "Metre",
            _ => "",
        };
        format!("{unit} 4")
    }
}

fn main() {
    input! { index: Usize1, offset: Isize1, letters: Chars, bytes: Bytes, pairs: [(u8, i32); 1] }
    let point = (2 * Point(1, 2) + Point(index as i32, offset as i32)).flipped();
    point.tag();
    let mut line = String::new();
    write!(line, "{} {}", text!(point, joined), area!(3) + times(2, 5)).unwrap();
    println!("{line} {} {}", pairs[0].0.doubled(), inner::describe());
    println!("{}", tools::sorted(BTreeSet::from_iter(letters)).join(""));
    println!("{} {}", bytes.len(), nested::deep::is_north(&South));
    println!("boj::{}|{}", text::greet(), boj::text::RAW);
}

#[cfg(test)]
mod tests {
    #[test]
    fn stays_but_keeps_nothing() {
        assert!(!boj::nested::deep::unreached_function().is_empty());
    }
}
