//! Samples in from a page or the browser, and a bundle out to the clipboard.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::checkout::{Checkout, Reply, Running};

const PAGE: &str = "7번\n메아리\n시간 제한\t메모리 제한\n1 초 (추가 시간 없음)\t32 MB (추가 메모리 없음)\n\
    문제\n비밀.\n예제 입력 1 복사\n5\n예제 출력 1 복사\n5\n예제 입력 2 복사\n 6\n예제 출력 2 복사\n6\n출처\n";
const LIMITS: &str =
    "time_seconds = 1\nmemory_mb = 32\nextra_time = false\nextra_memory = false\njudge = \"boj\"\n";

#[test]
fn a_page_becomes_a_problem_that_can_be_judged() {
    let checkout = Checkout::with_library();
    Reply::given(&mut checkout.xtask_command(&["new", "--page", "-"]), PAGE)
        .is(0, &["sample-2.out"]);
    assert_eq!(checkout.read("tests/cases/p7/limits.toml"), LIMITS);
    assert_eq!(checkout.read("tests/cases/p7/sample-2.in"), " 6\n");
    let code = checkout.read("src/bin/p7.rs");
    assert!(
        code.starts_with("//! 7, 메아리: <https://www.acmicpc.net/problem/7>\n")
            && !code.contains("비밀")
    );
    checkout.xtask(&["bundle", "7"]).is(0, &["passed 2 of 2"]);
}

#[test]
fn an_import_fills_only_what_is_missing_or_blank() {
    let checkout = Checkout::empty();
    let utf_16: Vec<u8> =
        format!("\u{feff}{PAGE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    checkout
        .write("page.txt", utf_16)
        .xtask(&["new", "https://www.acmicpc.net/problem/7"])
        .is(0, &[]);
    checkout.write("src/bin/p7.rs", "mine").write("tests/cases/p7/sample-2.in", "my own");
    checkout.xtask(&["new", "--page", "page.txt"]).is(0, &["left src", "sample-2.in"]);
    let read = |file| checkout.read(&format!("tests/cases/p7/{file}"));
    assert_eq!(["limits.toml", "sample-1.out", "sample-2.in"].map(read), [LIMITS, "5\n", "my own"]);
    assert_eq!(checkout.read("src/bin/p7.rs"), "mine");
    assert!(!checkout.root.join("tests/cases/p7/sample-2.out").exists());
    checkout
        .write("tests/cases/p7/limits.toml", "memory_mb = 9")
        .xtask(&["new", "--page", "page.txt"])
        .is(0, &[]);
    assert_eq!(read("limits.toml"), "memory_mb = 9");
}

const HTML: &str = r#"<ul><li><a href="/problem/tags">분류</a><li><a href="https://www.acmicpc.net/problem/31001">31001번</a></ul>
<script>document.write("<pre id='sample-input-3'>")</script>
<h1><span id="problem_title">시험 점수</span> <span class="problem-label problem-label-spj">스페셜 저지</span></h1>
<table id="problem-info"><thead><tr><th>시간 제한<th>메모리 제한<th>제출</thead>
<tbody><tr><td>0.5 초 (추가 시간 없음) </td><td>1,024 MB</td><td>950</td></tr></tbody></table>
<div id="problem_input"><p>비밀 N과 A가 주어진다. (1 ≤ N&nbsp;≤ 10<sup>5</sup>, 0 &lt; A<sub>i</sub> &lt; 10)</p></div>
<div id="problem_output"><p>절대/상대&nbsp;오차는 10<sup>-9</sup>까지 허용한다.</p></div>
<div id="problem_limit"><ul><li>$1 \le M \le 100\,000$</li></ul></div>
<pre class="sampledata" id="sample-input-1">1 4 2

</pre><pre class="sampledata" id="sample-output-1">  힌트 &amp; 답이다.
둘째 줄
</pre><div id="problem_sample_explain_1"><p>A remark.</p></div>
<pre id="sample-input-2"></pre><pre id="sample-output-2">

0.25</pre><div class="footer">Baekjoon Online Judge</div>"#;

#[test]
fn a_page_in_html_is_exact_and_fills_in_what_it_knows() {
    let checkout = Checkout::empty();
    checkout.write("saved.html", HTML.replace('\n', "\r\n"));
    checkout
        .xtask(&["new", "--page", "saved.html", "--lang", "py"])
        .is(0, &["tolerance = 1e-9", "inequalities"])
        .lacks("warning")
        .lacks("many answers");
    let read = |file| checkout.read(&format!("tests/cases/p31001/{file}"));
    assert_eq!(
        ["sample-1.in", "sample-1.out", "sample-2.in", "sample-2.out"].map(read),
        ["1 4 2\n\n", "  힌트 & 답이다.\n둘째 줄\n", "", "\n0.25\n"]
    );
    assert_eq!(
        read("limits.toml"),
        "time_seconds = 0.5\nmemory_mb = 1024\nextra_time = false\nmany_answers = true\ntolerance = 1e-9\njudge = \"boj\"\n"
    );
    assert!(checkout.read("src/bin/p31001.py").starts_with("# 31001, 시험 점수: <"));
    let format = read("format.txt");
    let rules = format.split_once("these names.\n").unwrap().1.replace("// ", "");
    assert_eq!(rules, "1 ≤ N ≤ 10^5, 0 < A_i < 10\n1 \\le M \\le 100\\,000\n");
    checkout
        .write("tests/cases/p31001/format.txt", format!("N A M\n{rules}"))
        .write("a.in", "100000 9 100000");
    checkout.xtask(&["input", "31001", "--check", "a.in"]).is(0, &["legal"]);
}

#[test]
fn half_a_sample_creates_nothing() {
    let checkout = Checkout::empty();
    checkout.write("page.txt", PAGE.split_once("예제 출력 2").unwrap().0);
    checkout.xtask(&["new", "--page", "page.txt"]).is(2, &["looked for \"예제 출력 2\""]);
    assert!(!checkout.root.join("tests").exists() && !checkout.root.join("src/bin").exists());
}

/// The status line of the reply.
fn post(port: u16, headers: &str, length: usize, body: &str) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    let head = format!(
        "POST / HTTP/1.1\r\n{headers}Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n"
    );
    stream.write_all((head + body).as_bytes()).unwrap();
    BufReader::new(stream).lines().next().unwrap().unwrap()
}

