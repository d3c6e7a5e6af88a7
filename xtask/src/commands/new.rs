//! `cargo xtask new`: the files of a problem, blank or from its page.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use referee::{decode_text, problem_names, read_text};

use crate::clipboard;
use crate::import::{Address, Import, companion, files, html, parse_page};
use crate::project::{Project, shown};
use crate::templates::Lang;
use crate::terminal::{remark, report};

/// Start a problem: a solution from a template, its limits, its samples and a format to fill in
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask new --paste
  cargo xtask new --listen
  cargo xtask new 7576 --lang cpp")]
pub struct Args {
    /// The problem's number, its URL, or a name such as abc300_a
    #[arg(value_parser = Address::parse, required_unless_present_any = ["paste", "page", "listen"])]
    problem: Option<Address>,
    /// Take the samples and limits from a BOJ page on the clipboard
    #[arg(long, group = "source")]
    paste: bool,
    /// The same from a saved page or its text, or from stdin for -
    #[arg(long, value_name = "FILE", group = "source")]
    page: Option<PathBuf>,
    /// Wait for a problem or a contest from the Competitive Companion browser extension
    #[arg(long, group = "source", conflicts_with = "problem")]
    listen: bool,
    /// The language of the solution [default: rs]
    #[arg(long, ignore_case = true)]
    lang: Option<Lang>,
    /// The port to listen on
    #[arg(long, value_name = "N", default_value_t = companion::USUAL_PORT, requires = "listen", conflicts_with_all = ["problem", "paste", "page"])]
    port: u16,
}

pub fn run(args: Args, project: &Project) -> Result<ExitCode> {
    let store = |import: Import| -> Result<()> {
        let (solution, lines) = files::store(&import, args.lang, &project.root)?;
        report(lines.join("\n"));
        import.notes.iter().for_each(|note| report(format!("note: {note}")));
        import.warnings.iter().for_each(|warning| remark(format!("warning: {warning}")));
        let (solution, name) = (shown(&solution), import.address.name);
        report(format!("Next: write {solution}, and run `cargo xtask judge {name}`"));
        Ok(())
    };
    if args.listen {
        companion::receive(args.port, &project.root, store)?;
    } else if args.paste {
        let advice = "nothing was pasted; save the page and use --page FILE";
        let as_text = || parse_page(&clipboard::get().context(advice)?);
        let as_html = clipboard::get_html().as_deref().map(html::parse).transpose()?.flatten();
        store(as_html.map_or_else(as_text, Ok)?.into_import(args.problem)?)?;
    } else if let Some(file) = &args.page {
        store(parse_page(&read_page(file)?)?.into_import(args.problem)?)?;
    } else {
        let address = args.problem.expect("clap requires it");
        let name = &address.name;
        let exists = problem_names(&project.root)?.contains(name);
        ensure!(!exists, "{name} exists, in src/bin or tests/cases; nothing was changed");
        store(Import::new(address).with_notes_on_gaps())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn read_page(file: &Path) -> Result<String> {
    if file != Path::new("-") {
        return read_text(file);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    decode_text(&bytes, "stdin")
}
