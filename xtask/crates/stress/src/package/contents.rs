//! What both layouts of a package are made of.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use referee::{
    Helper, Listener, Owner, StoredCase, extension, file_name, languages, read_text,
    visible_entries,
};
use serde_json::Value;

/// Files beside a package's programs that are no programs.
const NOT_PROGRAMS: [&str; 5] = ["h", "hpp", "md", "txt", "yaml"];

/// A YAML file of a package.
pub struct Yaml {
    file: PathBuf,
    root: Value,
}

impl Yaml {
    /// A file that is missing or empty has no keys.
    pub fn read(file: &Path) -> Result<Self> {
        let text = if file.exists() { read_text(file)? } else { String::new() };
        let root = serde_saphyr::from_str(&text).with_context(|| file.display().to_string())?;
        Ok(Self { file: file.into(), root })
    }

    /// The value of a key such as `limits.memory`. That of a missing key is null.
    pub fn get(&self, key: &str) -> &Value {
        key.split('.').fold(&self.root, |value, part| &value[part])
    }

    /// A number above zero. Packages write 0 for a limit that they do not know.
    pub fn limit(&self, key: &str) -> Result<Option<f64>> {
        match self.get(key) {
            Value::Null => Ok(None),
            Value::Number(number) => Ok(number.as_f64().filter(|&number| number != 0.0)),
            other => bail!("{}: `{key}` must be a number, not {other}", self.file.display()),
        }
    }

    /// A flag that is off unless it is there.
    pub fn flag(&self, key: &str) -> Result<bool> {
        match self.get(key) {
            Value::Null => Ok(false),
            Value::Bool(flag) => Ok(*flag),
            other => bail!("{}: `{key}` must be true or false, not {other}", self.file.display()),
        }
    }
}

/// The words of a string, or of a list of them.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(Into::into).collect(),
        Value::Number(number) => vec![number.to_string()],
        Value::Array(values) => values.iter().flat_map(words).collect(),
        _ => Vec::new(),
    }
}

/// A case of a package, whose answer need not exist.
pub fn case(name: &str, input: PathBuf, answer: PathBuf) -> StoredCase {
    StoredCase {
        name: format!("package/{name}"),
        input,
        answer,
        needs_answer: false,
        is_sample: name.starts_with("sample"),
        is_from_package: true,
        judging: None,
    }
}

/// A source file, or a folder with one source file and its headers. Anything else is named and left out.
pub fn program(path: &Path, owner: Owner, listener: &dyn Listener) -> Result<Option<Helper>> {
    let mut name = format!("the package's {}", file_name(path));
    let mut sources = if path.is_dir() { visible_entries(path)? } else { vec![path.into()] };
    sources.retain(|file| languages::of_file(file).is_some());
    if path.join("__main__.py").is_file() {
        sources = vec![path.join("__main__.py")];
    }
    let has_script = path.join("build").exists() || path.join("run").exists();
    let why = match &sources[..] {
        _ if has_script => "it has a build or run script",
        [file] => {
            if path.is_dir() {
                name += &format!("/{}", file_name(file));
            }
            let mut places = file.ancestors().map(|above| above.join("third_party/testlib"));
            let include = places.find(|folder| folder.join("testlib.h").exists());
            return Ok(Some(Helper { name, owner, include, ..Helper::own(file) }));
        }
        [] if NOT_PROGRAMS.contains(&extension(path).as_str()) => return Ok(None),
        [] => "we cannot run its language",
        _ => "it has several source files",
    };
    listener.note(&format!("note: {name} is left out: {why}"));
    Ok(None)
}
