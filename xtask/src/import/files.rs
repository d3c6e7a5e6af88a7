//! Writing an import into the checkout. Only what is missing or blank is ever filled.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use referee::{FORMAT_FILE, PLACEHOLDERS, SETTINGS_FILE, Site};
use referee::{clean_input, draft, read_text, regex, solution_file};

use super::facts::{Import, Sample};
use crate::templates::{FORMAT, Lang};

/// The solution's file, and lines on what was written and what was left. With no `lang`, a problem
/// keeps the language that it has.
pub fn store(import: &Import, lang: Option<Lang>, root: &Path) -> Result<(PathBuf, Vec<String>)> {
    let name = &import.address.name;
    let folder = root.join("tests").join("cases").join(name);
    let [extension, mark, template] = lang.unwrap_or(Lang::Rs).template();
    let new_file = root.join("src").join("bin").join(format!("{name}.{extension}"));
    let solution = solution_file(root, name)?.unwrap_or(new_file);
    // Limits that are still as a plain `new` guessed them count as blank.
    let guess = limits(&Import::new(import.address.clone())) + "layout = \"exact\"\n\n";
    let old = read_text(&folder.join(SETTINGS_FILE)).unwrap_or_default();
    let guess =
        if old.lines().all(|line| guess.lines().contains(&line.trim())) { &old } else { "" };
    let code = format!("{mark} {}\n\n{}", header(import), template.replace('\r', ""));
    let mut settings = File::new(folder.join(SETTINGS_FILE), limits(import), guess);
    settings.holds = import.tolerance.map(|(key, value)| format!("{key} = {value:e}"));
    let mut rules = File::new(folder.join(FORMAT_FILE), format(import), FORMAT);
    rules.holds = import.inequalities.first().map(|_| "the page's inequalities as comments".into());
    let mut groups = vec![vec![File::new(solution.clone(), code, "")], vec![settings], vec![rules]];
    let blank = Sample { number: 1, ..Sample::default() };
    let samples = import.samples.iter().pad_using(1, |_| &blank);
    groups.extend(samples.map(|sample| sample_files(&folder, sample)));

    let (mut written, mut left) = (Vec::new(), Vec::new());
    for group in groups {
        // Half of the user's case must not be paired with half of ours.
        let is_users = group.iter().any(|file| file.state == State::Other);
        for File { path, text, state, holds } in group {
            let shown = path.strip_prefix(root).unwrap_or(&path).display();
            if state == State::Same {
                left.push(format!("left {shown} (the same)"));
            } else if is_users {
                left.extend(path.exists().then(|| format!("left {shown}")));
            } else {
                fs_err::create_dir_all(path.with_file_name(""))?;
                draft(&path, &text)?.persist(&path)?;
                let with = holds.map_or(String::new(), |what| format!(", with {what}"));
                written.push(format!("wrote {shown}{with}"));
            }
        }
    }
    Ok((solution, [written, left].concat()))
}

/// Whether the checkout has a different problem under an import's name.
pub fn is_name_taken(import: &Import, root: &Path) -> Result<bool> {
    let name = &import.address.name;
    let code = solution_file(root, name)?.and_then(|it| read_text(&it).ok()).unwrap_or_default();
    let (old, new) = (code.lines().next().unwrap_or_default(), header(import));
    if old.contains(", ") && old.ends_with('>') {
        return Ok(!old.contains(&format!("{}: <", new.rsplit_once(": <").unwrap_or_default().0)));
    }
    // The header is gone, or never had a title.
    let folder = root.join("tests").join("cases").join(name);
    Ok(import.samples.first().is_some_and(|it| sample_files(&folder, it)[0].state == State::Other))
}

fn sample_files(folder: &Path, sample: &Sample) -> Vec<File> {
    let [input, out, ans] =
        ["in", "out", "ans"].map(|end| folder.join(format!("sample-{}.{end}", sample.number)));
    let output = if !out.exists() && ans.exists() { ans } else { out };
    vec![File::new(input, sample.input.clone(), ""), File::new(output, sample.output.clone(), "")]
}

struct File {
    path: PathBuf,
    text: String,
    state: State,
    /// What it got from the page, to be told.
    holds: Option<String>,
}

#[derive(PartialEq)]
enum State {
    Blank,
    Same,
    Other,
}

impl File {
    fn new(path: PathBuf, text: String, placeholder: &str) -> Self {
        let tidy = |text: &str| clean_input(text).trim_end().to_owned();
        let state = match read_text(&path).map(|old| tidy(&old)) {
            _ if path.symlink_metadata().is_err() => State::Blank,
            Ok(old) if old == tidy(&text) => State::Same,
            Ok(old) if old.is_empty() || old == tidy(placeholder) => State::Blank,
            _ => State::Other,
        };
        Self { path, text, state, holds: None }
    }
}

fn header(Import { address, title, .. }: &Import) -> String {
    let number = address.name.strip_prefix('p').filter(|rest| rest.parse::<u32>().is_ok());
    let mut header = number.unwrap_or(&address.name).to_owned();
    header.extend((!title.is_empty()).then(|| format!(", {title}")));
    header.extend(address.url.as_ref().map(|url| format!(": <{url}>")));
    // A line break would end the comment, and rustc refuses the marks that turn text round.
    let marks = regex!(r"[\x00-\x1f\x7f-\x9f\x{2028}-\x{202e}\x{2066}-\x{2069}]");
    marks.replace_all(&header, " ").into()
}

fn format(import: &Import) -> String {
    let lead = "\n// From the page. Take off the slashes once the picture has these names.\n";
    let rules = import.inequalities.iter().map(|rule| format!("// {rule}\n")).join("");
    FORMAT.replace('\r', "") + if rules.is_empty() { "" } else { lead } + &rules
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
