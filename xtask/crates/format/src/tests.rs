use super::*;

/// ` / ` is a line break.
fn parse(text: &str) -> Result<Option<Format>, FormatError> {
    Format::parse(&text.replace(" / ", "\n"))
}

fn format(text: &str) -> Format {
    parse(text).unwrap_or_else(|error| panic!("{text}: {error}")).unwrap()
}

#[test]
fn a_rule_can_be_pasted_from_a_statement() {
    for (rule, least, most) in [
        ("1 ≦ N <= 1,000", "1", "1000"),
        ("(0 < N < 10^9)", "1", "999999999"),
        ("2×10^5 ≥ N > −5.", "-4", "200000"),
        ("-2^31 ≤ N ≤ 2^31-1", "-2147483648", "2147483647"),
        ("1e3 ≤ N ≤ 2.5e9", "1000", "2500000000"),
        ("$1 \\leq N \\le 2 \\times 10^{18}$", "1", "2000000000000000000"),
        ("$100\\,000 \\ge N \\ge 0$, $N \\ne 0$", "1", "100000"),
        ("1 ≤ N ≤ M(M-1)/2", "1", "36"),
        ("M ≤ N ≤ 2M // why not", "2", "18"),
        ("max(M,3) ≤ N ≤ min(20,100)", "3", "20"),
        ("N ≤ 9, 1 ≤ M ≤ N", "2", "9"),
        ("1 ≤ M, N ≤ 5, M ≠ N", "1", "5"),
        ("(1 ≤ N_i ≤ 7), (Ni % 2 == 0)", "2", "6"),
        ("|N_{i,j}| ≤ 10¹²", "-1000000000000", "1000000000000"),
        ("1 ≤ M ≤ 1,000. 0 ≤ N ≤ 9", "0", "9"),
        ("0 ≦ N ≦ 100．", "0", "100"),
        ("N = 3 or N = 7", "3", "7"),
        ("0.001 ≤ N ≤ 10", "0.001", "10.000"),
        ("0.00 < N ≤ M", "0.01", "9.00"),
        ("-7/2 ≤ N ≤ 7/2", "-4", "3"),
    ] {
        let format = format(&format!("M N / 2 ≤ M ≤ 9 / {rule}"));
        let name @ Name { bounds, .. } = &format.names[1];
        assert_eq!([bounds.least, bounds.most].map(|it| name.show(it)), [least, most], "{rule}");
    }
}

#[test]
fn a_mistake_has_its_place_and_what_was_expected() {
    for (text, place, what) in [
        ("N M / 1 ≤ N ≤ 9", (1, 3), "M has no bounds"),
        ("N / 1 ≤ N", (1, 1), "no upper bound"),
        ("S / S is [a-z]+", (2, 6), "len(S) has no upper bound"),
        ("N / 1 ≤ N, K ≤ 9", (2, 8), "`K`, which is never read"),
        ("N / 1 ≤ N ≤ 9 / N > 20", (3, 1), "no input can keep"),
        ("N / A[N] / 20 ≤ N ≤ 30 / 1 ≤ A ≤ 9 / distinct(A)", (5, 1), "no input can keep"),
        ("S / S is [a-z{1,9}", (2, 6), "unclosed character class"),
        ("S / S is a{1,K}", (2, 10), "never read"),
        ("S / S is a{1,000}", (2, 8), "a comma always separates"),
        ("S / S is a{1-8}", (2, 6), "no input can keep"),
        ("N / 1 ≤ N ≤ 10^40", (2, 9), "128 bits"),
        ("N / 1 ≤ N ≤ 9 units", (2, 11), "never read"),
        ("N / 1 ≤ N ≤", (2, 8), "expected a number or a name"),
        ("N / 0 0 / 1 ≤ N ≤ 9", (2, 1), "fixed text"),
        ("N / Distinct(N) / 1 ≤ N ≤ 9", (2, 12), "expected `[`"),
        ("N / repeat N / 1 ≤ N ≤ 9", (2, 9), "expected `:`"),
        ("N / repeat N: / x", (2, 10), "indented below"),
        ("N /   M", (2, 3), "indented like"),
        ("A[N] / N", (1, 3), "never read before"),
        ("N / A[N] / 1 ≤ N, A ≤ 9 / rim(A, 1)", (4, 1), "expected a grid"),
        ("N / A[N] / 10^9 ≤ N ≤ 10^18 / 0 ≤ A ≤ 1", (2, 1), "64 MiB"),
        (&format!("N / 1 ≤ N ≤ {}9", "(".repeat(99)), (2, 25), "levels of nesting"),
        (&format!("{}N", "repeat 1: ".repeat(30)), (1, 168), "levels of nesting"),
    ] {
        let error = parse(text).err().unwrap_or_else(|| panic!("{text}"));
        assert_eq!((error.at.line, error.at.column), place, "{text}: {error}");
        assert!(error.what.contains(what), "{text}: {error}");
    }
    assert!(parse("// only / \t / // comments").unwrap().is_none());
}

