//! What cargo would build for the judge: the packages, and the features of each.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Edition, Message, MetadataCommand, Target};
use itertools::Itertools;

use crate::cfg::Conditions;

const JUDGE: &str = "x86_64-unknown-linux-gnu";

/// A Cargo package, as far as bundling needs it.
#[derive(Default)]
pub struct Package {
    pub id: String,
    pub manifest: PathBuf,
    pub library: Option<Library>,
    pub conditions: Conditions,
    pub dependencies: Vec<Dependency>,
    pub is_edition_2015: bool,
    pub is_proc_macro: bool,
    pub has_build_script: bool,
    /// The credit that other people's code is due.
    pub notice: Option<String>,
}

/// The library crate of a package.
pub struct Library {
    pub name: String,
    pub root: PathBuf,
}

/// A package that another can use.
#[derive(Clone)]
pub struct Dependency {
    /// What the user's code calls it.
    pub name: String,
    /// Its place in the list of packages.
    pub package: usize,
}

/// The package in `root`, and then all that a plain build of it needs.
pub fn of_plain_build(root: &Path) -> Result<Vec<Package>> {
    let manifest = root.join("Cargo.toml");
    let platform = ["--filter-platform".into(), JUDGE.into()];
    let metadata =
        MetadataCommand::new().manifest_path(&manifest).other_options(platform).exec()?;
    let first = metadata.root_package().context("the workspace has no root package")?;
    let resolve = metadata.resolve.as_ref().context("cargo resolved no dependencies")?;
    let features = plain_features(&manifest, &first.id.repr)?;
    let features_of = |package: &cargo_metadata::Package| {
        features.get(&format!("{} v{}", package.name, package.version))
    };

    let mut found = vec![first];
    let mut packages = Vec::new();
    while let Some(&package) = found.get(packages.len()) {
        let mut dependencies = Vec::new();
        for dependency in &resolve[&package.id].deps {
            let other = &metadata[&dependency.pkg];
            let is_normal =
                dependency.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal);
            let is_built = features_of(other).is_some() || is_proc_macro(other);
            if !is_normal || !is_built {
                continue;
            }
            let index = found.iter().position(|known| known.id == other.id).unwrap_or(found.len());
            if index == found.len() {
                found.push(other);
            }
            dependencies.push(Dependency { name: dependency.name.clone(), package: index });
        }
        let target = library(package);
        let is_users = metadata.workspace_members.contains(&package.id);
        let features = features_of(package).cloned().unwrap_or_default();
        packages.push(Package {
            id: package.id.repr.clone(),
            manifest: package.manifest_path.clone().into(),
            library: target.map(|target| Library {
                name: target.name.replace('-', "_"),
                root: target.src_path.clone().into(),
            }),
            conditions: Conditions { features, ..Conditions::default() },
            dependencies,
            is_edition_2015: package.edition == Edition::E2015,
            is_proc_macro: is_proc_macro(package),
            has_build_script: package.targets.iter().any(Target::is_custom_build),
            notice: if is_users { None } else { target.map(|target| notice(package, target)) },
        });
    }
    Ok(packages)
}

/// By `NAME vVERSION`. `cargo metadata` would add what tests and other packages turn on.
fn plain_features(manifest: &Path, package: &str) -> Result<HashMap<String, Vec<String>>> {
    let args = [
        "tree",
        "--target",
        JUDGE,
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        "--format={f}|{p}",
        "--color=never",
    ];
    let mut all = HashMap::new();
    for line in cargo(&args, manifest, package)?.lines() {
        let Some((features, package)) = line.split_once('|') else { continue };
        let name_and_version = package.split(' ').take(2).join(" ");
        all.insert(name_and_version, features.split_terminator(',').map(Into::into).collect());
    }
    Ok(all)
}

impl Package {
    /// The conditions that the build script of `other`, a part of this package's build, turns on.
    pub fn flags_from_build_script(&self, other: &Self) -> Result<Vec<String>> {
        let messages =
            cargo(&["check", "--lib", "--message-format=json"], &self.manifest, &other.id)?;
        let mut flags = Vec::new();
        for message in Message::parse_stream(messages.as_bytes()).flatten() {
            if let Message::BuildScriptExecuted(script) = message
                && script.package_id.repr == other.id
            {
                flags.extend(script.cfgs);
            }
        }
        Ok(flags)
    }
}

/// What a subcommand prints on one package.
fn cargo(args: &[&str], manifest: &Path, package: &str) -> Result<String> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(args).args(["--quiet", "--package", package, "--manifest-path"]).arg(manifest);
    let output = cargo.output().context("cannot run cargo")?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`cargo {}` failed: {}", args.join(" "), errors.trim());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

fn library(package: &cargo_metadata::Package) -> Option<&Target> {
    package
        .targets
        .iter()
        .find(|target| target.is_lib() || target.is_rlib() || target.is_proc_macro())
}

fn is_proc_macro(package: &cargo_metadata::Package) -> bool {
    library(package).is_some_and(Target::is_proc_macro)
}

/// A comment with a package's name, version, copyright and licence.
fn notice(package: &cargo_metadata::Package, target: &Target) -> String {
    let cargo_metadata::Package { name, version, .. } = package;
    let mut copyright = stated_copyright(package, target).unwrap_or("Copyright".into());
    let lacks_holder = copyright == "Copyright" || copyright.ends_with(char::is_numeric);
    if lacks_holder && package.authors.is_empty() {
        copyright += &format!(" the authors of {name}");
    } else if lacks_holder {
        copyright += &format!(" {}", package.authors.join(", "));
    }
    let licence = package.license.as_deref().unwrap_or("see its package");
    let mut notice = format!("// {name} {version}, in part. {copyright}. Licence: {licence}.");
    if let Some(url) = &package.repository {
        notice += &format!("\n// {url}");
    }
    notice
}

/// The first line of copyright with a year, in the header of the source or in a licence file.
fn stated_copyright(package: &cargo_metadata::Package, target: &Target) -> Option<String> {
    let mut files: Vec<PathBuf> = vec![target.src_path.clone().into()];
    if let Ok(entries) = fs_err::read_dir(package.manifest_path.with_file_name("")) {
        let is_licence =
            |entry: &fs_err::DirEntry| entry.file_name().to_string_lossy().starts_with("LICEN");
        files.extend(entries.flatten().filter(is_licence).map(|entry| entry.path()).sorted());
    }
    for text in files.iter().flat_map(fs_err::read_to_string) {
        for line in text.lines() {
            let line = line.trim_start_matches(['/', ' ']).trim_end();
            if line.starts_with("Copyright") && line.contains(char::is_numeric) {
                return Some(line.into());
            }
        }
    }
    None
}
