//! Wrong programs for the five, each a plain example with a few replacements, and the verdicts that
//! they must get. `cargo bench --bench mistakes` tries them all.

/// A name, a verdict, and pairs of old and new text.
pub type Mistake = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const MUTABLE_MAZE: (&str, &str) = ("let maze:", "let mut maze:");

#[rustfmt::skip]
const KEY_MAZE: &[Mistake] = &[
    ("no-visited-check", "MLE", &[("!seen[r][c][held]", "true")]),
    ("marking-on-pop", "MLE", &[("seen[r][c][held] = true;", ""), ("for (down,", "seen[row][column][keys] = true; for (down,")]),
    ("map-in-each-entry", "MLE", &[("0i32)", "0i32, vec![1u8; 50 * 50 * 64])"), ("keys, moves)", "keys, moves, map)"), ("moves + 1", "moves + 1, map.clone()")]),
    ("erased-door", "WA", &[MUTABLE_MAZE, ("if tile.is_ascii_lowercase", "if tile.is_ascii_uppercase() { maze[r][c] = b'.' } if tile.is_ascii_lowercase")]),
    ("erased-key", "WA", &[MUTABLE_MAZE, ("held |=", "maze[r][c] = b'.'; held |=")]),
    ("visited-per-cell", "WA", &[("[c][held]", "[c][0]")]),
    ("visited-per-last-key", "WA", &[("0i32)", "0i32, 0)"), ("keys, moves)", "keys, moves, last)"), ("moves + 1", "moves + 1, last"),
        ("if !seen", "let last = if held == keys { last } else { (held ^ keys).ilog2() as usize + 1 }; if !seen"), ("[c][held]", "[c][last]")]),
    ("visited-per-key-count", "WA", &[("[c][held]", "[c][held.count_ones() as usize]")]),
    ("key-bit-off-by-one", "WA", &[("1 << (tile - b'a')", "2 << (tile - b'a')"), ("false; 64", "false; 128")]),
    ("queue-sized-for-cells", "RE", &[("while let", "let mut used = 0; while let"), ("queue.push_back", "used += 1; assert!(used <= 2500); queue.push_back")]),
    ("queue-of-150000", "RE", &[("while let", "let mut used = 0; while let"), ("queue.push_back", "used += 1; assert!(used <= 150_000); queue.push_back")]),
    ("five-keys", "RE", &[("false; 64", "false; 32")]),
    ("one-row-short", "RE", &[("; 50]; 50]", "; 50]; 49]")]),
    ("adding-a-key-twice", "WA", &[("held |= 1 << (tile - b'a')", "held = (held + (1 << (tile - b'a'))) % 64")]),
    ("door-uses-up-its-key", "WA", &[("if tile.is_ascii_lowercase", "if tile.is_ascii_uppercase() { held ^= 1 << (tile - b'A') } if tile.is_ascii_lowercase")]),
    ("start-is-no-floor", "WA", &[("== b'#'", "== b'#' || maze[r][c] == b'0'")]),
    ("first-exit-only", "WA", &[("maze[row][column] == b'1'", "maze.iter().flatten().position(|&tile| tile == b'1') == Some(row * width + column)")]),
    ("infinity-of-10000", "WA", &[("!seen[r][c][held]", "!seen[r][c][held] && moves < 10_000")]),
    ("moves-in-a-byte", "WA", &[("0i32", "0u8")]),
];

#[rustfmt::skip]
const HIDE_AND_SEEK: &[Mistake] = &[
    ("greedy-doubling", "WA", &[("if next >= SIZE", "if next >= SIZE || x > 0 && 2 * x <= k && next != 2 * x")]),
    ("swapped-ends", "WA", &[("let (n, k)", "let (k, n)")]),
    ("already-there", "WA", &[("\"{}\", time[k]", "\"{}\", if n == k { 2 } else { time[k] }")]),
    ("no-visited-set", "MLE", &[("queue.push_back(next);\n            }", "} queue.push_back(next);")]),
    ("index-before-bounds-check", "RE", &[("if next >= SIZE", "if time[next] > 1 << 30 || next >= SIZE")]),
    ("array-one-short", "RE", &[("-1i32; SIZE", "-1i32; SIZE - 1")]),
    ("line-one-short", "WA", &[("next >= SIZE", "next >= SIZE - 1")]),
    ("never-passing-the-hider", "WA", &[("if next >= SIZE", "if next > n.max(k)")]),
    ("never-at-zero", "WA", &[("if next >= SIZE", "if next == 0 || next >= SIZE")]),
    ("queue-of-23000", "RE", &[("queue.push_back", "assert!(queue.len() < 23_000); queue.push_back")]),
    ("time-in-16-bits", "WA", &[("-1i32", "-1i16")]),
    ("infinity-of-100000", "WA", &[("time[next] == -1", "time[next] == -1 && time[x] + 1 < 100_000")]),
];

