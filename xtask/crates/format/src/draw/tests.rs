//! The sampler, the reader and the shrinker against each other, with no program run.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;

use crate::Size::*;
use crate::parts::text_of;
use crate::*;

/// What the real problems in `xtask/tests/problems` do not have. `/` is a line break.
const MORE: [&str; 36] = [
    "N/A[N]/1 ≤ N ≤ 5000/1 ≤ A ≤ N/distinct(A)/first(A) = 1",
    "N/A[N]/1 ≤ N ≤ 500/-300 ≤ A ≤ 300/distinct(A)/sorted(A)",
    "N/A[N]/0 ≤ N ≤ 500/0 ≤ A ≤ 9/sorted(A)",
    "N M/repeat M: u v/1 ≤ N ≤ 300/0 ≤ M ≤ 100,000/1 ≤ u < v ≤ N/simple(u, v)",
    "N M/repeat M: u v w/2 ≤ N ≤ 2000/1 ≤ M ≤ 5000/0 ≤ u, v < N/1 ≤ w ≤ 10^9/simple(u, v)/connected(u, v)/acyclic(u, v)/distinct(w)",
    "N M/repeat M: u v/2 ≤ N ≤ 40/1 ≤ M ≤ 9000/1 ≤ u, v ≤ N, u ≠ v/distinct(u, v)",
    "T/repeat T:/    N/    repeat N - 1: u v/    tree(u, v)/1 ≤ T ≤ 1000/1 ≤ N ≤ 2×10^4/sum(N) ≤ 3×10^4/1 ≤ u, v ≤ N",
    "T/repeat T:/    N M/    repeat N: row/1 ≤ T, N, M ≤ 300/sum(N * M) ≤ 10^5/row is [ab]{M}",
    "T/repeat T: S/S is [ab]+/1 ≤ T ≤ 100/1 ≤ |S| ≤ 1000/sum(|S|) ≤ 2000",
    "N M/repeat N: A[M]/1 ≤ N, M ≤ 10^4/N * M ≤ 10^4/0 ≤ A ≤ 10^18",
    "N/repeat N: W[N]/2 ≤ N ≤ 20/N % 2 = 0/1 ≤ W ≤ 100/diagonal(W, 0)/symmetric(W)",
    "N M/repeat N: map/3 ≤ N, M ≤ 10/map is [.#RBO]{M}/rim(map, \"#\")/count(map, \"R\") = 1/count(map, \"B\") = 1/count(map, \"O\") = 1",
    "N/repeat N as i: A[i]/1 ≤ N ≤ 50/0 ≤ A ≤ 99",
    "N/repeat N - 1 as i: P/2 ≤ N ≤ 500/1 ≤ P ≤ i",
    "N/P[N - 1 as i]/2 ≤ N ≤ 500/1 ≤ P ≤ i",
    "N/(x y)[N]/1 ≤ N ≤ 100/-1.00 ≤ x ≤ 1/0.0 ≤ y ≤ N",
    "N M Q/repeat Q: x1 y1 x2 y2/1 ≤ N, Q ≤ 99/2 ≤ N * M, 1 ≤ M ≤ 99/1 ≤ x1, x2 ≤ N/1 ≤ y1, y2 ≤ M/x1 ≠ x2 or y1 ≠ y2",
    "N/repeat N: op S/1 ≤ N ≤ 400/op is add|remove/S is [A-Z][a-z]{0,4}(-[0-9]{2})?/distinct(S)",
    "N/repeat N: S/1 ≤ N ≤ 30/S is [abc]{1,4}/sorted(S)/distinct(S)",
    "repeat until \".\": line/line is [a-z ()]{0,30}\\.",
    "repeat until \"0\", at most 20: n A[n]/0 ≤ n ≤ 12/1 ≤ A ≤ 49",
    "N/A[N]/B[N]/K/1 ≤ N ≤ 50/1 ≤ A_i ≤ B_i ≤ 100/B ≤ K ≤ 100",
    "N/A[N]/N/B[N]/1 ≤ N ≤ 50/1 ≤ A, B ≤ N",
    "A[9]/1 ≤ A ≤ 99/sum(A) = 100",
    "repeat 3: tile[3]/0 ≤ tile ≤ 8/distinct(tile)",
    "N M/repeat N: city[N]/2 ≤ N ≤ 50/1 ≤ M ≤ 13/0 ≤ city ≤ 2/1 ≤ count(city, 1) ≤ 2N/M ≤ count(city, 2) ≤ 13",
    "N/S/1 ≤ N ≤ 99/S is [01]{N}/count(S, \"1\") ≥ 1/count(S, \"0\") ≤ 5/last(S) = \"1\"",
    "a b c/-10^30 ≤ a < b < c ≤ 10^30/a + b + c ≠ 0",
    "N/repeat N: A[until -1]/1 ≤ N ≤ 30/-5 ≤ A ≤ N",
    "N/repeat N as i: k (v w)[until -1, at most 7]/1 ≤ N ≤ 30/k = i/1 ≤ v ≤ N/1 ≤ w ≤ 99",
    "N M/repeat N: name/repeat M: q/1 ≤ N, M ≤ 200/name is [a-z]{1,8}/distinct(name)/q in name",
    "N/repeat N: \"add\" x | \"drop\" y/1 ≤ N ≤ 200/0 ≤ x ≤ 9/y in x",
    "S/S is [a-zA-Z0-9]{1,99}/distinct_letters(S)",
    "N M/repeat M: u v/2 ≤ N ≤ 99/1 ≤ M ≤ 500/1 ≤ u, v ≤ N/strongly_connected(u, v)",
    "N M/repeat M: u v/3 ≤ N ≤ 20/1 ≤ M ≤ 500/1 ≤ u, v ≤ N/strongly_connected(u, v)/simple(u, v)",
    "M K/repeat M + K: put b | ask l/1 ≤ M, K ≤ 3000/put = 1/ask = 2/1 ≤ b, l ≤ 9/count(put, 1) = M",
];

const PROBLEMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/problems");

fn format(text: &str) -> Format {
    let parsed = Format::parse(&text.replace('/', "\n"));
    parsed.unwrap_or_else(|error| panic!("{text}: {error}")).unwrap()
}

fn real(number: &str) -> String {
    let code = std::fs::read_to_string(format!("{PROBLEMS}/{number}.cpp")).unwrap();
    code.lines().filter_map(|line| line.strip_prefix("// format: ")).join("/")
}

/// The real ones are scaled down, to keep the tests quick.
fn for_all(check: fn(&str, Format)) {
    let names = std::fs::read_dir(PROBLEMS).unwrap().map(|file| file.unwrap().file_name());
    let real = names.filter_map(|name| Some(real(name.to_str()?.strip_suffix(".cpp")?)));
    let less = [
        ("1,000,000", "900"),
        ("1000000", "900"),
        ("100,000", "700"),
        ("300,000", "2000"),
        ("≤ 1,000/-1", "≤ 99/-1"),
        ("1024", "99"),
        ("N ≤ 500", "N ≤ 99"),
    ];
    let scaled = |text| less.iter().fold(text, |text: String, (old, new)| text.replace(old, new));
    let fails = |text: &String| std::panic::catch_unwind(|| check(text, format(text))).is_err();
    let failed = real.map(scaled).chain(MORE.map(Into::into)).filter(fails).collect_vec();
    assert!(failed.is_empty(), "{failed:#?}");
}

fn inputs(format: &Format, size: Size, count: usize) -> impl Iterator<Item = String> {
    (0..count).map(move |turn| {
        let round = Round { size, turn, seed: turn as u64 * 5 + size as u64 };
        let mut rule = Position::default();
        let drawn = draw(format, round, |broken| rule = broken);
        drawn.unwrap_or_else(|| panic!("{size} {turn}: {}", format.quote(rule))).text
    })
}

