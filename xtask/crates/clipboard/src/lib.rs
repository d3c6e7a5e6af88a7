//! The clipboard, served by a process of its own.
//!
//! `get` prints a line `ok` and then the clipboard's text, and `html` the same for its HTML. `set`
//! puts stdin there and prints `ok`. `check` only prints `ok`. Any other first line is an error.

use std::error::Error;
use std::time::Duration;

use arboard::Clipboard;

/// Carries out one request.
pub fn serve(request: &str) {
    if let Err(error) = try_to_serve(request) {
        println!("{error}");
    }
}

fn try_to_serve(request: &str) -> Result<(), Box<dyn Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let mut clipboard = Clipboard::new()?;
    match request {
        "get" => print!("ok\n{}", clipboard.get_text()?),
        "html" => print!("ok\n{}", clipboard.get().html()?),
        "set" => {
            clipboard.set_text(&text)?;
            println!("ok");
            // On Linux the text lives in the program that copied it. So this stays until something
            // else is copied, or the desktop is gone.
            while cfg!(target_os = "linux") && clipboard.get_text().is_ok_and(|held| held == text) {
                std::thread::sleep(Duration::from_secs(2));
            }
        }
        _ => println!("ok"),
    }
    Ok(())
}
