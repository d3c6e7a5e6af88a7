//! On Linux, a program's measured memory is never below that of the supervisor that forks it. A
//! position-independent supervisor has 1 MB of relocated tables more.

fn main() {
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
