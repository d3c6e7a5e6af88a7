//! `get` prints a line `ok` and then the clipboard's text. `set` puts stdin there and prints `ok`.
//! Any other first line is an error.

use std::error::Error;

use arboard::Clipboard;

fn serve() -> Result<(), Box<dyn Error>> {
    if std::env::args().nth(1).as_deref() == Some("get") {
        print!("ok\n{}", Clipboard::new()?.get_text()?);
        return Ok(());
    }
    let text = std::io::read_to_string(std::io::stdin())?;
    let mut clipboard = Clipboard::new()?;
    clipboard.set_text(&text)?;
    println!("ok");
    // There the text lives in the program that copied it, so this stays until another does.
    #[cfg(target_os = "linux")]
    let _ = arboard::SetExtLinux::wait(clipboard.set()).text(&text);
    Ok(())
}

fn main() {
    if let Err(error) = serve() {
        println!("{error}");
    }
}
