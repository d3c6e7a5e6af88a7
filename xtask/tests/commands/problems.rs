//! The real problems in `xtask/tests/problems`. Each file is a right attempt, and its header has
//! the format, a sample, and mistakes as replacements. One in Java or Python has only the mistakes.

use std::path::Path;

pub struct Problem {
    pub name: String,
    pub right: String,
    header: String,
}

pub struct Mistake {
    pub name: String,
    /// Whether it shows on a small input.
    pub is_small: bool,
    pub code: String,
}

impl Problem {
    pub fn load(file: &Path) -> Self {
        let text = std::fs::read_to_string(file).unwrap();
        let (header, right) = text.split_once("\n\n").unwrap();
        Self {
            name: format!("p{}", file.file_stem().unwrap().display()),
            right: right.into(),
            header: header.into(),
        }
    }

    fn field<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.header
            .lines()
            .filter_map(move |line| line.split_once(' ')?.1.strip_prefix(key)?.strip_prefix(": "))
    }

    /// Its folder of cases, with no reference.
    pub fn files(&self) -> [(String, String); 4] {
        let lines = |key| self.field(key).map(|line| format!("{line}\n")).collect::<String>();
        let [input, answer] = ["sample", "answer"].map(|key| lines(key).replace('/', "\n"));
        let limits = format!("time_seconds = {}", lines("seconds"));
        [
            ("format.txt", lines("format")),
            ("sample-1.in", input),
            ("sample-1.out", answer),
            ("limits.toml", limits),
        ]
        .map(|(file, text)| (format!("tests/cases/{}/{file}", self.name), text))
    }

    pub fn mistakes(&self) -> impl Iterator<Item = Mistake> + '_ {
        let lines = ["small", "large"]
            .into_iter()
            .flat_map(|size| self.field(size).map(move |line| (size, line)));
        lines.map(|(size, line)| {
            let (name, edits) = line.split_once(" :: ").unwrap();
            let code = edits.split(" :: ").fold(self.right.clone(), |code, edit| {
                let (old, new) = edit.split_once(" ==>").unwrap();
                assert!(code.contains(old), "no {old:?} to replace");
                code.replace(old, new.strip_prefix(' ').unwrap_or(new))
            });
            Mistake { name: name.into(), is_small: size == "small", code }
        })
    }
}

/// Numbers and words, with each letter of a grid's row or of a long word as one.
pub fn value_count(input: &str) -> usize {
    let is_one = |token: &str| {
        token.parse::<i128>().is_ok() || ["push", "pop", "size", "empty", "top"].contains(&token)
    };
    input.split_whitespace().map(|token| if is_one(token) { 1 } else { token.len() }).sum()
}