#[rustfmt::skip]
const COUNTING: &[Mistake] = &[
    ("marking-on-push", "WA", &[("if time[next] == time[x] + 1", "if ways[next] == 0 || next == k && time[next] == time[x] + 1")]),
    ("two-moves-one-target", "WA", &[("2 * x]", "if x == 1 { SIZE } else { 2 * x }]")]),
    ("capped-visits", "WA", &[("ways[next] += ways[x];", "ways[next] += ways[x]; if next != k { ways[next] = ways[next].min(3) }")]),
    ("at-most-64-ways", "WA", &[("\"{}\", ways[k]", "\"{}\", ways[k].min(64)")]),
    ("no-way-to-stay", "WA", &[("\"{}\", ways[k]", "\"{}\", if n == k { 0 } else { ways[k] }")]),
];

#[rustfmt::skip]
const MAZE: &[Mistake] = &[
    ("marking-on-pop", "MLE", &[("best[r][c] = cells + 1;", ""), ("for (down,", "best[row][column] = cells; for (down,")]),
    ("pushing-at-equal-distance", "MLE", &[("best[r][c] == UNSEEN", "cells + 1 <= best[r][c]")]),
    ("depth-first", "WA", &[("pop_front", "pop_back")]),
    ("backtracking", "TLE", &[("pop_front", "pop_back"), ("while let", "let mut path = Vec::new(); while let"),
        ("for (down,", "path.truncate(cells as usize - 1); path.push((row, column)); for (down,"),
        ("best[r][c] == UNSEEN", "!path.contains(&(r, c))"), ("= cells + 1;", "= best[r][c].min(cells + 1);")]),
    ("never-up", "WA", &[(" (-1, 0),", "")]),
    ("never-left", "WA", &[(", (0, -1)", "")]),
    ("infinity-of-6500", "WA", &[("u32::MAX", "6500"), ("best[r][c] == UNSEEN", "cells + 1 < best[r][c]")]),
    ("cells-in-a-byte", "WA", &[("\"{}\", best[height - 1][width - 1]", "\"{}\", best[height - 1][width - 1] as u8")]),
    ("ring-queue-of-128", "WA", &[("queue.push_back", "if queue.len() == 128 { queue.clear() } queue.push_back")]),
    ("ring-queue-of-512", "WA", &[("queue.push_back", "if queue.len() == 512 { queue.clear() } queue.push_back")]),
    ("one-column-short", "RE", &[("UNSEEN; 100", "UNSEEN; 99")]),
];

const CHOOSE: &str = "choose(n, &houses, &shops, &mut Vec::new(), m)";

#[rustfmt::skip]
const CHICKEN: &[Mistake] = &[
    ("greedy-choosing", "WA", &[(CHOOSE, "{ let mut kept = Vec::new(); for _ in 0..m {
        kept.push(*shops.iter().min_by_key(|&&shop| total(n, &houses, &[&kept[..], &[shop]].concat())).unwrap()) } total(n, &houses, &kept) }")]),
    ("greedy-closing", "WA", &[(CHOOSE, "{ while shops.len() > m {
        shops.remove((0..shops.len()).min_by_key(|&i| total(n, &houses, &[&shops[..i], &shops[i + 1..]].concat())).unwrap()); } total(n, &houses, &shops) }")]),
    ("one-set-in-many-orders", "TLE", &[("&shops[index + 1..]", "&[&shops[..index], &shops[index + 1..]].concat()")]),
    ("bfs-per-house", "TLE", &[("distance[row][column].unwrap()", "{ let mut seen = vec![vec![false; 50]; 50];
        let mut queue = std::collections::VecDeque::from([(row, column)]);
        loop { let (r, c) = queue.pop_front().unwrap(); if kept.contains(&(r, c)) { return r.abs_diff(row) + c.abs_diff(column); }
            for (r, c) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
                if r < 50 && c < 50 && !std::mem::replace(&mut seen[r][c], true) { queue.push_back((r, c)) } } } }")]),
    ("room-for-n-houses", "RE", &[("println!", "assert!(houses.len() <= n); println!")]),
    ("room-for-12-shops", "WA", &[("println!", "shops.truncate(12); println!")]),
    ("distance-infinity-of-97", "WA", &[("[column].unwrap()", "[column].unwrap().min(97)")]),
    ("total-infinity-of-8900", "WA", &[("best = usize::MAX", "best = 8900")]),
];

pub const PLANTED: [(&str, &[Mistake]); 5] = [
    ("p1194", KEY_MAZE),
    ("p1697", HIDE_AND_SEEK),
    ("p12851", COUNTING),
    ("p2178", MAZE),
    ("p15686", CHICKEN),
];
