//! The sampler, the reader and the shrinker against each other, with no program run.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::{Kind, text_of};
use crate::{Shrinker, Size};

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

fn format(text: &str) -> Format {
    Format::parse(&text.replace('/', "\n"))
        .unwrap_or_else(|error| panic!("{text}: {error}"))
        .unwrap()
}

fn real(number: &str) -> String {
    let file =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/problems/{number}.cpp"));
    let code = std::fs::read_to_string(file).unwrap();
    code.lines().filter_map(|line| line.strip_prefix("// format: ")).collect::<Vec<_>>().join("/")
}

/// The real ones are scaled down, to keep the tests quick.
fn for_all(check: fn(&str, Format)) {
    let files =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/problems"))
            .unwrap();
    let numbers: BTreeSet<_> = files
        .map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned())
        .collect();
    let less = [
        ("1,000,000", "900"),
        ("1000000", "900"),
        ("100,000", "700"),
        ("300,000", "2000"),
        ("≤ 1,000/-1", "≤ 99/-1"),
        ("1024", "99"),
        ("N ≤ 500", "N ≤ 99"),
    ];
    let scaled =
        |number: String| less.iter().fold(real(&number), |text, (old, new)| text.replace(old, new));
    let texts = numbers.into_iter().map(scaled).chain(MORE.map(Into::into));
    let failed: Vec<_> = texts
        .filter(|text| std::panic::catch_unwind(|| check(text, format(text))).is_err())
        .collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

fn inputs(format: &Format, size: Size, count: usize) -> impl Iterator<Item = Input> {
    (0..count).map(move |turn| {
        let mut rule = Position::default();
        draw(format, Round { size, turn, seed: turn as u64 * 5 + size as u64 }, |broken| {
            rule = broken
        })
        .unwrap_or_else(|| panic!("{size} {turn}: {}", format.quote(rule)))
    })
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
                let reading = format
                    .read(&drawn.text)
                    .unwrap_or_else(|refusal| panic!("{text}: {refusal}\n{:.400}", drawn.text));
                assert_eq!(text_of(&format, &reading.parts), drawn.text, "{text}");
                reach.iter_mut().zip(reading.reach).for_each(|(all, one)| *all = all.join(one));
            }
        }
        for (name, reached) in format.names.iter().zip(reach) {
            // A sum can keep a value from its bound, and the shortest line can be the last.
            let is_reachable = matches!(name.kind, Kind::Number | Kind::Word(_) | Kind::Rounds)
                && !text.contains("sum(A)")
                && !(name.text == "line" && text.contains("until"));
            assert!(
                !is_reachable || reached.meet(name.bounds) == name.bounds,
                "{text}: {} reached {reached:?} of {:?}",
                name.text,
                name.bounds
            );
        }
    });
}

#[test]
fn what_chance_rarely_keeps_seldom_costs_a_retry() {
    for_all(|text, format| {
        let mut retries = Vec::new();
        for (size, turn) in
            Size::ALL.into_iter().flat_map(|size| (0..10).map(move |turn| (size, turn)))
        {
            draw(&format, Round { size, turn, seed: turn as u64 }, |rule| {
                retries.push((size, format.quote(rule)))
            });
        }
        assert!(retries.len() <= 10, "{text}: {retries:?}");
    });
}

#[test]
fn a_largest_input_has_every_count_at_its_bound_and_now_and_then_every_test_case() {
    let first_lines = |text: &str, lines| {
        BTreeSet::from_iter(
            inputs(&format(text), Size::Largest, 4)
                .map(|drawn| drawn.text.lines().take(lines).collect::<Vec<_>>().join("/")),
        )
    };
    assert_eq!(first_lines(&real("1753"), 1), ["20000 300000".into()].into());
    assert_eq!(
        first_lines(&real("1005"), 2),
        ["1/1000 100000".into(), "2/1000 100000".into(), "10/1000 100000".into()].into()
    );
    assert_eq!(first_lines(MORE[3], 1), ["300 44850".into()].into());
    assert_eq!(
        first_lines(MORE[9], 1),
        ["100 100".into(), "10000 1".into(), "1 10000".into()].into()
    );
    let huge =
        inputs(&format("N/S/1 ≤ N ≤ 10^18/S is a{N}"), Size::Largest, 1).next().unwrap().text.len();
    assert!((SIZE_LIMIT / 2..=SIZE_LIMIT).contains(&huge));
}

