//! The ICPC layout: the Kattis problem package format, in its versions `legacy` and `2025-09`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::{Itertools, iproduct};
use referee::{Convention, Helper, Layout, Problem, Settings};
use referee::{extension, file_name, say, visible_entries};
use serde_json::Value;

use super::contents::{case, program, yaml};

pub fn read(folder: &Path) -> Result<Problem> {
    let (about, mut package) = (yaml(&folder.join("problem.yaml"))?, Problem::default());
    package.settings.time_seconds = about["limits"]["time_limit"].as_f64();
    package.settings.memory_mb = about["limits"]["memory"].as_f64().map(|mb| mb as u32);
    let kinds = [words(&about["type"]), words(&about["validation"])].concat();
    let kind_among = |wanted: &[&str]| kinds.iter().find(|kind| wanted.contains(&kind.as_str()));
    if let Some(kind) = kind_among(&["interactive", "multi-pass", "submit-answer"]) {
        let why = format!("we cannot run a problem of the type `{kind}`");
        say(format!("note: the package's tests and programs are left out: {why}"));
        return Ok(package);
    }

    if folder.join("include").exists() || about["constants"].is_object() {
        say("note: the package's `include` folder and its constants are left out".into());
    }

    // Those of the secret tests, which are what generated inputs stand for.
    let groups = ["secret/test_group", "secret/testdata", "test_group", "testdata"];
    let groups = groups.iter().map(|file| yaml(&folder.join(format!("data/{file}.yaml"))));
    let groups: Vec<_> = groups.try_collect()?;
    let arguments = |side: &str| {
        let keys = ["args", "flags"].map(|key| format!("{side}_validator_{key}"));
        let mut lists = iproduct!(&groups, &keys).map(|(group, key)| words(&group[key]));
        lists.find(|words| !words.is_empty()).unwrap_or_default()
    };
    let programs = |paths: &[PathBuf], arguments: &[String]| -> Result<Vec<_>> {
        let helpers = paths.iter().map(|path| program(path, Convention::Icpc)).flatten_ok();
        helpers.map_ok(|helper| Helper { arguments: arguments.into(), ..helper }).collect()
    };
    let inside = |name: &str| visible_entries(&folder.join(name));
    package.references = programs(&inside("submissions/accepted")?, &[])?;
    let validators = [inside("input_validators")?, inside("input_format_validators")?].concat();
    package.validators = programs(&validators, &arguments("input"))?;

    // The checker runs in the folder that takes its feedback.
    let flags = [vec!["./".into()], words(&about["validator_flags"]), arguments("output")].concat();
    let mut checkers =
        kind_among(&["custom"]).map_or(Ok(vec![]), |_| inside("output_validators"))?;
    checkers.extend(Some(folder.join("output_validator")).filter(|folder| folder.exists()));
    if checkers.is_empty() {
        compare_by(&flags, &mut package.settings)?;
    } else if checkers.len() > 1 || kind_among(&["scoring", "score"]).is_some() {
        say("note: the package's output validator is left out: it gives scores, or there are several".into());
    } else {
        package.checker = programs(&checkers, &flags)?.pop();
    }
    package.settings.many_answers = (!checkers.is_empty()).then_some(true);
    for group in ["sample", "secret"] {
        add_cases(&folder.join("data").join(group), group, &mut package)?;
    }
    Ok(package)
}

/// A string, or a list of them.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(Into::into).collect(),
        Value::Number(number) => vec![number.to_string()],
        Value::Array(values) => values.iter().flat_map(words).collect(),
        _ => Vec::new(),
    }
}

/// As the default output validator does.
fn compare_by(flags: &[String], settings: &mut Settings) -> Result<()> {
    let has = |flag: &str| flags.iter().any(|other| other == flag);
    let number = |flag: &str| {
        let pair = flags.windows(2).find(|pair| pair[0] == flag || pair[0] == "float_tolerance");
        let Some([flag, value]) = pair else { return Ok(None) };
        value.parse().map(Some).with_context(|| format!("the package's {flag} is not a number"))
    };
    settings.ignore_case = Some(!has("case_sensitive"));
    settings.layout =
        Some(if has("space_change_sensitive") { Layout::Exact } else { Layout::Loose });
    settings.absolute_tolerance = number("float_absolute_tolerance")?;
    settings.relative_tolerance = number("float_relative_tolerance")?;
    Ok(())
}

fn add_cases(folder: &Path, name: &str, package: &mut Problem) -> Result<()> {
    for path in visible_entries(folder)? {
        let name = format!("{name}/{}", file_name(&path));
        if path.is_dir() && !path.is_symlink() && extension(&path) != "files" {
            add_cases(&path, &name, package)?;
        } else if let Some(name) = name.strip_suffix(".in") {
            package.cases.push(case(name, path.clone(), path.with_extension("ans")));
        }
    }
    Ok(())
}
