//! `new`: the files of a problem, blank or from its page.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use referee::{Lang, decode_text, read_text, shown};

use crate::attempt::parse_language;
use crate::clipboard;
use crate::import::{Address, Import, Page, companion, files, html, parse_page};
use crate::places::{Places, typed_command};
use crate::terminal::Terminal;

/// Start a problem: a solution from a template, its limits, its samples and a format to fill in
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj new --paste
  boj new --listen
  boj new 7576 --lang py")]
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
    /// The language of the solution [default: rs in a clone, and cpp elsewhere]
    #[arg(long, value_parser = parse_language)]
    lang: Option<Lang>,
    /// The port to listen on
    #[arg(long, value_name = "N", default_value_t = companion::USUAL_PORT)]
    #[arg(requires = "listen", conflicts_with_all = ["problem", "paste", "page"])]
    port: u16,
}

pub fn run(args: Args, places: &Places, terminal: &Arc<Terminal>) -> Result<ExitCode> {
    let store = |import: Import| store(&import, args.lang, places, terminal);
    if args.listen {
        companion::receive(args.port, places, terminal.clone(), store)?;
    } else if args.paste {
        store(pasted_page(terminal)?.into_import(args.problem)?)?;
    } else if let Some(file) = &args.page {
        store(parse_page(&read_page(file)?)?.into_import(args.problem)?)?;
    } else {
        let address = args.problem.expect("clap requires it");
        ensure_new(&address.name, places)?;
        store(Import::new(address).with_notes_on_gaps())?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Outside a clone, a solution often comes before its cases.
fn ensure_new(name: &str, places: &Places) -> Result<()> {
    let folder = places.cases_of(name);
    ensure!(!folder.exists(), "{name} exists, in {}; nothing was changed", shown(&folder));
    if places.clone.is_some() {
        for file in places.solutions_of(name)? {
            let is_blank = read_text(&file).is_ok_and(|code| code.trim().is_empty());
            ensure!(is_blank, "{name} exists, as {}; nothing was changed", shown(&file));
        }
    }
    Ok(())
}

fn store(
    import: &Import,
    language: Option<Lang>,
    places: &Places,
    terminal: &Terminal,
) -> Result<()> {
    let stored = files::store(import, language, places)?;
    terminal.report(stored.lines.join("\n"));
    for note in &import.notes {
        terminal.report(format!("note: {note}"));
    }
    for warning in &import.warnings {
        terminal.remark(format!("warning: {warning}"));
    }
    let mut judge = format!("{} judge {}", typed_command(), import.address.name);
    if let Some(flag) = stored.language_flag {
        judge += &format!(" --lang {flag}");
    }
    terminal.report(format!("Next: write {}, and run `{judge}`", shown(&stored.solution)));
    Ok(())
}

/// A browser copies HTML beside the text, and only that shows exactly where a sample ends.
fn pasted_page(terminal: &Terminal) -> Result<Page> {
    if let Some(html) = clipboard::get_html(terminal)
        && let Some(page) = html::parse(&html)?
    {
        return Ok(page);
    }
    let advice = "nothing was pasted; save the page and use --page FILE";
    parse_page(&clipboard::get(terminal).context(advice)?)
}

fn read_page(file: &Path) -> Result<String> {
    if file != Path::new("-") {
        return read_text(file);
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    decode_text(&bytes, "stdin")
}
