//! Writing an import into the checkout. Only what is missing or blank is ever filled.

use std::path::{Path, PathBuf};

use anyhow::Result;
use referee::{
    FORMAT_FILE, PLACEHOLDERS, SETTINGS_FILE, Site, clean_input, read_text, solution_file,
};

use super::facts::{Import, Sample};
use crate::templates::{FORMAT, Lang};

/// The solution's file, and lines on what was written and what was left. With no `lang`, a problem
/// keeps the language that it has.
pub fn store(import: &Import, lang: Option<Lang>, root: &Path) -> Result<(PathBuf, Vec<String>)> {
    let name = &import.address.name;
    let folder = root.join("tests").join("cases").join(name);
    let [extension, mark, template] = lang.unwrap_or(Lang::Rs).template();
    let solution = solution_file(root, name)?
        .unwrap_or(root.join("src").join("bin").join(format!("{name}.{extension}")));
    // Limits that are still as a plain `new` guessed them count as blank.
    let (guess, old) = (
        limits(&Import::new(import.address.clone())),
        read_text(&folder.join(SETTINGS_FILE)).unwrap_or_default(),
    );
    let is_guessed = |line: &str| {
        guess.lines().chain(["layout = \"exact\"", ""]).any(|guess| guess == line.trim())
    };
    let guesses = [if old.lines().all(is_guessed) { &*old } else { "" }];
    let code = format!("{mark} {}\n\n{}", header(import), template.replace('\r', ""));
    let mut groups = vec![
        vec![File::new(solution.clone(), code, &[])],
        vec![
            File::new(folder.join(SETTINGS_FILE), limits(import), &guesses)
                .holding(import.tolerance.map(|(key, value)| format!("{key} = {value:e}"))),
        ],
        vec![File::new(folder.join(FORMAT_FILE), format(import), &[FORMAT]).holding(
            import.inequalities.first().map(|_| "the page's inequalities as comments".into()),
        )],
    ];
    let blank = [Sample { number: 1, ..Sample::default() }];
    for Sample { number, input, output } in
        if import.samples.is_empty() { &blank } else { &import.samples[..] }
    {
        let files = sample_files(&folder, *number).into_iter().zip([input, output]);
        groups.push(files.map(|(path, text)| File::new(path, text.clone(), &[])).collect());
    }

    let (mut written, mut left) = (Vec::new(), Vec::new());
    for group in groups {
        // Half of the user's case must not be paired with half of ours.
        let is_users = group.iter().any(|file| file.state == State::Other);
        for File { path, text, state, filled_in } in group {
            let shown = path.strip_prefix(root).unwrap_or(&path).display().to_string();
            if is_users || state == State::Same {
                left.extend(
                    path.exists()
                        .then_some(shown + if state == State::Same { " (the same)" } else { "" }),
                );
            } else {
                fs_err::create_dir_all(path.with_file_name(""))?;
                referee::draft(&path, &text)?.persist(&path)?;
                written.push(shown + &filled_in);
            }
        }
    }
    let lines = [("wrote", written), ("left", left)].into_iter();
    let lines =
        lines.flat_map(|(verb, files)| files.into_iter().map(move |file| format!("{verb} {file}")));
    Ok((solution, lines.collect()))
}

/// Whether the checkout has a different problem under an import's name.
pub fn is_name_taken(import: &Import, root: &Path) -> Result<bool> {
    let name = &import.address.name;
    let code =
        solution_file(root, name)?.and_then(|file| read_text(&file).ok()).unwrap_or_default();
    let (old, new) = (code.lines().next().unwrap_or_default(), header(import));
    if old.contains(", ") && old.ends_with('>') {
        return Ok(!old.contains(&format!("{}: <", new.rsplit_once(": <").unwrap_or_default().0)));
    }
    // The header is gone, or never had a title.
    let [file, _] = sample_files(&root.join("tests").join("cases").join(name), 1);
    Ok(import
        .samples
        .first()
        .is_some_and(|sample| File::new(file, sample.input.clone(), &[]).state == State::Other))
}

fn sample_files(folder: &Path, number: usize) -> [PathBuf; 2] {
    let [input, out, ans] =
        ["in", "out", "ans"].map(|end| folder.join(format!("sample-{number}.{end}")));
    [input, if !out.exists() && ans.exists() { ans } else { out }]
}

struct File {
    path: PathBuf,
    text: String,
    state: State,
    /// What it got from the page, to be told.
    filled_in: String,
}

#[derive(PartialEq)]
enum State {
    Blank,
    Same,
    Other,
}

impl File {
    fn new(path: PathBuf, text: String, placeholders: &[&str]) -> Self {
        let holds = |wanted: &str| {
            read_text(&path)
                .is_ok_and(|old| clean_input(&old).trim_end() == clean_input(wanted).trim_end())
        };
        let state = match path.symlink_metadata() {
            Err(_) => State::Blank,
            Ok(_) if holds(&text) => State::Same,
            Ok(_) if holds("") || placeholders.iter().any(|text| holds(text)) => State::Blank,
            Ok(_) => State::Other,
        };
        Self { path, text, state, filled_in: String::new() }
    }

    fn holding(self, what: Option<String>) -> Self {
        Self { filled_in: what.map_or(String::new(), |what| format!(", with {what}")), ..self }
    }
}

fn header(Import { address, title, .. }: &Import) -> String {
    let number = address.name.strip_prefix('p').filter(|rest| rest.parse::<u32>().is_ok());
    let mut header = number.unwrap_or(&address.name).to_owned();
    header.extend((!title.is_empty()).then(|| format!(", {title}")));
    header.extend(address.url.as_ref().map(|url| format!(": <{url}>")));
    // A line break would end the comment, and rustc refuses the marks that turn text round.
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    header.replace(is_unsafe, " ")
}

fn format(import: &Import) -> String {
    let lead = if import.inequalities.is_empty() {
        ""
    } else {
        "\n// From the page. Take off the slashes once the picture has these names.\n"
    };
    import
        .inequalities
        .iter()
        .fold(FORMAT.replace('\r', "") + lead, |text, rule| format!("{text}// {rule}\n"))
}

fn limits(import: &Import) -> String {
    let judge = match (import.address.site(), &import.address.url) {
        (Some(Site::Boj), _) => "judge = \"boj\"",
        (Some(Site::AtCoder), _) => "judge = \"atcoder\"",
        (Some(Site::Codeforces), _) => "judge = \"codeforces\"",
        (_, Some(_)) => "judge = \"other\"",
        (_, None) => "layout = \"exact\"",
    };
    let time = import.time_seconds.map(|seconds| format!("time_seconds = {seconds}"));
    let memory = import.memory_mb.map(|megabytes| format!("memory_mb = {megabytes}"));
    let lines = [
        time.or(Some(PLACEHOLDERS[0].into())),
        memory.or(Some(PLACEHOLDERS[1].into())),
        (!import.extra_time).then(|| "extra_time = false".into()),
        (!import.extra_memory).then(|| "extra_memory = false".into()),
        import.many_answers.then(|| "many_answers = true".into()),
        import.tolerance.map(|(key, value)| format!("{key} = {value:e}")),
        Some(judge.into()),
    ];
    lines.into_iter().flatten().map(|line| line + "\n").collect::<String>() + &import.own_limits
}
