//! The corpus and the folder that `banrye new` writes are embedded in the binary, so a new file
//! in either must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=corpus");
    println!("cargo::rerun-if-changed=examples/folders/array");
}
