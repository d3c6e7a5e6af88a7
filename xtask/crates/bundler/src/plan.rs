//! The edits that are to be made to the text of each source.

use std::ops::Range;

use crate::source::Source;
use crate::tree::{NodeId, Tree};

/// Some bytes of a source, and the text that takes their place.
pub struct Edit {
    pub bytes: Range<usize>,
    pub text: String,
}

/// All that is changed or added, besides the cuts of what is not kept.
pub struct Plan {
    /// The name of the module that holds a module for each crate.
    pub home: String,
    /// For each source.
    pub edits: Vec<Vec<Edit>>,
    /// What stands first in the home module.
    pub preamble: String,
    pub allowed_lints: Vec<String>,
}

impl Edit {
    /// The edit that removes some bytes, and the white space after them.
    pub fn erase(source: &Source, bytes: Range<usize>) -> Self {
        let end = source.text.len() - source.text[bytes.end..].trim_start().len();
        Self { bytes: bytes.start..end, text: String::new() }
    }
}

/// The name of an exported macro in the bundle. `#[macro_export]` puts every crate's macros in its
/// root, so each needs a name apart.
pub fn exported_name(tree: &Tree, id: NodeId) -> String {
    format!("{}_{}", tree.krate(id).name, tree[id].name)
}
