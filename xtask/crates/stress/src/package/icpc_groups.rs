//! The folders of an ICPC package's cases. Each may set the arguments for the cases below it.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use referee::{
    Comparison, Judging, Layout, Numbers, Problem, extension, file_name, visible_entries,
};
use serde_json::Value;

use super::contents::{Yaml, case, words};

/// The settings that hold in one folder, or for one case.
#[derive(Clone, Default)]
pub struct Group {
    output_arguments: Vec<String>,
    /// Words, or words by the name of a validator.
    input_arguments: Value,
    /// The arguments of the solution itself.
    solution_arguments: Vec<String>,
}

/// What `problem.yaml` says of the outputs of all cases.
pub struct Outputs {
    pub has_own_checker: bool,
    pub flags: Vec<String>,
    pub most_bytes: Option<u64>,
}

impl Group {
    /// The settings in a folder that lies in this group.
    pub fn entered(&self, folder: &Path) -> Result<Self> {
        self.changed_by(&folder.join("testdata.yaml"))?.changed_by(&folder.join("test_group.yaml"))
    }

    fn changed_by(&self, file: &Path) -> Result<Self> {
        let yaml = Yaml::read(file)?;
        let first_of =
            |keys: &[&str]| keys.iter().map(|key| yaml.get(key)).find(|value| !value.is_null());
        let mut group = self.clone();
        if let Some(value) = first_of(&["output_validator_args", "output_validator_flags"]) {
            group.output_arguments = words(if value.is_object() { &value["flags"] } else { value });
        }
        if let Some(value) = first_of(&["input_validator_args", "input_validator_flags"]) {
            group.input_arguments = value.clone();
        }
        if let Some(value) = first_of(&["args"]) {
            group.solution_arguments = words(value);
        }
        Ok(group)
    }

    /// The arguments of the input validator with this name.
    pub fn input_arguments(&self, validator: &str) -> Vec<String> {
        match &self.input_arguments {
            by_name @ Value::Object(_) if by_name["name"] == validator => words(&by_name["flags"]),
            by_name @ Value::Object(_) => words(&by_name[validator]),
            for_all => words(for_all),
        }
    }

    /// Adds the cases in `folder`, which lies in this group, and in the folders below it.
    pub fn add_cases(
        &self,
        folder: &Path,
        name: &str,
        outputs: &Outputs,
        package: &mut Problem,
    ) -> Result<()> {
        let group = self.entered(folder)?;
        for path in visible_entries(folder)? {
            let name = format!("{name}/{}", file_name(&path));
            if path.is_dir() && !path.is_symlink() && extension(&path) != "files" {
                group.add_cases(&path, &name, outputs, package)?;
            }
            let Some(name) = name.strip_suffix(".in") else { continue };
            let own = group.changed_by(&path.with_extension("yaml"))?;
            if !own.solution_arguments.is_empty() || path.with_extension("files").exists() {
                let rule = "rule that gives a solution arguments or files".to_owned();
                if !package.unobeyed.contains(&rule) {
                    package.unobeyed.push(rule);
                }
                continue;
            }
            let mut stored = case(name, path.clone(), path.with_extension("ans"));
            stored.judging = Some(outputs.judging(&own)?);
            package.cases.push(stored);
        }
        Ok(())
    }
}

impl Outputs {
    /// How the outputs of a group's cases are judged.
    pub fn judging(&self, group: &Group) -> Result<Arc<Judging>> {
        let flags = [&self.flags[..], &group.output_arguments].concat();
        // The flags of a checker mean what it likes.
        let comparison = comparison(if self.has_own_checker { &[] } else { &flags })?;
        Ok(Arc::new(Judging {
            comparison,
            checker_arguments: flags,
            most_output_bytes: self.most_bytes,
        }))
    }
}

/// How the default output validator compares, given these flags.
fn comparison(flags: &[String]) -> Result<Comparison> {
    let mut comparison =
        Comparison { ignore_case: true, numbers: Numbers::AllBare, ..Comparison::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut number = || {
            let number = flags.next().and_then(|word| word.parse::<f64>().ok());
            number.with_context(|| format!("the package's {flag} is not a number"))
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignore_case = false,
            "space_change_sensitive" => comparison.layout = Layout::Verbatim,
            "float_absolute_tolerance" => comparison.absolute = Some(number()?),
            "float_relative_tolerance" => comparison.relative = Some(number()?),
            "float_tolerance" => {
                comparison.absolute = Some(number()?);
                comparison.relative = comparison.absolute;
            }
            _ => bail!(
                "the package gives the default output validator `{flag}`, which it does not take"
            ),
        }
    }
    Ok(comparison)
}
