//! A module of `library.rs` in a file of its own.

pub mod deep {
    pub(crate) use super::super::shapes::Heading;

    pub fn multiply(a: i32, b: i32) -> i32 {
        #[cfg(feature = "default")]
        return a * b;
        #[cfg(not(feature = "default"))]
        return 0;
    }

    pub fn is_north(heading: &Heading) -> bool {
        use crate::shapes::Heading::*;
        matches!(heading, North)
    }

    pub fn unreached_function() -> &'static str {
        include_str!("nested.rs")
    }
}
