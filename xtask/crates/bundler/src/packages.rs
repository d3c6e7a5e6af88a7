//! What cargo would build for the judge: the packages, and the features of each.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Edition, Message, MetadataCommand, NodeDep, Target};
use itertools::Itertools;

use crate::cfg::Conditions;

const JUDGE: &str = "x86_64-unknown-linux-gnu";

#[derive(Default)]
pub struct Package {
    pub id: String,
    pub manifest: PathBuf,
    /// The name and the root file of its library.
    pub library: Option<(String, PathBuf)>,
    pub conditions: Conditions,
    /// By the name that its code uses, and the place in the list.
    pub dependencies: Vec<(String, usize)>,
    pub is_edition_2015: bool,
    pub is_proc_macro: bool,
    pub has_build_script: bool,
    /// The credit that other people's code is due.
    pub notice: Option<String>,
}

/// The package in `root` comes first.
pub fn of_plain_build(root: &Path) -> Result<Vec<Package>> {
    let manifest = root.join("Cargo.toml");
    let platform = ["--filter-platform".into(), JUDGE.into()];
    let metadata =
        MetadataCommand::new().manifest_path(&manifest).other_options(platform).exec()?;
    let first = metadata.root_package().context("the workspace has no root package")?;
    let resolve = metadata.resolve.as_ref().context("cargo resolved no dependencies")?;
    let features = plain_features(&manifest, &first.id.repr)?;
    let key = |package: &cargo_metadata::Package| format!("{} v{}", package.name, package.version);
    let is_proc_macro = |package| library(package).is_some_and(Target::is_proc_macro);

    let (mut found, mut packages) = (vec![first], Vec::new());
    while let Some(&package) = found.get(packages.len()) {
        let is_built = |dependency: &&NodeDep| {
            let other = &metadata[&dependency.pkg];
            dependency.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal)
                && (features.contains_key(&key(other)) || is_proc_macro(other))
        };
        let mut dependencies = Vec::new();
        for dependency in resolve[&package.id].deps.iter().filter(is_built) {
            let place = found.iter().position(|it| it.id == dependency.pkg).unwrap_or(found.len());
            found.extend((place == found.len()).then(|| &metadata[&dependency.pkg]));
            dependencies.push((dependency.name.clone(), place));
        }
        let (target, is_ours) =
            (library(package), metadata.workspace_members.contains(&package.id));
        let features = features.get(&key(package)).cloned().unwrap_or_default();
        packages.push(Package {
            id: package.id.repr.clone(),
            manifest: package.manifest_path.clone().into(),
            library: target.map(|it| (it.name.replace('-', "_"), it.src_path.clone().into())),
            conditions: Conditions { features, ..Conditions::default() },
            dependencies,
            is_edition_2015: package.edition == Edition::E2015,
            is_proc_macro: is_proc_macro(package),
            has_build_script: package.targets.iter().any(Target::is_custom_build),
            notice: target.filter(|_| !is_ours).map(|target| notice(package, target)),
        });
    }
    Ok(packages)
}

/// By `NAME vVERSION`. `cargo metadata` would add what tests and other packages turn on.
fn plain_features(manifest: &Path, package: &str) -> Result<HashMap<String, Vec<String>>> {
    let shape = "--edges=normal,no-proc-macro --prefix=none --format={f}|{p} --color=never";
    let tree = cargo(&format!("tree --target={JUDGE} {shape}"), manifest, package)?;
    let entry = |line: &str| {
        let (features, package) = line.split_once('|')?;
        let key = package.split(' ').take(2).join(" ");
        Some((key, features.split_terminator(',').map(Into::into).collect()))
    };
    Ok(String::from_utf8_lossy(&tree).lines().filter_map(entry).collect())
}

impl Package {
    /// The conditions that the build script of `other`, a part of this package's build, turns on.
    pub fn flags_from_build_script(&self, other: &Self) -> Result<Vec<(String, bool)>> {
        let messages = cargo("check --lib --message-format=json", &self.manifest, &other.id)?;
        let flags =
            Message::parse_stream(&messages[..]).flatten().flat_map(|message| match message {
                Message::BuildScriptExecuted(it) if it.package_id.repr == other.id => it.cfgs,
                _ => Vec::new(),
            });
        Ok(flags.map(|flag| (flag, true)).collect())
    }
}

/// `command` is a subcommand and its flags, none of which has a space.
fn cargo(command: &str, manifest: &Path, package: &str) -> Result<Vec<u8>> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(command.split(' ')).args(["--quiet", "--package", package, "--manifest-path"]);
    let output = cargo.arg(manifest).output().context("cannot run cargo")?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`cargo {command}` failed: {}", errors.trim());
    Ok(output.stdout)
}

fn library(package: &cargo_metadata::Package) -> Option<&Target> {
    package.targets.iter().find(|it| it.is_lib() || it.is_rlib() || it.is_proc_macro())
}

/// Name, version, copyright and licence. The copyright is in a source header or a licence file.
fn notice(package: &cargo_metadata::Package, target: &Target) -> String {
    let (name, version) = (&package.name, &package.version);
    let entries = fs_err::read_dir(package.manifest_path.with_file_name("")).into_iter().flatten();
    let licences =
        entries.flatten().filter(|it| it.file_name().to_string_lossy().starts_with("LICEN"));
    let files =
        [target.src_path.clone().into()].into_iter().chain(licences.map(|it| it.path()).sorted());
    let texts = files.flat_map(fs_err::read_to_string).collect_vec();
    let lines = texts.iter().flat_map(|text| text.lines());
    let mut lines = lines.map(|line| line.trim_start_matches(['/', ' ']).trim_end());
    let stated = lines.find(|it| it.starts_with("Copyright") && it.contains(char::is_numeric));
    let mut copyright = stated.unwrap_or("Copyright").to_owned();
    if copyright.ends_with(char::is_numeric) || stated.is_none() {
        copyright += &match package.authors.join(", ").as_str() {
            "" => format!(" the authors of {name}"),
            authors => format!(" {authors}"),
        };
    }
    let licence = package.license.as_deref().unwrap_or("see its package");
    let home = package.repository.as_ref().map_or(String::new(), |url| format!("\n// {url}"));
    format!("// {name} {version}, in part. {copyright}. Licence: {licence}.{home}")
}
