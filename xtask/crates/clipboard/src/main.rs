//! `get` prints a line `ok` and then the clipboard's text, and `html` the same for its HTML.
//! `set` puts stdin there and prints `ok`. Any other first line is an error.

use std::error::Error;

use arboard::Clipboard;

fn serve() -> Result<(), Box<dyn Error>> {
    if let Some(request @ ("get" | "html")) = std::env::args().nth(1).as_deref() {
        let mut clipboard = Clipboard::new()?;
        print!(
            "ok\n{}",
            if request == "get" { clipboard.get_text() } else { clipboard.get().html() }?
        );
        return Ok(());
    }
    let text = std::io::read_to_string(std::io::stdin())?;
    let mut clipboard = Clipboard::new()?;
    clipboard.set_text(&text)?;
    println!("ok");
    // On Linux the text lives in the program that copied it. So this stays until something else is
    // copied, or the desktop is gone.
    while cfg!(target_os = "linux") && clipboard.get_text().is_ok_and(|held| held == text) {
        std::thread::sleep(std::time::Duration::from_secs(2));
    }
    Ok(())
}

fn main() {
    if let Err(error) = serve() {
        println!("{error}");
    }
}
