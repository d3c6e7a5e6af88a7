//! Writing an import into the checkout. Only what is missing or blank is ever filled.

use std::path::{Path, PathBuf};

use anyhow::Result;
use referee::{clean_input, read_text, solution_file, CaseFolder, SETTINGS_FILE};

use super::{Import, Sample};

/// Tells what it wrote and what it left.
pub fn store(import: &Import, root: &Path) -> Result<Vec<String>> {
    let name = &import.address.name;
    let folder = CaseFolder::of_problem(root, name)?;
    let solution = solution_file(root, name)
        .unwrap_or(root.join("src").join("bin").join(format!("{name}.rs")));
    // Limits that are still as a plain `new` guessed them count as blank.
    let guess = limits(&Import::new(import.address.clone()));
    let mut groups = vec![
        vec![File::new(solution, code(import), "")],
        vec![File::new(folder.path.join(SETTINGS_FILE), limits(import), &guess)],
    ];
    let blank = [Sample { number: 1, ..Sample::default() }];
    for Sample { number, input, output } in
        if import.samples.is_empty() { &blank } else { &import.samples[..] }
    {
        let files = folder.files(&format!("sample-{number}")).into_iter().zip([input, output]);
        groups.push(files.map(|(path, text)| File::new(path, text.clone(), "")).collect());
    }

    let (mut written, mut left) = (Vec::new(), Vec::new());
    for group in groups {
        // Half of the user's case must not be paired with half of ours.
        let is_users = group.iter().any(|file| file.state == State::Other);
        for File { path, text, state } in group {
            let shown = path.strip_prefix(root).unwrap_or(&path).display().to_string();
            if is_users || state == State::Same {
                left.extend(
                    path.exists()
                        .then_some(shown + if state == State::Same { " (the same)" } else { "" }),
                );
            } else {
                fs_err::create_dir_all(path.with_file_name(""))?;
                fs_err::write(&path, text)?;
                written.push(shown);
            }
        }
    }
    let lines = [("wrote", written), ("left", left)].into_iter();
    Ok(lines
        .flat_map(|(verb, files)| files.into_iter().map(move |file| format!("{verb} {file}")))
        .collect())
}

struct File {
    path: PathBuf,
    text: String,
    state: State,
}

#[derive(PartialEq)]
enum State {
    Blank,
    Same,
    Other,
}

impl File {
    fn new(path: PathBuf, text: String, placeholder: &str) -> Self {
        let holds = |wanted: &str| {
            read_text(&path)
                .is_ok_and(|old| clean_input(&old).trim_end() == clean_input(wanted).trim_end())
        };
        let state = match path.symlink_metadata() {
            Err(_) => State::Blank,
            Ok(_) if holds(&text) => State::Same,
            Ok(_) if holds("") || holds(placeholder) => State::Blank,
            Ok(_) => State::Other,
        };
        Self { path, text, state }
    }
}

fn code(Import { address, title, .. }: &Import) -> String {
    let number = address.name.strip_prefix('p').filter(|rest| rest.parse::<u32>().is_ok());
    let mut header = number.unwrap_or(&address.name).to_owned();
    header.extend((!title.is_empty()).then(|| format!(", {title}")));
    header.extend(address.url.as_ref().map(|url| format!(": <{url}>")));
    // A line break would end the comment, and rustc refuses the marks that turn text round.
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    format!(
        "//! {}\n\n{}",
        header.replace(is_unsafe, " "),
        include_str!("../../templates/solution.rs").replace('\r', "")
    )
}

fn limits(import: &Import) -> String {
    let line = |key, value: Option<String>, guess| match value {
        Some(value) => format!("{key} = {value}\n"),
        None => format!("{key} = {guess} # Copy this from the statement.\n"),
    };
    line("time_seconds", import.time_seconds.map(|seconds| seconds.to_string()), 2)
        + &line("memory_mb", import.memory_mb.map(|megabytes| megabytes.to_string()), 256)
        + if import.extra_time { "" } else { "extra_time = false\n" }
        + if import.extra_memory { "" } else { "extra_memory = false\n" }
        + "layout = \"exact\"\n"
}
