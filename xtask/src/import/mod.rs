//! Starting a problem from a copied page or from the browser.

mod address;
pub mod companion;
mod facts;
pub mod files;
pub mod html;
mod listener;
mod page;
mod statement;
mod text;

pub use address::Address;
pub use facts::Import;

/// A saved page, or its text.
pub fn parse_page(text: &str) -> anyhow::Result<page::Page> {
    html::parse(text)?.map_or_else(|| text::parse(text), Ok)
}
