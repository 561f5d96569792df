//! Source files in each language. Each prints 1, which is right on the one-cell board only.

use crate::{Ran, Sandbox};

/// With only Rust installed the tests must still pass, but CI installs every toolchain.
pub fn has(tool: &str) -> bool {
    let installed = Sandbox::new().run(&format!("command -v {tool}")).status == 0;
    assert!(installed || std::env::var_os("CI").is_none(), "{tool} is missing");
    if !installed {
        eprintln!("skipped: {tool} is not installed");
    }
    installed
}

fn check(name: &str, source: &str, flags: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write(name, source);
    let ran = sandbox.run(&format!(
        "gridfuzz check barn '{name}' --cases 3 --json --shrink-time 0 --no-save {flags}"
    ));
    assert_eq!(sandbox.list("."), [name], "the build left something behind");
    ran
}

fn builds_and_runs(tool: &str, name: &str, source: &str) {
    if has(tool) {
        let report = check(name, source, "").exits(1).json();
        assert_eq!(report["cases"], 2);
        assert_eq!(
            [&report["findings"][0]["kind"], &report["findings"][0]["actual"]],
            ["wrong-answer", "1"]
        );
        check(name, "int main( { oops", "").refuses(&format!("cannot build {name}"));
    }
}

#[test]
fn c() {
    builds_and_runs(
        "cc",
        "a b.c",
        "#include <stdio.h>\nint main(void) { int class = 1; printf(\"%d\", class); }",
    );
}

#[test]
fn cpp() {
    builds_and_runs(
        "c++",
        "a.cpp",
        "#include <cstdio>\nconsteval int one() { return 1; }\nint main() { printf(\"%d\", one()); }",
    );
}

#[test]
fn cpp_for_an_old_windows_judge() {
    if has("c++") {
        let source = "#include <iostream>\nint main() { __int64 a; memset(&a, 0, 8); printf(\"%I64d\", a + (1LL << 40)); }";
        assert_eq!(check("a.cpp", source, "").finding()["actual"], "1099511627776");
    }
}

#[test]
fn a_source_that_opens_a_fixed_file_gets_a_hint() {
    let source = "fn main() { std::fs::read(\"input.txt\").unwrap(); }";
    assert!(
        check("a.rs", source, "").finding()["hints"][0].as_str().unwrap().contains("input.txt")
    );
}

#[test]
fn rust() {
    builds_and_runs("rustc", "1189 (a).rs", "fn main() { println!(\"1\") }");
    let overflows = "fn main() { println!(\"{}\", std::env::args().count() as u8 + 255) }";
    assert!(
        check("a.rs", overflows, "").finding()["stderr"].as_str().unwrap().contains("overflow")
    );
}

#[test]
fn python() {
    builds_and_runs("python3", "a.py", "open('litter', 'w'); print(1)");
}

#[test]
fn java() {
    let source = "package 백준.dfs; public class 컴백홈 { public static void main(String[] a) { System.out.print(1); } }";
    builds_and_runs("javac", "solution.java", source);
}

#[test]
fn javascript() {
    builds_and_runs("node", "a.js", "require('fs').readFileSync('/dev/stdin'); console.log(1)");
}

#[test]
fn sanitizers_catch_a_bad_read_but_not_a_leak() {
    if has("c++") {
        let source = |index: u8| {
            format!(
                "#include <cstdio>\nint main() {{ volatile int* a = new int[2](); printf(\"%d\", 1 + 0 * a[{index}]); }}"
            )
        };
        assert_eq!(check("a.cpp", &source(1), "--sanitize").finding()["kind"], "wrong-answer");
        let finding = check("a.cpp", &source(2), "--sanitize").finding();
        assert_eq!(finding["kind"], "crash");
        assert!(finding["stderr"].as_str().unwrap().contains("a.cpp:2"), "{finding}");
    }
}

#[test]
fn what_cannot_be_built_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cpp", "int main() {}");
    sandbox.write("a.txt", "");
    sandbox
        .run(&format!("PATH=/nowhere '{}' check barn a.cpp", crate::GRIDFUZZ))
        .refuses("is not installed");
    sandbox.run("gridfuzz check barn a.txt").refuses("put `--` before it");
    sandbox.run("gridfuzz check barn b.cpp").refuses("cannot read b.cpp");
}