#[test]
fn a_flattened_power_is_an_error_that_shows_both_readings() {
    for (bound, power, plain) in [
        ("105", "10^5", "100 + 5"),
        ("2×105", "10^5", "100 + 5"),
        ("5·104", "10^4", "100 + 4"),
        ("1012", "10^12", "1000 + 12"),
        ("1016", "10^16", "1000 + 16"),
        ("231-1", "2^31", "200 + 31"),
        ("263-1", "2^63", "200 + 63"),
    ] {
        let error = parse(&format!("N / 1 ≤ N ≤ {bound}")).err().expect(bound).what;
        assert!(error.contains(&format!("`{power}`, or `{plain}`")), "{error}");
    }
    assert!(parse("S / S is a{1,105}").is_err());
    assert_eq!(format("N / 1 ≤ N ≤ 100 + 5").names[0].bounds.most, 105);
    format("A[105] / 1.05 ≤ A ≤ 1,012 / count(A, 105) ≤ 1");
}

#[test]
fn a_refusal_has_the_line_the_value_and_the_rule() {
    let graph = "N M / repeat M: u v / 1 ≤ N, M ≤ 9 / 1 ≤ u, v ≤ N";
    let grid = "N / repeat N: g / 1 ≤ N ≤ 9 / g is [.#S]{N}";
    let two_pairs = "4 3/1 2/2 1/3 4";
    for (picture, rule, input, expected) in [
        (graph, "", "3 1/1 4", "line 2: v = 4 breaks `1 ≤ u, v ≤ N` (line 4 of the format)"),
        (graph, "", "3 2/1 2", "line 3: found the end of the input, expected a whole number for u"),
        (graph, "", "3 1/1 2 3", "line 2: found \"3\", expected the end of the line"),
        (graph, "", "3 1/1 2/1 2", "line 3: found \"1 2\", but the input should have ended"),
        (graph, "", "3 1/1 2.5", "line 2: found \"2.5\", expected a whole number for v"),
        (graph, "simple(u, v)", "3 2/1 2/2 1", "line 3: u = 2 breaks `simple(u, v)`"),
        (graph, "tree(u, v)", "3 3/1 2/2 3/3 1", "line 4: u = 3 breaks `tree"),
        (graph, "connected(u, v)", two_pairs, "line 4: the lines up to here break `connected"),
        (graph, "acyclic(u, v)", "4 3/1 4/2 3/3 2", "breaks `acyclic"),
        (graph, "strongly_connected(u, v)", "3 3/1 2/2 3/1 3", "break `strongly_connected"),
        (graph, "v in u", "4 2/1 1/2 3", "line 3: v = 3 breaks `v in u`"),
        (grid, "distinct_letters(g)", "2/.#/SS", "line 3: g = \"SS\" breaks `distinct_letters"),
        ("A[until -1] / 1 ≤ A ≤ 9", "", "1 2", "found the end of the line"),
        ("A[until 0, at most 2] / 1 ≤ A ≤ 9", "", "1 2 3 0", "one more value breaks"),
        (graph, "distinct(u)", "4 3/1 4/2 3/1 2", "line 4: u = 1 breaks `distinct"),
        (graph, "sorted(v)", "4 2/1 4/2 3", "line 3: v = 3 breaks `sorted"),
        (graph, "sum(u) ≤ N", "4 2/3 4/2 3", "line 3: sum(u) = 5 breaks"),
        (grid, "", "2/../.x", "line 3: g = \".x\" breaks `g is"),
        (grid, "count(g, \"S\") = 1", "2/S./.S", "count(g, \"S\") = 2 breaks"),
        (grid, "last(g) = \"S\"", "2/S./..", "last(g) = \".\" breaks"),
        (grid, "rim(g, \"#\")", "3/###/#../###", "line 3: g = \"#..\" breaks `rim"),
        (grid, "symmetric(g)", "2/.#/..", "line 3: g = \"..\" breaks `symmetric"),
        ("repeat 1: \"push\" X | \"pop\" / 1 ≤ X ≤ 9", "", "push 0", "X = 0 breaks"),
        ("repeat until \"0\": X / 1 ≤ X ≤ 9", "", "1/2", "line 3: found the end of the input"),
        ("A[2] / K / 1 ≤ A ≤ K ≤ 9", "", "5 1/4", "line 2: K = 4 breaks"),
    ] {
        let reading = format(&format!("{picture} / {rule}")).read(&input.replace('/', "\n"));
        let refusal = reading.err().unwrap_or_else(|| panic!("{rule}: {input}"));
        assert!(refusal.to_string().contains(expected), "{refusal}");
    }
}

