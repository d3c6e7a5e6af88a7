//! Rust that needs more than its own file. It is built as it would be handed in: bundled.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use bundler::Linked;
use referee::languages::{Rust, rust_edition, rustc_stack_flag};
use referee::{
    Builder, Built, Keep, Language, Profile, Program, RustProject, Site, Source, SourceMap, shown,
    stem,
};

use crate::places::Places;
use crate::{bundle_file, cargo};

/// Just under the least size that a judge allows, with room for the banner.
const READABLE_BYTES: usize = 63_800;

/// How rustc says that a path starts with a crate that it does not know.
const UNKNOWN_CRATE: [&str; 2] = ["unlinked crate", "might be missing"];

/// The way from a Rust file to its crates and modules.
pub struct Crates {
    pub places: Places,
}

impl Crates {
    fn link(&self, file: &Path, site: Site) -> Result<Linked> {
        Linked::new(self.places.cargo_package_of(file).as_deref(), file, rust_edition(site))
    }

    /// The clone, if `file` is one of its solutions.
    fn clone_with(&self, file: &Path) -> Option<&Path> {
        let file = std::path::absolute(file).ok()?;
        self.places.clone.as_deref().filter(|_| file.starts_with(&self.places.attempts))
    }

    /// Builds a solution in `src/bin` that cannot be bundled.
    fn build_with_cargo(&self, clone: &Path, source: &Source, builder: &Builder) -> Result<Built> {
        let file = &source.original;
        let binary = if stem(file) == "main" { stem(&source.home()) } else { stem(file) };
        let home = builder.cache.entry("cargo")?;
        let profile = if builder.profile.has_checks() { "dev" } else { "release" };
        let lock = fs_err::File::create(home.join(format!("{profile}.lock")))?;
        lock.file().lock()?;
        let target = home.to_str().context("the cache folder's path is not UTF-8")?;
        let package =
            cargo::command(clone).arg("pkgid").output().context("cannot run cargo")?.stdout;
        let package = String::from_utf8_lossy(&package);
        let mut args = vec!["-p", package.trim(), "--profile", profile, "--target-dir", target];
        // Cargo takes a file with an old time for unchanged, which after `mv` or `cp -p` it is not.
        let cleaned = cargo::command(clone).args(["clean", "--quiet"]).args(&args).output()?;
        ensure!(cleaned.status.success(), "cannot remove the old build in {target}");
        let stack = rustc_stack_flag(builder.stack_bytes);
        args.extend(["--bin", &binary, "--"]);
        args.extend(stack.as_deref());
        let built = cargo::build(clone, &args, &*builder.listener)?;
        let Built::Ready(program) = built else { return Ok(built) };

        // The next build, by another command, would remove it while it is being judged.
        let checksum = crc32fast::hash(&fs_err::read(program.executable())?);
        let copy = builder
            .cache
            .entry(format!("cargo-{checksum:08x}"))?
            .join("main")
            .with_extension(EXE_EXTENSION);
        fs_err::rename(program.executable(), &copy)?;
        let within_clone = std::path::absolute(file)?.strip_prefix(clone)?.to_owned();
        let mut program = Program::new(copy).in_scratch_folder();
        program.source = Some(Arc::new(SourceMap::new(file, &source.text, clone, &within_clone)));
        Ok(Built::Ready(program))
    }
}

impl RustProject for Crates {
    fn build(&self, source: &Source, refusal: &str, builder: &Builder) -> Result<Option<Built>> {
        let file = &source.original;
        let linked = self.link(file, builder.site).ok().filter(Linked::has_other_files);
        let mut built = None;
        if let Some(linked) = linked {
            built = Some(match linked.bundle(usize::MAX) {
                Ok(bundle) => {
                    let code = format!("{}\n{}", bundle.source, bundle.crates).into();
                    let built = Rust.build_source(Source { code, ..source.clone() }, builder)?;
                    // Cargo would use the older edition.
                    if built.ready().is_some() || builder.site == Site::AtCoder {
                        return Ok(Some(built));
                    }
                    built
                }
                Err(error) => Built::Refused(format!("{error:#}")),
            });
        }
        if let Some(clone) = self.clone_with(file)
            && builder.profile != Profile::Sampled
        {
            return self.build_with_cargo(clone, source, builder).map(Some);
        }
        let names_a_crate = UNKNOWN_CRATE.iter().any(|words| refusal.contains(words));
        if built.is_none() && names_a_crate && self.places.cargo_package_of(file).is_none() {
            bail!(
                "{refusal}\n{} seems to use a crate, and that needs a Cargo project. \
                 Put the file in one, and add the crate with `cargo add`",
                shown(file)
            );
        }
        Ok(built)
    }

    fn bundle(&self, file: &Path, builder: &Builder, keep: Keep) -> Result<String> {
        if self.places.cargo_package_of(file).is_none() {
            // This is the error if it uses a crate.
            Rust.build(file, builder)?;
        }
        let linked = self.link(file, builder.site)?;
        let bundle = match keep {
            Keep::WhatIsUsed => linked.bundle(READABLE_BYTES)?,
            Keep::Everything => linked.bundle_unpruned(READABLE_BYTES)?,
        };
        for warning in &bundle.warnings {
            builder.listener.note(&format!("warning: {warning}"));
        }
        Ok(bundle_file::text(&bundle))
    }

    fn own_files(&self, file: &Path) -> Result<Vec<PathBuf>> {
        Ok(self.link(file, Site::Boj)?.own_files())
    }
}
