//! The corpus is embedded in the binary, so a new case must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=corpus");
}