#[test]
fn what_a_statement_allows_is_read() {
    for (text, inputs) in [
        ("N / A[N] / 0 ≤ N, A ≤ 9", &["0", "0//", "2 /1  2 //"][..]),
        ("N M / repeat M: u v / 1 ≤ N ≤ 9 / 0 ≤ M ≤ 9 / 1 ≤ u < v ≤ N", &["1 0"]),
        ("repeat 2: k x | k \"to\" x y / 1 ≤ k, x, y ≤ 9", &["1 to 2 3/4 5"]),
        ("k S / 1 ≤ k ≤ 9 / S is .{1,5}", &["1 a b c", "1 abcde  "]),
        ("repeat 2: W[2] / 1 ≤ W ≤ 9 / diagonal(W, 0)", &["0 1/2 0"]),
        ("k (v w)[until -1] / 1 ≤ k, v, w ≤ 9", &["1 -1", "1 2 3 4 5 -1"]),
        ("id in out / 1 ≤ id, in, out ≤ 9", &["1 2 3"]),
        ("S / S is [[a-c]{}]{2}[]{]", &["a}{", "{c]"]),
        ("x / 0.00 ≤ x ≤ 1", &["1", "0.5", "0.250"]),
        ("repeat 2: l r / 1 ≤ l ≤ r ≤ 9", &["1 2/8 9"]),
    ] {
        for input in inputs {
            let reading = format(text).read(&input.replace('/', "\n"));
            reading.unwrap_or_else(|refusal| panic!("{text}: {refusal}"));
        }
    }
}

#[test]
fn a_count_is_kept_where_a_word_has_a_length() {
    assert_eq!(format("N / S / 1 ≤ N ≤ 9 / S is a{N-5}").names[0].bounds, Interval::new(5, 9));
}

#[test]
fn a_broken_format_never_panics() {
    let seeds = [
        "T / repeat T: /     N K /     D[N] /     repeat K as i: X Y | \"a\" (p q)[i] /     acyclic(X, Y) / 1 ≤ T, N, K ≤ 9 / 1 ≤ X, Y, p, q ≤ N / 0.5 ≤ D ≤ 10^2 / sum(N) ≤ 20",
        "repeat until \"0 0\", at most 3: /     R C /     repeat R: g /     count(g, \"S\") = 1 /     rim(g, \"#\") / 3 ≤ R, C ≤ 6 / g is [.#S]{C}",
        "N M / repeat M: u v S / A[N] / 2 ≤ N ≤ 9, 0 ≤ M ≤ N(N-1)/2 / 1 ≤ u < v ≤ N / S is (ab|c)+x? / |S| ≤ 9 / |A| ≤ min(N, 5) / simple(u, v) / connected(u, v) / distinct(A) / sorted(S) / first(A) ≠ 0",
    ];
    let pieces: Vec<_> = "( ) [ ] { } | \" , : - ^ * % 0 1 99 N i S g ≤ = ≠ or is \\ $ 한 10^38 repeat sum( count( len( tree( .".split(' ').chain([" ", "\n", "\t", ""]).collect();
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(0), 0);
    for turn in 0..6000 {
        let mut text: Vec<_> = seeds[turn % 3].replace(" / ", "\n").chars().collect();
        for _ in 0..rng.usize(1..3) {
            let at = rng.usize(..text.len());
            let cut = at..text.len().min(at + rng.usize(..3));
            text.splice(cut, rng.choice(&pieces).unwrap().chars());
        }
        let text = String::from_iter(text);
        let survives = std::panic::catch_unwind(|| {
            let format = Format::parse(&text).ok().flatten()?;
            let drawn = draw(&format, Round { size: Size::ALL[turn % 2], turn, seed: 0 }, drop)?;
            format.read(&drawn.text).map_err(|refusal| panic!("{refusal}\n{}", drawn.text)).ok()
        });
        accepted += usize::from(survives.unwrap_or_else(|_| panic!("{text}")).is_some());
    }
    assert!(accepted > 200, "{accepted}");
}
