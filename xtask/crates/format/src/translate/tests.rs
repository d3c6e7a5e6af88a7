use super::translate;

fn validator(body: &str) -> String {
    let body = body.replace("_;", "inf.readSpace();").replace("$;", "inf.readEoln();");
    let head = "#include \"testlib.h\"\n#define MOST 105\nint main(int argc, char* argv[])";
    format!("{head} {{ registerValidation(); {body} inf.readEof(); }}")
}

fn on_one_line(text: &str) -> String {
    text.trim_end().replace("\n\n", "\n").replace('\n', " / ")
}

/// In the result, `/` is a line break. In `body`, `_;` reads a space, and `$;` a line break.
fn translated(body: &str) -> Result<String, String> {
    match translate(&validator(body), &[]) {
        Ok(translation) => Ok(on_one_line(&translation.text)),
        Err(untranslated) => Err(untranslated.why),
    }
}

#[track_caller]
fn check(table: &[(&str, &str)]) {
    for (body, format) in table {
        assert_eq!(translated(body).unwrap(), *format, "{body}");
    }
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

#[test]
fn every_way_to_write_a_number_or_a_step_is_read() {
    check(&[
        ("int n = inf.readInt(010, 0x7fffffff); $;", "n / 8 ≤ n ≤ 2147483647"),
        ("int n = inf.readInt(0b11, 1e+5); $;", "n / 3 ≤ n ≤ 100000"),
        (
            "for (int i = 0; i < 3; i += 1) { int a = inf.readInt(0, 1'000LL); $; }",
            "repeat 3: a / 0 ≤ a ≤ 1000",
        ),
    ]);
}

#[test]
fn a_format_is_never_narrower_than_its_validator() {
    let cases = "int t = inf.readInt(1, 9); $; while (t--)";
    let pair = "for (int i = 0; i < 2; i++) { int a = inf.readInt(1, 9); $;";
    let number = "int n = inf.readInt(1, 9); $;";
    let list = "vector<int> a = inf.readInts(3, 0, 9); $;";
    check(&[
        (
            &format!(
                "set<int> seen; {cases} {{ seen.clear(); {pair} ensure(seen.insert(a).second); }} }}"
            ),
            "t / repeat t: /     repeat 2: a /     distinct(a) / 1 ≤ t ≤ 9 / 1 ≤ a ≤ 9",
        ),
        (
            &format!("int all; {cases} {{ all = 0; {pair} all += a; }} ensure(all <= 12); }}"),
            "t / repeat t: /     repeat 2: a /     sum(a) ≤ 12 / 1 ≤ t ≤ 9 / 1 ≤ a ≤ 9",
        ),
        (
            &format!("{number}\n#if 0\nensure(n < 3);\n#else\nensure(n < 7);\n#endif\n"),
            "n / 1 ≤ n ≤ 9 / n < 7",
        ),
        (
            &format!("{number} if (n == 9) return 0; ensure(n < 3);"),
            "n / 1 ≤ n ≤ 9 / n = 9 or n < 3",
        ),
        (
            &format!("{number} if (n == 9) {{ inf.readEof(); return 0; }} ensure(n < 3);"),
            "n / 1 ≤ n ≤ 9 / // Not translated: n < 3",
        ),
        (
            &format!("{number} if (n > 5) {{ if (n % 2) return 0; }} ensure(n < 3);"),
            "n / 1 ≤ n ≤ 9 / // Not translated: n < 3",
        ),
        (
            &format!("{list} for (int x : a) {{ ensure(x < 5); if (x == 0) break; }}"),
            "a[3] / 0 ≤ a ≤ 9 / // Not translated: x < 5",
        ),
        (
            "string s = inf.readLine(\"[a-cA-C]{2,9}\"); ensure(isupper(s[0]));
             for (int j = 1; j <= s.size() - 2; j++) ensure(islower(s[j]));",
            "s / s is [ABC][abc]{0,7}[ABCabc]",
        ),
    ]);
}

#[test]
fn a_command_is_followed_through_helpers_and_sets() {
    let rest = "{ _; inf.readInt(1, 9, \"X\"); } else ensure(bare.count(op)); $;";
    check(&[(
        &format!(
            "set<string> bare = {{\"pop\", \"top\"}}; auto isPush = [&](const string &s) {{ return s == \"push\"; }};
             string op = inf.readToken(\"[a-z]+\"); if (isPush(op)) {rest}"
        ),
        "\"push\" X | \"pop\" | \"top\" / 1 ≤ X ≤ 9",
    )]);
}

#[test]
fn a_line_that_is_taken_apart_by_hand_gets_the_kinds_of_the_examples() {
    let code = validator(
        "int n = inf.readInt(1, 99); $; for (int i = 0; i < n; i++) { string s = inf.readLine(\"[a-z]{2}\"); }
         set<string> ops = {\"add\", \"cut\"};
         for (int i = 0; i < n; i++) { string line = inf.readLine(\"[^]+\");
             if (line.find('P') == string::npos) { int x = parse(line); ensure(1 <= x && x <= n); } }",
    );
    let translation = translate(&code, &["3\naa\nbb\ncc\nadd 2\nP q\nbb\n".into()]).unwrap();
    let kinds = "repeat n: \"P\" letter | \"add\" x | \"cut\" x | member / ";
    let text = on_one_line(&translation.text);
    for part in [kinds, "1 ≤ x ≤ n", "letter is [a-z] ", "member in s"] {
        assert!(text.contains(part), "{text}");
    }
    assert!(translation.is_guessed && translate(&code, &[]).is_err());
}

#[test]
fn what_was_understood_is_kept_as_a_draft() {
    let body = "int n = inf.readInt(1, 9); $; while (n--) { int a = inf.readInt(1, 5); _; inf.readInt(1, f(a)); }";
    let draft = on_one_line(&translate(&validator(body), &[]).unwrap_err().draft);
    assert!(
        draft.ends_with("computed. / n / repeat n: a // and so on / 1 ≤ n ≤ 9 / 1 ≤ a ≤ 5"),
        "{draft}"
    );
}

#[test]
fn code_that_is_huge_once_it_is_written_out_is_refused() {
    let sum = vec!["1"; 100_000].join(" + ");
    assert!(translated(&format!("int n = inf.readInt(1, {sum});")).is_err());
    let mut doubling = "int a0 = inf.readInt(1, 9); _; bool b0 = a0 > 1;".to_owned();
    for step in 0..200 {
        let next = step + 1;
        doubling += &format!("int a{next} = a{step} + a{step}; bool b{next} = b{step} && b{step};");
    }
    let why = translated(&format!("{doubling} ensure(b200); inf.readInt(1, a200);")).unwrap_err();
    assert!(why.contains("is computed"), "{why}");
}
