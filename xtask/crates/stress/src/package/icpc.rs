//! The ICPC layout: the Kattis problem package format, in its versions `legacy` and `2025-09`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use referee::{
    Helper, Listener, MB, Owner, PackageLimits, Problem, StatedLimits, read_text, stem,
    visible_entries,
};

use super::contents::{Yaml, program, words};
use super::icpc_groups::{Group, Outputs};

/// What the spec gives as the usual default.
const USUAL_MEGABYTES: f64 = 2048.0;
/// The kinds of problem in which a solution does more than read an input and print an answer.
const OTHER_KINDS: [&str; 3] = ["interactive", "multi-pass", "submit-answer"];

/// Reads such a folder.
pub fn read(folder: &Path, listener: &dyn Listener) -> Result<Problem> {
    let about = Yaml::read(&folder.join("problem.yaml"))?;
    let mut package = Problem { package_limits: limits(folder, &about)?, ..Problem::default() };
    let kinds = [words(about.get("type")), words(about.get("validation"))].concat();
    if let Some(why) = obstacle(folder, &kinds) {
        listener.note(&format!(
            "note: the package's tests and programs are left out: we cannot obey its {why}"
        ));
        package.unobeyed.push(why);
        return Ok(package);
    }
    let is_scored = kinds.iter().any(|kind| kind == "scoring" || kind == "score");
    if is_scored {
        package.unobeyed.push("scoring".into());
    }
    if about.get("constants").is_object() {
        package.unobeyed.push("`constants`".into());
    }
    if folder.join("static_validator").exists() {
        package.unobeyed.push("static validator".into());
    }

    let checkers = output_validators(folder, &kinds, listener)?;
    let has_own_checker = !checkers.is_empty() || kinds.iter().any(|kind| kind == "custom");
    if has_own_checker {
        package.settings.many_answers = Some(true);
        match &checkers[..] {
            [only] if !is_scored => package.checker = program(only, Owner::IcpcPackage, listener)?,
            [] => listener.note("note: the package asks for an output validator, and has none"),
            _ => listener.note("note: the package's output validator is left out: it gives scores, or there are several"),
        }
    }
    let outputs = Outputs {
        has_own_checker,
        flags: words(about.get("validator_flags")),
        most_bytes: about.limit("limits.output")?.map(|megabytes| megabytes as u64 * MB),
    };
    let data = Group::default().entered(&folder.join("data"))?;
    for name in ["sample", "secret"] {
        data.add_cases(&folder.join("data").join(name), name, &outputs, &mut package)?;
    }

    // Generated inputs stand for the secret tests.
    let secret = data.entered(&folder.join("data/secret"))?;
    package.judging = Some(outputs.judging(&secret)?);
    package.references = programs(&folder.join("submissions/accepted"), listener)?;
    for name in ["input_validators", "input_format_validators"] {
        for validator in programs(&folder.join(name), listener)? {
            let arguments = secret.input_arguments(&stem(&validator.file));
            package.validators.push(Helper { arguments, ..validator });
        }
    }
    Ok(package)
}

/// Why a solution cannot be run as the package wants.
fn obstacle(folder: &Path, kinds: &[String]) -> Option<String> {
    if let Some(kind) = kinds.iter().find(|kind| OTHER_KINDS.contains(&kind.as_str())) {
        return Some(format!("type `{kind}`"));
    }
    folder.join("include").exists().then(|| "`include` folder".into())
}

fn limits(folder: &Path, about: &Yaml) -> Result<PackageLimits> {
    let time_seconds = match about.limit("limits.time_limit")? {
        None => time_limit_beside(folder)?,
        stated => stated,
    };
    let memory_mb = Some(about.limit("limits.memory")?.unwrap_or(USUAL_MEGABYTES) as u32);
    Ok(PackageLimits {
        stated: StatedLimits { time_seconds, memory_mb },
        are_for_all_languages: true,
    })
}

/// `legacy` has no key for the time limit, so judges keep it in files of their own.
fn time_limit_beside(folder: &Path) -> Result<Option<f64>> {
    let parse = |text: &str, file: &Path| {
        let number = text.trim().trim_matches(['\'', '"']).parse();
        number
            .map(Some)
            .with_context(|| format!("{}: the time limit is not a number", file.display()))
    };
    let plain = folder.join(".timelimit");
    if plain.exists() {
        return parse(&read_text(&plain)?, &plain);
    }
    let ini = folder.join("domjudge-problem.ini");
    if ini.exists() {
        for (key, value) in read_text(&ini)?.lines().filter_map(|line| line.split_once('=')) {
            if key.trim() == "timelimit" {
                return parse(value, &ini);
            }
        }
    }
    Ok(None)
}

fn output_validators(
    folder: &Path,
    kinds: &[String],
    listener: &dyn Listener,
) -> Result<Vec<PathBuf>> {
    if folder.join("output_validator").exists() {
        return Ok(vec![folder.join("output_validator")]);
    }
    let validators = visible_entries(&folder.join("output_validators"))?;
    if validators.is_empty() || kinds.iter().any(|kind| kind == "custom") {
        return Ok(validators);
    }
    if kinds.iter().any(|kind| kind == "default") {
        listener.note(
            "note: output_validators/ is not used, as problem.yaml says `validation: default`",
        );
        return Ok(Vec::new());
    }
    listener
        .note("note: output_validators/ is used, though problem.yaml lacks `validation: custom`");
    Ok(validators)
}

fn programs(folder: &Path, listener: &dyn Listener) -> Result<Vec<Helper>> {
    let mut helpers = Vec::new();
    for path in visible_entries(folder)? {
        helpers.extend(program(&path, Owner::IcpcPackage, listener)?);
    }
    Ok(helpers)
}
