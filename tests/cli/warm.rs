//! Python and Java start once, and no verdict changes for it.

use crate::Sandbox;

/// Each counts the words of its input, logs which process serves it, and does `{}`.
const PYTHON: &str = "
import os, sys
words = sys.stdin.read().split()
open(os.environ['LOG'], 'a').write(f'{os.getppid()}\\n')
{}
print(len(words))
";

const JAVA: &str = r#"
import java.io.*;
import java.util.*;
public class Main {
    static int words;
    public static void main(String[] arguments) throws Exception {
        Scanner input = new Scanner(System.in);
        List<String> all = new ArrayList<>();
        for (; input.hasNext(); words++) all.add(input.next());
        input.close();
        try (Writer log = new FileWriter(System.getenv("LOG"), true)) {
            log.write(new File("/proc/self").getCanonicalPath() + "\n");
        }
        {}
        new Thread(() -> System.out.println(words)).start();
    }
}
"#;

/// The report, and how many different lines the runs logged.
fn check(name: &str, source: &str, flags: &str) -> (serde_json::Value, usize) {
    let sandbox = Sandbox::new();
    sandbox.write(name, source);
    let check = "gridfuzz check barn --reference-command 'wc -w' --seed 1 --cases 25 --jobs 1 --shrink-time 0 --json";
    let report = sandbox.run(&format!("LOG=$PWD/log {check} {flags} {name}")).json();
    let log = sandbox.read("log");
    (report, log.lines().collect::<std::collections::HashSet<_>>().len())
}

fn kind(name: &str, source: &str, flags: &str) -> String {
    check(name, source, flags).0["findings"][0]["kind"].as_str().unwrap_or("none").to_owned()
}

/// A generous limit, so that a busy machine does not keep the runs cold.
const PATIENT: &str = "--timeout 1m";

#[test]
fn python_is_forked_from_one_interpreter_with_no_state_between_cases() {
    let stateful = PYTHON.replace(
        "{}",
        "assert not hasattr(os, 'mark') and os.fstat(0).st_size == os.lseek(0, 0, 1)\nos.mark = 1",
    );
    for (flags, is_warm) in [(PATIENT, true), ("--new-process", false)] {
        let (report, parents) = check("a.py", &stateful, flags);
        assert_eq!(
            (&report["cases"], &report["findings"][0], parents > 1),
            (&25.into(), &serde_json::Value::Null, is_warm)
        );
    }
}

#[test]
fn java_loads_its_classes_afresh_unless_it_needs_its_own_process() {
    for (statement, is_warm) in [("", true), ("if (words < 0) System.exit(1);", false)] {
        let (report, processes) = check("Main.java", &JAVA.replace("{}", statement), PATIENT);
        assert_eq!(
            (&report["cases"], &report["findings"][0], processes < 25),
            (&25.into(), &serde_json::Value::Null, is_warm)
        );
    }
}

#[test]
fn a_late_failure_is_judged_as_in_a_new_process() {
    // By its tenth run, the runtime is warm.
    let late = "len(open(os.environ['LOG']).readlines()) > 9";
    for (statement, flags, expected) in [
        ("sys.exit(3)", "", "crash"),
        ("words.pop()", "", "wrong-answer"),
        ("big = 'x' * (150 << 20)", "--memory 100MiB", "memory"),
        ("__import__('time').sleep(60)", "--timeout 1s", "timeout"),
        ("print('x' * 99999)", "", "bad-output"),
    ] {
        assert_eq!(
            kind("a.py", &PYTHON.replace("{}", &format!("if {late}: {statement}")), flags),
            expected
        );
    }
    let throws = r#"if (new File(System.getenv("LOG")).length() > 99) { System.out.println(words); throw new Error(); }"#;
    assert_eq!(kind("Main.java", &JAVA.replace("{}", throws), ""), "crash");
}

#[test]
fn a_failure_only_in_the_warm_runtime_is_no_finding() {
    let minds_its_parent = "assert open(f'/proc/{os.getppid()}/comm').read() == 'gridfuzz\\n'";
    let (report, parents) = check("a.py", &PYTHON.replace("{}", minds_its_parent), PATIENT);
    assert_eq!(
        (&report["cases"], &report["findings"][0], parents > 1),
        (&25.into(), &serde_json::Value::Null, true)
    );
}