type IsShape<'a> = &'a dyn Fn(&[&str]) -> bool;

/// Some input of that size passes each test.
#[track_caller]
fn assert_shapes(text: &str, size: Size, count: usize, shapes: &[IsShape]) {
    let texts: Vec<_> = inputs(&format(text), size, count).map(|drawn| drawn.text).collect();
    for (index, is_shape) in shapes.iter().enumerate() {
        assert!(
            texts.iter().any(|text| is_shape(&Vec::from_iter(text.lines()))),
            "no shape {index} for {text}"
        );
    }
}

#[test]
fn lists_are_sorted_reversed_constant_and_asked_about() {
    let list = |lines: &[&str]| numbers(lines[1]);
    let varies = |list: &[i64]| BTreeSet::from_iter(list).len() > 100;
    assert_shapes(
        "N/A[N]/X[N]/1 ≤ N ≤ 500/|A|, |X| ≤ 10^9",
        Size::Largest,
        30,
        &[
            &|lines| varies(&list(lines)) && list(lines).is_sorted(),
            &|lines| varies(&list(lines)) && list(lines).iter().rev().is_sorted(),
            &|lines| list(lines).iter().all(|&value| value == 1_000_000_000),
            &|lines| list(lines).iter().all(|&value| value == -1_000_000_000),
            &|lines| {
                varies(&list(lines))
                    && numbers(lines[2]).iter().filter(|x| list(lines).contains(x)).count() > 20
            },
            &|lines| {
                varies(&list(lines))
                    && numbers(lines[2]).iter().any(|x| list(lines).contains(&(x + 1)))
            },
        ],
    );
}

#[test]
fn words_are_one_letter_periodic_and_made_of_each_other() {
    let letters = |word: &str| BTreeSet::from_iter(word.chars()).len();
    assert_shapes(
        "S/T/S, T is [a-z]{1,60}",
        Size::Medium,
        400,
        &[
            &|words| words[0].len() > 9 && letters(words[0]) == 1,
            &|words| {
                words[0].len() > 15
                    && letters(words[0]) > 1
                    && (2..6).any(|period| words[0].starts_with(&words[0][period..]))
            },
            &|words| letters(words[1]) > 4 && words[0] != words[1] && words[0].contains(words[1]),
            &|words| letters(words[0]) > 4 && words[0] == words[1],
        ],
    );
}

#[test]
fn trees_are_paths_and_stars_in_order_and_shuffled() {
    let edges = |lines: &[&str]| Vec::from_iter(lines[1..].iter().map(|line| numbers(line)));
    let most_edges_at_one = |lines: &[&str]| {
        (1..=200)
            .map(|v| edges(lines).iter().filter(|edge| edge.contains(&v)).count())
            .max()
            .unwrap()
    };
    let steps = |lines: &[&str]| {
        edges(lines).iter().zip(1..).filter(|(edge, at)| **edge == [*at, at + 1]).count()
    };
    assert_shapes(
        "N/repeat N - 1: u v/2 ≤ N ≤ 200/1 ≤ u, v ≤ N/tree(u, v)",
        Size::Largest,
        10,
        &[
            &|lines| steps(lines) == 199,
            &|lines| {
                most_edges_at_one(lines) == 2
                    && steps(lines) < 9
                    && edges(lines).iter().filter(|edge| edge.contains(&1)).count() == 1
            },
            &|lines| most_edges_at_one(lines) == 199,
        ],
    );
    let is_dense =
        |lines: &[&str]| edges(lines).iter().filter(|edge| edge[0].max(edge[1]) < 60).count() > 700;
    let weights = |lines: &[&str]| Vec::from_iter(edges(lines).iter().map(|edge| edge[2]));
    assert_shapes(
        "N M/repeat M: u v w/2 ≤ N ≤ 200/1 ≤ M, w ≤ 1000/1 ≤ u, v ≤ N",
        Size::Largest,
        10,
        &[
            &|lines| {
                is_dense(lines)
                    && weights(lines).is_sorted()
                    && weights(lines)[0] < weights(lines)[999]
            },
            &|lines| {
                is_dense(lines)
                    && weights(lines).iter().rev().is_sorted()
                    && weights(lines)[0] > weights(lines)[999]
            },
        ],
    );
}

