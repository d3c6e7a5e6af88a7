//! The languages and the judges that we know.

use std::path::Path;

use serde::Deserialize;

use crate::files::extension;

/// The fastest come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Cpp,
    C,
    Rust,
    Java,
    Python,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    #[default]
    Boj,
    AtCoder,
    Codeforces,
    Other,
}

impl Language {
    pub fn of(file: &Path) -> Option<Self> {
        Some(match &*extension(file).to_lowercase() {
            "rs" => Self::Rust,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "py" => Self::Python,
            _ => return None,
        })
    }

    pub fn is_rust(file: &Path) -> bool {
        Self::of(file) == Some(Self::Rust)
    }
}

impl Site {
    pub fn edition(self) -> &'static str {
        if self == Self::AtCoder { "2024" } else { "2021" }
    }

    /// What it defines for C, C++ and Java.
    pub(super) fn defines(self) -> &'static str {
        match self {
            Self::Boj => "-DONLINE_JUDGE=1 -DBOJ=1",
            Self::AtCoder => "-DONLINE_JUDGE=1 -DATCODER=1",
            Self::Codeforces | Self::Other => "-DONLINE_JUDGE=1",
        }
    }
}
