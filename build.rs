//! Rebuilds when the corpus changes, because the library embeds it.

fn main() {
    println!("cargo::rerun-if-changed=corpus");
}
