//! What `new` starts a solution and a format with.

use std::path::Path;

use clap::ValueEnum;
use referee::read_text;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Lang {
    #[value(alias = "rust")]
    Rs,
    #[value(alias = "c++")]
    Cpp,
    C,
    Java,
    #[value(alias = "python")]
    Py,
}

pub const FORMAT: &str = include_str!("../templates/format.txt");

impl Lang {
    /// The extension, the mark of a header comment, and the code.
    pub fn template(self) -> [&'static str; 3] {
        match self {
            Self::Rs => ["rs", "//!", include_str!("../templates/solution.rs")],
            Self::Cpp => ["cpp", "//", include_str!("../templates/solution.cpp")],
            Self::C => ["c", "//", include_str!("../templates/solution.c")],
            Self::Java => ["java", "//", include_str!("../templates/solution.java")],
            Self::Py => ["py", "#", include_str!("../templates/solution.py")],
        }
    }
}

/// Whether a solution is still as `new` left it, its header aside.
pub fn is_template(file: &Path) -> bool {
    let code = read_text(file).unwrap_or_default();
    Lang::value_variants().iter().map(|lang| lang.template()).any(|[_, mark, template]| {
        let body = code.lines().skip_while(|line| line.starts_with(mark) || line.trim().is_empty());
        body.flat_map(str::split_whitespace).eq(template.split_whitespace())
    })
}
