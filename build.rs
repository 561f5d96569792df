//! Rebuilds when the corpus or a built-in judge changes, because the library embeds them.

fn main() {
    println!("cargo::rerun-if-changed=corpus");
    println!("cargo::rerun-if-changed=src/judge/builtin");
}