/// The numbers of each line.
type Rows<'a> = &'a [Vec<i64>];

fn rows(text: &str) -> Vec<Vec<i64>> {
    text.lines().map(numbers).collect()
}

/// How many of these edges end at a vertex.
fn degree(edges: Rows, vertex: i64) -> usize {
    edges.iter().filter(|edge| edge.contains(&vertex)).count()
}

fn numbers(line: &str) -> Vec<i64> {
    line.split(' ').map(|number| number.parse().unwrap()).collect()
}

#[test]
fn every_input_is_legal_and_every_bound_is_reached() {
    for_all(|text, format| {
        let mut reach = vec![Interval::EMPTY; format.names.len()];
        for (size, count) in Size::ALL.into_iter().zip([60, 120, 40, 10, 26]) {
            for drawn in inputs(&format, size, count) {
                let reading = format.read(&drawn);
                let reading = reading.unwrap_or_else(|why| panic!("{text}: {why}\n{drawn:.400}"));
                assert_eq!(text_of(&format, &reading.parts), drawn, "{text}");
                reach.iter_mut().zip(reading.reach).for_each(|(all, one)| *all = all.join(one));
            }
        }
        for (name, reached) in format.names.iter().zip(reach) {
            // A sum can keep a value from its bound, and the shortest line can be the last.
            let is_exempt =
                text.contains("sum(A)") || name.text == "line" && text.contains("until");
            if !is_exempt && (name.is_written() || matches!(name.kind, Kind::Rounds)) {
                assert_eq!(reached.meet(name.bounds), name.bounds, "{text}: {}", name.text);
            }
        }
    });
}

#[test]
fn what_chance_rarely_keeps_seldom_costs_a_retry() {
    for_all(|text, format| {
        let mut retries = Vec::new();
        for (size, turn) in Size::ALL.into_iter().cartesian_product(0..10) {
            let round = Round { size, turn, seed: turn as u64 };
            draw(&format, round, |rule| retries.push((size, format.quote(rule))));
        }
        assert!(retries.len() <= 10, "{text}: {retries:?}");
    });
}

#[test]
fn a_largest_input_has_every_count_at_its_bound_and_now_and_then_every_test_case() {
    let first_lines = |text: &str, count| {
        let starts = drawn(text, Largest, 4).into_iter().map(|it| it.lines().take(count).join("/"));
        starts.sorted().dedup().collect_vec()
    };
    assert_eq!(first_lines(&real("1753"), 1), ["20000 300000"]);
    assert_eq!(first_lines(&real("1005"), 2), ["1/1000 100000", "10/1000 100000", "2/1000 100000"]);
    assert_eq!(first_lines(MORE[3], 1), ["300 44850"]);
    assert_eq!(first_lines(MORE[9], 1), ["1 10000", "100 100", "10000 1"]);
    let huge = drawn("N/S/1 ≤ N ≤ 10^18/S is a{N}", Largest, 1)[0].len();
    assert!((SIZE_LIMIT / 2..=SIZE_LIMIT).contains(&huge));
}

fn drawn(text: &str, size: Size, count: usize) -> Vec<String> {
    inputs(&format(text), size, count).collect()
}

/// Whether some input has a shape, as told by its lines.
fn has(inputs: &[String], is_shape: impl Fn(&[&str]) -> bool) -> bool {
    inputs.iter().any(|text| is_shape(&text.lines().collect_vec()))
}

/// The same by its numbers.
fn has_rows(inputs: &[String], is_shape: impl Fn(Rows) -> bool) -> bool {
    inputs.iter().any(|text| is_shape(&rows(text)))
}

