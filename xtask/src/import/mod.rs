//! Starting a problem from a copied page or from the browser.

mod address;
pub mod companion;
mod document;
mod facts;
pub mod files;
pub mod html;
mod page;
mod server;
mod statement;
mod text;
mod text_samples;
mod tolerance;

pub use address::Address;
pub use facts::Import;
pub use page::Page;

/// Reads a saved page, or its text.
pub fn parse_page(text: &str) -> anyhow::Result<Page> {
    match html::parse(text)? {
        Some(page) => Ok(page),
        None => text::parse(text),
    }
}
