//! The warm runners and the precompiled header must change no verdict.

use crate::checkout::{Checkout, on_numbers};

fn doubling() -> Checkout {
    let checkout = Checkout::with_format("n/1 ≤ n ≤ 10^6", ["3", "6"]);
    checkout.write("tests/cases/p1/reference.rs", on_numbers(r#"print!("{}", 2 * v[0])"#));
    checkout
}

/// Each attempt is right, but for `RARE`.
fn assert_unchanged(file: &str, attempts: &[&str], [right, wrong]: [&str; 2]) {
    let checkout = doubling();
    for code in attempts {
        checkout
            .write(file, code.replace("RARE", right))
            .stress(&["p1", file])
            .is(0, &["no failure"]);
        let reply = checkout
            .write(file, code.replace("RARE", wrong))
            .stress_to_the_end(&["p1", file])
            .is(1, &["WA: "]);
        assert_eq!(reply.stdout, "1000000\n");
    }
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
    assert_unchanged("Main.java", &[code, hiding], ["0", "n / 1000000"]);
}

#[test]
#[ignore = "needs python3"]
fn python_behaves_as_in_a_process_of_its_own() {
    let threaded = "import os, threading\nn = int(os.read(0, 99))\nthreading.Thread(target=lambda: open(1, 'w').write(str(2 * n + RARE))).start()";
    let leaving = "import sys\nif __name__ == '__main__':\n    n = int(open(0).read())\n    print(2 * n + RARE)\n    sys.exit()\nprint(9)";
    assert_unchanged("a.py", &[threaded, leaving], ["0", "n // 10**6"]);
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
    (0..2).for_each(|turn| {
        _ = build("#include <bits/stdc++.h>\n#include <bits/stdc++.h>", turn).is(0, &[])
    });
    let headers = std::fs::read_dir(checkout.root.join("target/xtask/headers")).unwrap().flatten();
    assert_eq!(
        headers.filter(|folder| folder.path().join("bits/stdc++.h.gch").exists()).count(),
        1
    );
    build("#include <vector>", 0).is(2, &["does not compile"]);
}