#[test]
fn lists_are_sorted_reversed_constant_and_asked_about() {
    let mut all = drawn("N/A[N]/X[N]/1 ≤ N ≤ 500/|A|, |X| ≤ 10^9", Largest, 30);
    assert!(has_rows(&all, |rows| rows[1].iter().all(|&value| value == 1_000_000_000)));
    assert!(has_rows(&all, |rows| rows[1].iter().all(|&value| value == -1_000_000_000)));
    all.retain(|text| rows(text)[1].iter().unique().count() > 100);
    assert!(has_rows(&all, |rows| rows[1].is_sorted()));
    assert!(has_rows(&all, |rows| rows[1].iter().rev().is_sorted()));
    assert!(has_rows(&all, |rows| rows[2].iter().filter(|x| rows[1].contains(x)).count() > 20));
    assert!(has_rows(&all, |rows| rows[2].iter().any(|x| rows[1].contains(&(x + 1)))));
}

#[test]
fn words_are_one_letter_periodic_and_made_of_each_other() {
    let letters = |word: &str| BTreeSet::from_iter(word.chars()).len();
    let repeats = |word: &str| (2..6).any(|period| word.starts_with(&word[period..]));
    let all = drawn("S/T/S, T is [a-z]{1,60}", Medium, 400);
    assert!(has(&all, |words| words[0].len() > 9 && letters(words[0]) == 1));
    assert!(has(&all, |words| words[0].len() > 15 && letters(words[0]) > 1 && repeats(words[0])));
    assert!(has(&all, |both| letters(both[1]) > 4
        && both[0] != both[1]
        && both[0].contains(both[1])));
    assert!(has(&all, |words| letters(words[0]) > 4 && words[0] == words[1]));
}

#[test]
fn trees_are_paths_and_stars_in_order_and_shuffled() {
    let widest = |edges: Rows| (1..=200).map(|vertex| degree(edges, vertex)).max().unwrap();
    let steps =
        |edges: Rows| edges.iter().zip(1..).filter(|&(edge, at)| *edge == [at, at + 1]).count();
    let is_shuffled_path = |edges: Rows| widest(edges) == 2 && steps(edges) < 9;
    let all = drawn("N/repeat N - 1: u v/2 ≤ N ≤ 200/1 ≤ u, v ≤ N/tree(u, v)", Largest, 10);
    assert!(has_rows(&all, |rows| steps(&rows[1..]) == 199));
    assert!(has_rows(&all, |rows| is_shuffled_path(&rows[1..]) && degree(&rows[1..], 1) == 1));
    assert!(has_rows(&all, |rows| widest(&rows[1..]) == 199));

    let mut all =
        drawn("N M/repeat M: u v w/2 ≤ N ≤ 200/1 ≤ M, w ≤ 1000/1 ≤ u, v ≤ N", Largest, 10);
    all.retain(|text| {
        rows(text)[1..].iter().filter(|edge| edge[0].max(edge[1]) < 60).count() > 700
    });
    for sign in [1, -1] {
        let weights = |rows: Rows| rows[1..].iter().map(|edge| edge[2] * sign).collect_vec();
        assert!(has_rows(&all, |rows| weights(rows).is_sorted() && rows[1][2] != rows[1000][2]));
    }
}

#[test]
fn a_deep_tree_with_forks_is_asked_about_far_vertices() {
    let text = "N/repeat N - 1: u v/repeat N: a b/2 ≤ N ≤ 200/1 ≤ u, v, a, b ≤ N/tree(u, v)";
    assert!(has_rows(&drawn(text, Largest, 10), |rows| {
        let mut depths = [0i32; 201];
        rows[1..200]
            .iter()
            .for_each(|edge| depths[edge[1] as usize] = depths[edge[0] as usize] + 1);
        let gap = |pair: &Vec<i64>| depths[pair[0] as usize].abs_diff(depths[pair[1] as usize]);
        let is_deep = (150..190).contains(depths.iter().max().unwrap());
        is_deep && rows[200..].iter().any(|pair| gap(pair) > 128)
    }));
}

