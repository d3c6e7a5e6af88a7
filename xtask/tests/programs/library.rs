//! A library that uses the language broadly, for `bundle.rs` to bundle with `next_solution.rs`.
#![deny(unsafe_code)]

pub mod nested;

#[macro_use]
mod private_macros {
    macro_rules! twice {
        ($value:expr) => {
            $value * 2
        };
    }

    #[macro_export]
    macro_rules! area {
        ($side:expr) => {
            $crate::area!($side, $side)
        };
        ($width:expr, $height:expr) => {
            $crate::nested::deep::multiply($width, $height)
        };
    }
}

/// Shares its name with a module.
#[macro_export]
macro_rules! text {
    ($value:expr, $method:ident) => {
        $value.$method()
    };
}

#[macro_export]
macro_rules! unreached_macro {
    () => {};
}

pub mod prelude {
    pub use crate::area;
    pub use crate::shapes::{Heading::*, Measure as _, *};
    pub use itertools::Itertools;
    pub use std::collections::*;
    pub use std::fmt::Write;
}

pub mod text {
    const WIDTH: usize = 6;
    const GREETING: &str = "안녕";
    pub const RAW: &str = r#"boj::x "crate::y"
    /// 문서가 아님

  #[cfg(test)] \n"#;

    /// 이 문서는 사라진다.
    pub fn greet() -> String {
        // 이 주석은 남는다.
        format!("{GREETING:>WIDTH$}")
    }
}

pub mod shapes {
    use ::itertools::Itertools as _;
    use std::ops::{Add, Mul, Neg};

    #[derive(Clone, Copy, Debug)]
    pub struct Point(pub i32, pub i32);
    type Spot = Point;

    pub enum Heading {
        North,
        South,
    }

    pub struct UnreachedType;

    impl Neg for UnreachedType {
        type Output = Self;
        fn neg(self) -> Self {
            self
        }
    }

    impl Spot {
        pub fn flipped(self) -> Self {
            Self(self.1, self.0)
        }

        pub fn joined(self) -> String {
            [self.0, self.1].iter().join("/")
        }

        pub fn unreached_method(self) {}
    }

    macro_rules! operator {
        ($name:ident, $method:ident, $type:ty) => {
            impl $name for $type {
                type Output = Self;
                fn $method(self, other: Self) -> Self {
                    Self(self.0.$method(other.0), self.1.$method(other.1))
                }
            }
        };
    }
    operator!(Add, add, Point);

    impl Mul<Point> for ::std::primitive::i32 {
        type Output = Point;
        fn mul(self, point: Point) -> Point {
            Point(self * point.0, self * point.1)
        }
    }

    pub trait Measure {
        fn size(&self) -> i32;

        fn doubled(&self) -> i32 {
            twice!(self.size())
        }

        fn only_overridden(&self) {}

        fn unreached_default(&self) {}
    }

    macro_rules! measure {
        ($($type:ty),*) => {$(
            impl Measure for $type {
                fn size(&self) -> i32 {
                    area!(i32::from(*self))
                }

                fn only_overridden(&self) {}
            }
        )*};
    }
    measure!(u8, i16);

    macro_rules! unit {
        ($name:ident) => {
            #[derive(Debug)]
            pub struct $name;
        };
    }
    pub struct OnlyInferred;

    pub trait Tagged<Tag> {
        fn tag(&self) {}
    }

    impl Tagged<OnlyInferred> for Point {}

    unit!(Metre);
    unit!(UnreachedUnit);
}

#[cfg(test)]
mod unreached_tests {}
