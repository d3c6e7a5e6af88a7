//! Writing an import's files. Only what is missing or blank is ever filled.

use std::path::{Path, PathBuf};

use anyhow::Result;
use referee::{
    FORMAT_FILE, Lang, PLACEHOLDERS, SETTINGS_FILE, Site, clean_input, draft, extension, languages,
    read_text, shown,
};

use super::facts::{Import, Sample};
use crate::naming::number_of;
use crate::places::Places;
use crate::templates::{FORMAT, template};

/// What came of writing an import.
pub struct Stored {
    pub solution: PathBuf,
    /// What `--lang` must say for the solution, if its extension does not tell.
    pub language_flag: Option<&'static str>,
    /// On what was written, and what was left.
    pub lines: Vec<String>,
}

/// A file that an import would write.
struct File {
    path: PathBuf,
    text: String,
    state: State,
    /// What it got from the page, to be told.
    holds: Option<String>,
}

/// What is at a file's path now.
#[derive(PartialEq)]
enum State {
    Blank,
    Same,
    Users,
}

/// Writes the files of an import. A problem that has a solution keeps that solution's language.
pub fn store(import: &Import, wanted: Option<Lang>, places: &Places) -> Result<Stored> {
    let name = &import.address.name;
    let existing = places.solutions_of(name)?.into_iter().next();
    let usual = languages::called(if places.clone.is_some() { "rust" } else { "cpp" });
    let mut language = wanted.or(usual).expect("both are languages");
    let mut notes = Vec::new();
    if let Some(file) = &existing
        && !language.facts().is_extension(&extension(file))
    {
        if wanted.is_some() {
            let (file, wanted) = (shown(file), language.facts().name);
            notes.push(format!(
                "note: no {wanted} file was made, as {name} has the solution {file}"
            ));
        }
        language = languages::required_of(file)?;
    }
    let facts = language.facts();
    let solution =
        existing.unwrap_or(places.attempts.join(format!("{name}.{}", facts.extensions[0])));
    let code = template(language, places.clone.is_some()).replace('\r', "");
    let code = format!("{} {}\n\n{code}", facts.comment_mark, header(import));

    let folder = places.cases_of(name);
    let mut groups = vec![
        vec![File::new(solution.clone(), code, "")],
        vec![settings_file(&folder, import)],
        vec![format_file(&folder, import)],
    ];
    if import.samples.is_empty() {
        groups.push(sample_files(&folder, &Sample { number: 1, ..Sample::default() }));
    }
    for sample in &import.samples {
        groups.push(sample_files(&folder, sample));
    }
    let lines = [write(groups)?, notes].concat();
    let is_told_by_extension = languages::required_of(&solution)?.facts().key == facts.key;
    Ok(Stored { solution, language_flag: (!is_told_by_extension).then_some(facts.key), lines })
}

/// Writes each group that has nothing of the user's. Half of the user's case must not be paired with
/// half of ours.
fn write(groups: Vec<Vec<File>>) -> Result<Vec<String>> {
    let mut written = Vec::new();
    let mut left = Vec::new();
    for group in groups {
        let is_users = group.iter().any(|file| file.state == State::Users);
        for File { path, text, state, holds } in group {
            let name = shown(&path);
            if state == State::Same {
                left.push(format!("left {name} (the same)"));
            } else if !is_users {
                fs_err::create_dir_all(path.with_file_name(""))?;
                draft(&path, &text)?.persist(&path)?;
                let with = holds.map_or(String::new(), |what| format!(", with {what}"));
                written.push(format!("wrote {name}{with}"));
            } else if path.exists() {
                left.push(format!("left {name}"));
            }
        }
    }
    Ok([written, left].concat())
}

/// Whether the user has a different problem under an import's name.
pub fn is_name_taken(import: &Import, places: &Places) -> Result<bool> {
    let name = &import.address.name;
    let solution = places.solutions_of(name)?.into_iter().next();
    let code = solution.and_then(|file| read_text(&file).ok()).unwrap_or_default();
    let old_header = code.lines().next().unwrap_or_default();
    let has_title_and_url = old_header.contains(", ") && old_header.ends_with('>');
    if has_title_and_url {
        let new_header = header(import);
        let (name_and_title, _url) = new_header.rsplit_once(": <").unwrap_or_default();
        return Ok(!old_header.contains(&format!("{name_and_title}: <")));
    }
    let Some(sample) = import.samples.first() else { return Ok(false) };
    Ok(sample_files(&places.cases_of(name), sample)[0].state == State::Users)
}