#[test]
fn a_long_word_meets_a_short_one_that_fills_it() {
    let all = drawn("S/B/S is [a-z]{1,9999}/B is [a-z]{1,36}", Large, 8);
    assert!(has(&all, |words| words[0] == words[1].repeat(9999)));
}

#[test]
fn a_start_and_a_goal_after_the_edges_are_the_ends_of_a_path() {
    let text = "N/repeat N - 1: u v/s e/2 ≤ N ≤ 500/1 ≤ u, v, s, e ≤ N/tree(u, v)";
    let rows = rows(&drawn(text, Largest, 1)[0]);
    let leaves = (1..=500).filter(|&vertex| degree(&rows[1..500], vertex) == 1);
    assert_eq!(leaves.collect_vec(), rows[500]);
}

#[test]
fn some_graph_has_very_many_shortest_paths() {
    let all = drawn("N M/repeat M: u v/2 ≤ N ≤ 100/1 ≤ M ≤ 300/1 ≤ u, v ≤ N", Largest, 11);
    assert!(has_rows(&all, |rows| {
        // The walks from vertex 1 grow by a step at a time, until some reach vertex 100.
        let mut walks = [0.0; 101];
        walks[1] = 1.0;
        for _ in 0..100 {
            let mut longer = [0.0; 101];
            for edge in &rows[1..] {
                longer[edge[1] as usize] += walks[edge[0] as usize];
            }
            walks = longer;
            if walks[100] > 0.0 {
                break;
            }
        }
        walks[100] > 1e9
    }));
}

#[test]
fn grids_are_open_and_winding_whichever_symbol_is_the_wall() {
    let all = drawn("N/repeat N: row/1 ≤ N ≤ 5/row is [01]{N}", Largest, 6);
    for grid in ["00000/00000/00000/00000/00000", "11111/00001/11111/10000/11111"] {
        let swapped = grid.replace('0', "x").replace('1', "0").replace('x', "1");
        assert!(has(&all, |lines| lines[1..].join("/") == grid));
        assert!(has(&all, |lines| lines[1..].join("/") == swapped));
    }
}

#[test]
fn every_kind_of_line_comes_and_a_small_test_case_follows_a_large_one() {
    let has_all =
        |text: &String| ["push", "pop", "size", "empty", "top"].map(|it| text.contains(it));
    assert!(drawn(&real("10828"), Medium, 9).iter().map(has_all).contains(&[true; 5]));
    let all = drawn("T/repeat T: N A[N]/1 ≤ T, N, A ≤ 999", Largest, 2);
    assert!(has_rows(&all, |rows| rows[0] == [2] && rows[1][0] == 999 && rows[2][0] < 9));
}

#[test]
fn zero_and_what_the_samples_repeat_are_mixed_among_large_values() {
    let mut format = format("N/repeat N: x/1 ≤ N ≤ 99/-2^31 < x < 2^31");
    format.learn_from("4\n-1\n5\n-1\n-1\n");
    let is_large = |text: &String| text.lines().any(|line| line.len() > 7);
    let large = inputs(&format, Medium, 60).filter(is_large).collect_vec();
    for value in ["\n0\n", "\n-1\n"] {
        let count = large.iter().filter(|text| text.contains(value)).count();
        assert!(count * 5 > large.len(), "{value}");
    }
}

#[test]
fn some_grids_are_plainly_uniform_and_some_lack_a_symbol() {
    let lake = "R C/repeat R: map/1 ≤ R, C ≤ 1500/map is [.XL]{C}/count(map, \"L\") = 2";
    let is_square =
        |two: &[&str]| two[0].find("XL").is_some_and(|at| two[1][at..].starts_with("LX"));
    assert!(has(&drawn(lake, Tiny, 240), |lines| lines[1..].windows(2).any(is_square)));
    let fire = "N/repeat N: map/1 ≤ N ≤ 30/map is [.#@*]{N}/count(map, \"@\") = 1";
    let winds = |lines: &[&str]| lines[2].contains(&"#".repeat(20)) && !lines[3].contains('#');
    assert!(has(&drawn(fire, Largest, 12), |lines| !lines.concat().contains('*') && winds(lines)));
}

