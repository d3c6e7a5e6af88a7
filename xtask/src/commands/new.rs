//! `cargo xtask new`: the files of a problem, blank or from its page.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};
use referee::{decode_text, problem_names, read_text};

use crate::clipboard;
use crate::import::{companion, files, page, Address, Import};
use crate::project::Project;
use crate::terminal::{remark, report};

/// Start a problem: a solution from a template, its limits and its samples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask new --paste
  cargo xtask new --listen
  cargo xtask new 7576")]
pub struct Args {
    /// The problem's number, its URL, or a name such as abc300_a
    #[arg(value_parser = Address::parse, required_unless_present_any = ["paste", "page", "listen"])]
    problem: Option<Address>,
    /// Take the samples and limits from a BOJ page on the clipboard
    #[arg(long, group = "source")]
    paste: bool,
    /// The same from a file, or from stdin for -
    #[arg(long, value_name = "FILE", group = "source")]
    page: Option<PathBuf>,
    /// Wait for a problem or a contest from the Competitive Companion browser extension
    #[arg(long, group = "source", conflicts_with = "problem")]
    listen: bool,
    /// The port to listen on
    #[arg(long, value_name = "N", default_value_t = companion::USUAL_PORT, requires = "listen", conflicts_with_all = ["problem", "paste", "page"])]
    port: u16,
}

pub fn run(args: Args, project: &Project) -> Result<ExitCode> {
    let store = |import: Import| -> Result<()> {
        report(files::store(&import, &project.root)?.join("\n"));
        import.notes.iter().for_each(|note| report(format!("note: {note}")));
        report(format!(
            "Next: write src/bin/{0}.rs, and run `cargo xtask judge {0}`",
            import.address.name
        ));
        Ok(())
    };
    if args.listen {
        companion::receive(args.port, remark, store)?;
    } else if args.paste {
        let text = clipboard::get()
            .context("nothing was pasted; save the page as text and use --page FILE")?;
        store(page::parse(&text, args.problem)?)?;
    } else if let Some(file) = &args.page {
        store(page::parse(&read_page(file)?, args.problem)?)?;
    } else {
        let address = args.problem.expect("clap requires it");
        let name = &address.name;
        let exists = problem_names(&project.root)?.contains(name);
        ensure!(
            !exists,
            "{name} exists, as src/bin/{name}.rs or tests/cases/{name}; nothing was changed"
        );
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
    decode_text(&bytes).context("stdin is not UTF-8 text")
}