impl File {
    /// A file that holds `placeholder` counts as blank.
    fn new(path: PathBuf, text: String, placeholder: &str) -> Self {
        let tidy = |text: &str| clean_input(text).trim_end().to_owned();
        let state = match read_text(&path).map(|old| tidy(&old)) {
            _ if path.symlink_metadata().is_err() => State::Blank,
            Ok(old) if old == tidy(&text) => State::Same,
            Ok(old) if old.is_empty() || old == tidy(placeholder) => State::Blank,
            _ => State::Users,
        };
        Self { path, text, state, holds: None }
    }
}

/// The input and the answer.
fn sample_files(folder: &Path, sample: &Sample) -> Vec<File> {
    let path = |extension: &str| folder.join(format!("sample-{}.{extension}", sample.number));
    let answer =
        if path("ans").exists() && !path("out").exists() { path("ans") } else { path("out") };
    vec![
        File::new(path("in"), sample.input.clone(), ""),
        File::new(answer, sample.output.clone(), ""),
    ]
}

fn settings_file(folder: &Path, import: &Import) -> File {
    let path = folder.join(SETTINGS_FILE);
    // Limits that are still as a plain `new` guessed them count as blank.
    let guess = limits(&Import::new(import.address.clone())) + "layout = \"exact\"\n\n";
    let old = read_text(&path).unwrap_or_default();
    let is_guess = old.lines().all(|line| guess.lines().any(|guessed| guessed == line.trim()));
    let file = File::new(path, limits(import), if is_guess { &old } else { "" });
    File { holds: import.tolerance.map(|tolerance| tolerance.to_string()), ..file }
}

fn format_file(folder: &Path, import: &Import) -> File {
    let mut text = FORMAT.replace('\r', "");
    let mut holds = None;
    if !import.inequalities.is_empty() {
        text += "\n// From the page. Take off the slashes once the picture has these names.\n";
        holds = Some("the page's inequalities as comments".into());
    }
    for rule in &import.inequalities {
        text += &format!("// {rule}\n");
    }
    File { holds, ..File::new(folder.join(FORMAT_FILE), text, FORMAT) }
}

/// The first line of a new solution, without its comment mark.
fn header(Import { address, title, .. }: &Import) -> String {
    let mut header = number_of(&address.name).unwrap_or(&address.name).to_owned();
    if !title.is_empty() {
        header += &format!(", {title}");
    }
    if let Some(url) = &address.url {
        header += &format!(": <{url}>");
    }
    // A line break would end the comment, and rustc refuses the marks that turn text round.
    let is_harmful =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    header.replace(is_harmful, " ")
}

/// The text of `limits.toml`.
fn limits(import: &Import) -> String {
    let mut lines = Vec::new();
    lines.push(match import.time_seconds {
        Some(seconds) => format!("time_seconds = {seconds}"),
        None => PLACEHOLDERS[0].into(),
    });
    lines.push(match import.memory_mb {
        Some(megabytes) => format!("memory_mb = {megabytes}"),
        None => PLACEHOLDERS[1].into(),
    });
    if !import.extra_time {
        lines.push("extra_time = false".into());
    }
    if !import.extra_memory {
        lines.push("extra_memory = false".into());
    }
    if import.many_answers {
        lines.push("many_answers = true".into());
    }
    if let Some(tolerance) = import.tolerance {
        lines.push(tolerance.to_string());
    }
    let judge = match import.address.site() {
        Some(Site::Boj) => "judge = \"boj\"",
        Some(Site::AtCoder) => "judge = \"atcoder\"",
        Some(Site::Codeforces) => "judge = \"codeforces\"",
        _ if import.address.url.is_some() => "judge = \"other\"",
        _ => "layout = \"exact\"",
    };
    format!("{}\n{judge}\n{}", lines.join("\n"), import.own_limits)
}