/// The running listener, its port, and what it says from then on.
fn listen(checkout: &Checkout) -> (Running, u16, impl Read) {
    let (said, output) = std::io::pipe().unwrap();
    let listener = Running(
        checkout
            .xtask_command(&["new", "--listen", "--port", "0"])
            .stdout(output.try_clone().unwrap())
            .stderr(output)
            .spawn()
            .unwrap(),
    );
    let (mut said, mut line) = (BufReader::new(said), String::new());
    said.read_line(&mut line).unwrap();
    (listener, line.split([' ', '.']).find_map(|word| word.parse().ok()).unwrap(), said)
}

#[test]
fn the_listener_keeps_problems_apart_in_any_order() {
    let checkout = Checkout::empty();
    let send = |titles: &[&str]| {
        let (_listener, port, said) = listen(&checkout);
        let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.write_all(b"OPTIONS / HTTP/1.1\r\nOrigin: moz-extension://a\r\n\r\n").unwrap();
        assert!(std::io::read_to_string(stream).unwrap().starts_with(
            "HTTP/1.1 204 No Content\r\nAccess-Control-Allow-Origin: moz-extension://a"
        ));
        for title in titles {
            let (tests, batch) = (
                [json!({"input": title, "output": "1"})],
                json!({"id": "x", "size": titles.len()}),
            );
            let body = json!({"name": title, "url": "https://a.example/5", "tests": tests, "batch": batch, "interactive": true, "input": {"type": "file"}}).to_string();
            assert_eq!(post(port, "", body.len(), &body), "HTTP/1.1 200 OK");
        }
        std::io::read_to_string(said).unwrap()
    };
    let said = send(&["B. Two", "A. One"]);
    assert!(said.contains("interactor = ") && said.contains("not supported"), "{said}");
    assert!(!send(&["A. One", "B. Two"]).contains("wrote"));
    assert_eq!(checkout.read("tests/cases/a_5_b/sample-1.in"), "B. Two");
    // One at a time, the second must not fill the folder of the first.
    assert!(
        send(&["Three"]).contains("a_5.rs")
            && send(&["Four"]).contains("wrote src")
            && !send(&["Four"]).contains("wrote")
    );
}