#[test]
fn a_deep_tree_with_forks_is_asked_about_far_vertices() {
    let pairs = |lines: &[&str]| Vec::from_iter(lines.iter().map(|line| numbers(line)));
    let is_shape = |lines: &[&str]| {
        let mut depths = [0i32; 201];
        for edge in pairs(&lines[1..200]) {
            depths[edge[1] as usize] = depths[edge[0] as usize] + 1;
        }
        let gap = |pair: &Vec<i64>| depths[pair[0] as usize].abs_diff(depths[pair[1] as usize]);
        (150..190).contains(depths.iter().max().unwrap())
            && pairs(&lines[200..]).iter().any(|pair| gap(pair) > 128)
    };
    assert_shapes(
        "N/repeat N - 1: u v/repeat N: a b/2 ≤ N ≤ 200/1 ≤ u, v, a, b ≤ N/tree(u, v)",
        Size::Largest,
        10,
        &[&is_shape],
    );
}

#[test]
fn a_long_word_meets_a_short_one_that_fills_it() {
    assert_shapes(
        "S/B/S is [a-z]{1,9999}/B is [a-z]{1,36}",
        Size::Large,
        8,
        &[&|words| words[0] == words[1].repeat(9999)],
    );
}

#[test]
fn a_start_and_a_goal_after_the_edges_are_the_ends_of_a_path() {
    let format = format("N/repeat N - 1: u v/s e/2 ≤ N ≤ 500/1 ≤ u, v, s, e ≤ N/tree(u, v)");
    let text = inputs(&format, Size::Largest, 1).next().unwrap().text;
    let lines = Vec::from_iter(text.lines().map(numbers));
    let degree = |vertex| lines[1..500].iter().filter(|edge| edge.contains(&vertex)).count();
    let leaves = Vec::from_iter((1..=500).filter(|&vertex| degree(vertex) == 1));
    assert_eq!(leaves, lines[500]);
}

#[test]
fn grids_are_open_and_winding_whichever_symbol_is_the_wall() {
    let is = |lines: &[&str], rows: &str| lines[1..] == Vec::from_iter(rows.split('/'));
    assert_shapes(
        "N/repeat N: row/1 ≤ N ≤ 5/row is [01]{N}",
        Size::Largest,
        6,
        &[
            &|lines| is(lines, "00000/00000/00000/00000/00000"),
            &|lines| is(lines, "11111/11111/11111/11111/11111"),
            &|lines| is(lines, "11111/00001/11111/10000/11111"),
            &|lines| is(lines, "00000/11110/00000/01111/00000"),
        ],
    );
}

#[test]
fn every_kind_of_line_comes_and_a_small_test_case_follows_a_large_one() {
    let kinds = ["push", "pop", "size", "empty", "top"];
    assert_shapes(
        &real("10828"),
        Size::Medium,
        9,
        &[&|lines| kinds.iter().all(|kind| lines.iter().any(|line| line.starts_with(kind)))],
    );
    assert_shapes(
        "T/repeat T: N A[N]/1 ≤ T, N, A ≤ 999",
        Size::Largest,
        2,
        &[&|lines| lines[0] == "2" && numbers(lines[1])[0] == 999 && numbers(lines[2])[0] < 9],
    );
}

