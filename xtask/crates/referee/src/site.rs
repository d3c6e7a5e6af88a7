//! The judges that we know.

use serde::Deserialize;

/// The judge that a problem is on.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Boj,
    AtCoder,
    Codeforces,
    Other,
}

impl Site {
    /// The flags that define the judge's macros, or its properties on the JVM.
    pub(crate) fn defines(self) -> &'static [&'static str] {
        match self {
            Self::Boj => &["-DONLINE_JUDGE=1", "-DBOJ=1"],
            Self::AtCoder => &["-DONLINE_JUDGE=1", "-DATCODER=1"],
            Self::Codeforces | Self::Other => &["-DONLINE_JUDGE=1"],
        }
    }

    /// Whether slow languages get BOJ's extra time and memory, unless the problem says otherwise.
    pub(crate) fn gives_extras(self) -> bool {
        matches!(self, Self::Boj | Self::Other)
    }
}
