use super::translate;

/// `/` is a line break. `_;` reads a space, and `$;` a line break.
fn translated(body: &str) -> Result<String, String> {
    let body = body.replace("_;", "inf.readSpace();").replace("$;", "inf.readEoln();");
    let code = format!(
        "#include \"testlib.h\"\n#define MOST 105\nint main(int argc, char* argv[]) {{ registerValidation(); {body} inf.readEof(); }}"
    );
    translate(&code, &[]).map(|text| text.trim_end().replace("\n\n", "\n").replace('\n', " / "))
}

#[test]
fn reads_loops_and_checks_become_a_format() {
    for (body, format) in [
        (
            "int n = inf.readInt(2, MOST); _; int m = inf.readInt(0, 2 * n); $;
             for (int i = 0; i < m; i++) { int u = inf.readInt(1, n); _; int v = inf.readInt(1, n); $; ensuref(u != v, \"loop\"); }
             ensure(is_connected());",
            "n m / repeat m: u v / 2 ≤ n ≤ 100 + 5 / 0 ≤ m ≤ 2 * n / 1 ≤ u ≤ n / 1 ≤ v ≤ n / u ≠ v / // Not translated: is_connected()",
        ),
        (
            "int t = inf.readInt(1, 9), all = 0; $; while (t--) { int n = inf.readInt(1, 50); $; all += n; set<int> seen;
             for (int i = 1; i <= n; ++i) { int a = inf.readInt(0, i); ensure(seen.insert(a).second); if (i < n) _; else $; } } ensure(all <= 99);",
            "t / repeat t: /     n /     a[n as i] /     distinct(a) / 1 ≤ t ≤ 9 / 1 ≤ n ≤ 50 / 0 ≤ a ≤ i / sum(n) ≤ 99",
        ),
        (
            "int n = inf.readInt(1, 9), starts = 0; $; for (int i = 0; i < n; i++) { string row = inf.readLine(); ensure((int)row.size() == n);
             for (char c : row) { ensure(c == '.' || c == 'S'); if (c == 'S') starts++; } } ensure(starts == 1);",
            "n / repeat n: row / 1 ≤ n ≤ 9 / row is [\\.S]{n} / count(row, \"S\") = 1",
        ),
        (
            "while (true) { int a = inf.readInt(0, 9); _; int b = inf.readInt(0, 9); $; if (a == 0 && b == 0) break; }",
            "repeat until \"0 0\": a b / 0 ≤ a ≤ 9 / 0 ≤ b ≤ 9 / (a ≠ 0 or b ≠ 0)",
        ),
        (
            "int count = 0; while (!inf.eof()) { string op = inf.readToken(\"[a-z]+\"); ++count; ensure(count <= 500);
             if (op == \"push\") { _; inf.readInt(1, 9, \"X\"); } else if (op != \"pop\") quitf(_fail, \"no\"); $; }",
            "repeat until end, at most 500: \"push\" X | \"pop\" / 1 ≤ X ≤ 9",
        ),
    ] {
        assert_eq!(translated(body).unwrap(), format);
    }
}

#[test]
fn it_gives_up_with_a_reason() {
    for (body, reason) in [
        ("int n = inf.readInt(1, limit());", "a bound of `n` is computed"),
        ("inf.readInt(0, 23); inf.readInt(0, 59);", "no space between"),
        (
            "int n = inf.readInt(1, 99); $; if (n % 2) { inf.readInt(1, 9); $; }",
            "under a condition",
        ),
        ("string line = inf.readLine(); parse(line);", "no upper bound"),
        ("do { inf.readInt(1, 9); } while (more());", "starts with `do`"),
    ] {
        let why = translated(body).expect_err(body);
        assert!(why.contains(reason), "{body}: {why}");
    }
}
