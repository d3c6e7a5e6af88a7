//! The warm runners and the precompiled header must change no verdict.

use crate::checkout::{Checkout, on_numbers};

const WARM: &str = "ran in a runtime that was already started";

/// Only small inputs get warm runs, and the first few are checked by plain ones. So the generator
/// gives 7, where the mistakes are, only once and late.
fn doubling() -> Checkout {
    let checkout = Checkout::with_case("3", "6");
    let generator = r#"fn main() { let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
        print!("{}", if seed == 30 { 7 } else { 100 + seed }) }"#;
    checkout.write("tests/cases/p1/generator.rs", generator);
    checkout.write("tests/cases/p1/reference.rs", on_numbers(r#"print!("{}", 2 * v[0])"#));
    checkout
}

/// Asserts that each attempt passes in warm runs, and that a mistake in place of `RARE` is found.
fn assert_unchanged(file: &str, attempts: &[&str], [right, wrong]: [&str; 2]) {
    let checkout = doubling();
    for code in attempts {
        checkout.write(file, code.replace("RARE", right));
        checkout.stress_on(100, &["p1", file]).is(0, &["no failure", WARM]);
        checkout.write(file, code.replace("RARE", wrong));
        assert_eq!(checkout.stress_on(100, &["p1", file]).is(1, &["WA: "]).stdout, "7\n");
    }
}

/// Asserts the verdict of an attempt that fails only where `n` is 7.
fn assert_fails(file: &str, code: &str, verdict: &str) {
    let checkout = doubling();
    checkout.write(file, code);
    let limits = ["--time-limit", "1", "--memory-limit", "200"];
    let reply = checkout.stress_on(100, &[&["p1", file], &limits[..]].concat());
    assert_eq!(reply.is(1, &[verdict]).stdout, "7\n");
}

#[test]
#[ignore = "needs a JDK"]
fn java_behaves_as_in_a_process_of_its_own() {
    let code = "class Main { static int total; public static void main(String[] a) {
        new Thread(() -> { int n = new java.util.Scanner(System.in).nextInt(); total += 2 * n + (RARE);
            try { System.out.print(total); System.exit(0); } finally { System.out.print(9); System.out.close(); } }).start(); } }";
    // A property outlives a warm run, and would hide the mistake in it.
    let hiding = "class Main { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt();
        System.out.print(2 * n + (System.setProperty(\"seen\", \"\") == null ? RARE : 0)); } }";
    assert_unchanged("Main.java", &[code], ["0", "n == 7 ? 1 : 0"]);
    assert_fails("Main.java", &hiding.replace("RARE", "(n == 7 ? 1 : 0)"), "WA: ");
    let main = "class Main { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt();
        if (n == 7) { RARE } System.out.print(2 * n); } }";
    for (rare, verdict) in [
        ("System.out.write('1'); System.out.write('4'); return;", "WA: "),
        ("byte[] all = new byte[250 << 20]; java.util.Arrays.fill(all, (byte) n);", "MLE: "),
    ] {
        assert_fails("Main.java", &main.replace("RARE", rare), verdict);
    }
}

#[test]
#[ignore = "needs python3"]
fn python_behaves_as_in_a_process_of_its_own() {
    let threaded = "import os, threading\nn = int(os.read(0, 99))\nthreading.Thread(target=lambda: open(1, 'w').write(str(2 * n + RARE))).start()";
    let leaving = "import sys\nif __name__ == '__main__':\n    n = int(open(0).read())\n    print(2 * n + RARE)\n    sys.exit()\nprint(9)";
    assert_unchanged("a.py", &[threaded, leaving], ["0", "(n == 7)"]);
    let script = "import time\nn = int(input())\nif n == 7:\n    RARE\nprint(2 * n)";
    for (rare, verdict) in
        [("while time.process_time() < 1.5: pass", "TLE: "), ("all = b'1' * (300 << 20)", "MLE: ")]
    {
        assert_fails("a.py", &script.replace("RARE", rare), verdict);
    }
}

#[test]
#[ignore = "needs g++"]
fn the_precompiled_header_hides_no_missing_include() {
    let checkout = Checkout::with_case("", "1").with_own_target();
    // As a reference, it gets no second build with checks on.
    checkout.write("a.rs", on_numbers("print!(\"1\")"));
    let build = |head: &str, turn: u32| {
        checkout.write("a.cpp", format!("{head}\nint main() {{ std::cout << 1; }} // {turn}"));
        checkout.xtask(&["judge", "p1", "a.rs", "--ref", "a.cpp"])
    };
    for turn in 0..2 {
        build("#include <bits/stdc++.h>\n#include <bits/stdc++.h>", turn).is(0, &[]);
    }
    let headers = std::fs::read_dir(checkout.root.join("target/xtask/headers")).unwrap().flatten();
    assert_eq!(
        headers.filter(|folder| folder.path().join("bits/stdc++.h.gch").exists()).count(),
        1
    );
    build("#include <vector>", 0).is(2, &["does not compile"]);
}