#[test]
fn zero_and_what_the_samples_repeat_are_mixed_among_large_values() {
    let mut format = format("N/repeat N: x/1 ≤ N ≤ 99/-2^31 < x < 2^31");
    format.learn_from("4\n-1\n5\n-1\n-1\n");
    let texts = Vec::from_iter(inputs(&format, Size::Medium, 60).map(|drawn| drawn.text));
    let large = Vec::from_iter(texts.iter().filter(|text| text.lines().any(|line| line.len() > 7)));
    for value in ["\n0\n", "\n-1\n"] {
        assert!(
            large.iter().filter(|text| text.contains(value)).count() * 5 > large.len(),
            "{value}"
        );
    }
}

#[test]
fn some_grids_are_plainly_uniform_and_some_lack_a_symbol() {
    let lake = "R C/repeat R: map/1 ≤ R, C ≤ 1500/map is [.XL]{C}/count(map, \"L\") = 2";
    let is_square =
        |rows: &[&str]| rows[0].find("XL").is_some_and(|at| rows[1][at..].starts_with("LX"));
    assert_shapes(lake, Size::Tiny, 240, &[&|lines| lines[1..].windows(2).any(is_square)]);
    let fire = "N/repeat N: map/1 ≤ N ≤ 30/map is [.#@*]{N}/count(map, \"@\") = 1";
    let is_long_way = |lines: &[&str]| {
        !lines.concat().contains('*')
            && lines[2].contains(&"#".repeat(20))
            && !lines[3].contains('#')
    };
    assert_shapes(fire, Size::Largest, 12, &[&is_long_way]);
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
    let [plain, odd] = [
        "N M/repeat M: u v/1 ≤ N, M ≤ 99/1 ≤ u, v ≤ N",
        "T 수/repeat 수: kind x1/1 ≤ T, 수 ≤ 99/1 ≤ kind, x1 ≤ T",
    ]
    .map(format);
    assert!(
        inputs(&plain, Size::Medium, 30)
            .zip(inputs(&odd, Size::Medium, 30))
            .all(|(a, b)| a.text == b.text)
    );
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
        for drawn in inputs(&format, Size::Medium, 3) {
            // Refusing some steps makes it try the other edits too.
            shrunk(&format, &drawn.text, |_| {
                offers.fetch_add(1, Ordering::Relaxed).is_multiple_of(3)
            });
            let least = shrunk(&format, &drawn.text, |_| true);
            assert!(least.split([' ', '/']).count() <= 24, "{text}: {least}");
        }
    });
}

#[test]
fn shrinking_drops_vertices_rows_columns_and_test_cases() {
    let smallest = |text: &str, fails: &(dyn Fn(&str) -> bool + Sync)| {
        let format = format(text);
        let start = inputs(&format, Size::Medium, 60)
            .filter(|drawn| fails(&drawn.text))
            .max_by_key(|drawn| drawn.text.len())
            .unwrap();
        shrunk(&format, &start.text, fails)
    };
    let has_a_fork = |text: &str| {
        (1..50).any(|v| text.lines().skip(1).filter(|line| numbers(line).contains(&v)).count() >= 3)
    };
    assert!(smallest(&real("11725"), &has_a_fork).starts_with("4/"));
    assert_eq!(
        smallest("N M/repeat N: row/1 ≤ N, M ≤ 50/row is [.#]{M}", &|text| text
            .contains("#.#")),
        "1 3/#.#"
    );
    assert_eq!(
        smallest(&real("4963"), &|text| text.lines().filter(|line| line.contains("1 0 1")).count()
            > 0),
        "3 1/1 0 1/0 0"
    );
    assert_eq!(
        smallest(MORE[0], &|text| !numbers(text.lines().nth(1).unwrap()).is_sorted()),
        "3/1 3 2"
    );
}