#[test]
fn a_format_is_narrowed_to_what_known_inputs_keep() {
    let rows = format("N/repeat N: A[2]/1 ≤ N, A ≤ 3").narrowed_to(&["2\n1 2\n2 1\n".into()]);
    assert!(rows.unwrap().check("1\n1 1\n").is_err());
    let words = format(r"S/E/S is [ -\~]{1,9}/E is [ -\~]{1,9}");
    let words = words.narrowed_to(&["a#a\nb#\n".into()]).unwrap();
    let is_legal = ["##\n#b\n", "b\nb\n", "a\nbb\n"].map(|input| words.check(input).is_ok());
    assert_eq!(is_legal, [true, false, false]);
    let wide = format("N/repeat N - 1: u v/2 ≤ N ≤ 99/1 ≤ u, v ≤ N");
    let narrow = wide.narrowed_to(&["4\n2 1\n2 3\n4 3\n".into(), "3\n3 2\n1 2\n".into()]).unwrap();
    assert!(narrow.check("3\n1 2\n1 2\n").is_err() && narrow.check("3\n3 1\n1 2\n").is_ok());
}

#[test]
fn a_names_spelling_changes_nothing() {
    let plain = drawn("N M/repeat M: u v/1 ≤ N, M ≤ 99/1 ≤ u, v ≤ N", Medium, 30);
    let odd = "T 수/repeat 수: kind x1/1 ≤ T, 수 ≤ 99/1 ≤ kind, x1 ≤ T";
    assert_eq!(drawn(odd, Medium, 30), plain);
}

/// The smallest input that `fails`, with `/` for a line break. Every input on the way is legal.
fn shrunk(format: &Format, start: &str, fails: impl Fn(&str) -> bool + Sync) -> String {
    let (mut shrinker, mut smallest) = (Shrinker::new(format, start).unwrap(), start.to_owned());
    while let Some(step) = shrinker.turns().filter_map(|turn| shrinker.step(turn)).find(|step| {
        format.read(&step.text).unwrap_or_else(|refusal| panic!("{refusal}\n{}", step.text));
        shrinker.reject(step);
        fails(&step.text)
    }) {
        smallest = step.text.clone();
        shrinker.accept(step);
    }
    smallest.trim_end().replace('\n', "/")
}

#[test]
fn every_shrinking_step_is_legal_and_it_ends_small() {
    for_all(|text, format| {
        let offers = AtomicUsize::new(0);
        for drawn in inputs(&format, Medium, 3) {
            // Refusing some steps makes it try the other edits too.
            shrunk(&format, &drawn, |_| offers.fetch_add(1, Ordering::Relaxed).is_multiple_of(3));
            let least = shrunk(&format, &drawn, |_| true);
            assert!(least.split([' ', '/']).count() <= 24, "{text}: {least}");
        }
    });
}

#[test]
fn shrinking_drops_vertices_rows_columns_and_test_cases() {
    let smallest = |text: &str, fails: fn(&str) -> bool| {
        let failing = drawn(text, Medium, 60).into_iter().filter(|input| fails(input));
        shrunk(&format(text), &failing.max_by_key(String::len).unwrap(), fails)
    };
    let has_a_fork = |text: &str| (1..50).any(|vertex| degree(&rows(text)[1..], vertex) >= 3);
    assert!(smallest(&real("11725"), has_a_fork).starts_with("4/"));
    let grid = "N M/repeat N: row/1 ≤ N, M ≤ 50/row is [.#]{M}";
    assert_eq!(smallest(grid, |text| text.contains("#.#")), "1 3/#.#");
    assert_eq!(smallest(&real("4963"), |text| text.contains("1 0 1")), "3 1/1 0 1/0 0");
    assert_eq!(smallest(MORE[0], |text| !rows(text)[1].is_sorted()), "3/1 3 2");
}