#[test]
fn the_listener_takes_a_contest_from_an_extension_and_nothing_from_a_page() {
    let checkout = Checkout::with_library();
    let (mut listener, port, said) = listen(&checkout);
    checkout.xtask(&["new", "--listen", "--port", &port.to_string()]).is(2, &["is taken"]);

    let message = |task: &str| {
        let tests = [json!({"input": "3\n", "output": "3\n"})];
        let url = format!("https://atcoder.jp/contests/abc300/tasks/{task}");
        let batch = json!({"id": "x", "size": 2});
        json!({"name": "A\nfn oops() {\r\u{202e}", "url": url, "memoryLimit": 1024, "timeLimit": 2500, "tests": tests, "batch": batch}).to_string()
    };
    let _idle = TcpStream::connect(("127.0.0.1", port)).unwrap();
    let stray = message("stray_1");
    for (headers, length, body) in [
        ("Origin: https://page.example\r\n", stray.len(), stray.as_str()),
        ("Origin: null\r\n", stray.len(), &stray),
        ("Host: localhost.example\r\n", stray.len(), &stray),
        ("Content-Type: text/plain\r\n", stray.len(), &stray),
        ("", 1 << 30, ""),
        ("", 2, "{}"),
        ("", 2, "{"),
    ] {
        assert_eq!(post(port, headers, length, body), "HTTP/1.1 400 Bad Request");
    }
    for body in ["abc300_a", "abc300_b"].map(message) {
        assert_eq!(
            post(
                port,
                "Content-Type: text/plain\r\nOrigin: chrome-extension://abc\r\nHost: localhost:1\r\n",
                body.len(),
                &body
            ),
            "HTTP/1.1 200 OK"
        );
    }
    let said = std::io::read_to_string(said).unwrap();
    assert!(listener.0.wait().unwrap().success());
    assert!(
        ["from a web page", "over 16 MB", "not whole within 5s"]
            .iter()
            .all(|why| said.contains(why)),
        "{said}"
    );
    assert!(!checkout.root.join("tests/cases/stray_1").exists());
    assert!(
        checkout
            .read("tests/cases/abc300_a/limits.toml")
            .starts_with("time_seconds = 2.5\nmemory_mb = 1024\n")
    );
    checkout.xtask(&["bundle", "abc300_b"]).is(0, &["passed 1 of 1"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb and xclip"]
fn a_page_is_pasted_and_a_bundle_stays_on_the_clipboard() {
    use std::process::{Command, Stdio};

    let mut server = Command::new("Xvfb");
    server
        .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut server = Running(server.spawn().unwrap());
    let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let on_screen = |mut command: Command| {
        command.env("DISPLAY", format!(":{number}")).env_remove("WAYLAND_DISPLAY");
        command
    };
    let clipboard = || {
        Reply::of(on_screen(Command::new("xclip")).args(["-selection", "clipboard", "-o"])).stdout
    };
    let checkout = Checkout::with_library();
    let mut copy = on_screen(checkout.write("page.txt", PAGE).command("xclip"));
    copy.args(["-selection", "clipboard", "page.txt"]).stdout(Stdio::null()).stderr(Stdio::null());
    assert!(copy.status().unwrap().success() && (0..500).any(|_| clipboard() == PAGE));

    Reply::of(&mut on_screen(checkout.xtask_command(&["new", "--paste"]))).is(0, &["sample-2.out"]);
    let copied = Reply::of(&mut on_screen(checkout.xtask_command(&["bundle", "7", "--copy"])))
        .is(0, &["on the clipboard"]);
    assert_eq!(
        (copied.stdout, clipboard()),
        (String::new(), checkout.xtask(&["bundle", "7"]).stdout)
    );
    let mut copy = on_screen(checkout.write("page.html", HTML).command("xclip"));
    copy.args(["-selection", "clipboard", "-t", "text/html", "page.html"])
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let html = || {
        Reply::of(on_screen(Command::new("xclip")).args([
            "-selection",
            "clipboard",
            "-t",
            "text/html",
            "-o",
        ]))
        .stdout
    };
    assert!(copy.status().unwrap().success() && (0..500).any(|_| html() == HTML));
    Reply::of(&mut on_screen(checkout.xtask_command(&["new", "--paste"])))
        .is(0, &["p31001", "tolerance = "]);
    // The error comes before the check, which this file would fail.
    checkout.write("src/bin/p7.rs", "fn main() {}");
    let mut with_no_screen = checkout.xtask_command(&["bundle", "7", "--copy"]);
    Reply::of(with_no_screen.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"))
        .is(2, &["no clipboard", "-o FILE"]);
}
