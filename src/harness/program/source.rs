//! Builds a source file once, in a scratch folder, with the installed toolchain.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result, bail};

use super::process::{self, End, Limits};
use super::{Runtime, java};
use crate::harness::{Monitor, escape};

const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 4 << 30 };

/// The compilers of older judges were laxer, and their headers pulled each other in.
const OLD_CPP: &str = "-std=gnu++11 -fpermissive -include cstdio -include cstdlib -include cstring";

/// A leak is no fault in a program that is about to exit.
const SANITIZER_OPTIONS: &str = "
#ifdef __cplusplus
extern \"C\"
#endif
const char *__asan_default_options(void) { return \"detect_leaks=0:print_legend=0\"; }
";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    C,
    Cpp,
    Rust,
    Python,
    Java,
    JavaScript,
}

fn language(path: &Path) -> Option<Language> {
    Some(match path.extension()?.to_str()? {
        "c" => Language::C,
        "cpp" | "cc" | "cxx" | "c++" | "C" | "CPP" => Language::Cpp,
        "rs" => Language::Rust,
        "py" => Language::Python,
        "java" => Language::Java,
        "js" | "cjs" | "mjs" => Language::JavaScript,
        _ => return None,
    })
}

pub(crate) fn is_source(path: &Path) -> bool {
    language(path).is_some() && !path.is_dir()
}

/// The first quoted name such as `input.txt` or `jump.in` in a source file, outside line comments.
pub(crate) fn named_input_file(source: &Path) -> Option<String> {
    let text = String::from_utf8_lossy(&fs::read(source).ok()?).into_owned();
    let code = text.lines().filter(|line| !line.trim_start().starts_with(['/', '#']));
    let mut literals = code.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    literals
        .find(|literal| literal.ends_with(".txt") || literal.ends_with(".in"))
        .map(str::to_owned)
}

/// A command line from words of any string or path type.
macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(::std::ffi::OsString::from($word)),*] };
}
pub(super) use words;

/// Returns the command that runs the program.
pub(super) fn build(path: &Path, sanitize: bool, scratch: &Path, monitor: &Monitor) -> Built {
    let name = path.display();
    fs::metadata(path).with_context(|| format!("cannot read {name}"))?;
    let Some(language) = language(path) else {
        bail!(
            "{name} is not a C, C++, Rust, Python, Java or JavaScript source file; to run a command, put `--` before it"
        );
    };
    if sanitize && !matches!(language, Language::C | Language::Cpp) {
        bail!("--sanitize is only for C and C++ source files");
    }
    let (source, builder) = (std::path::absolute(path)?, Builder { scratch, monitor });
    let built = match language {
        Language::C => builder.native(&["cc", "gcc", "clang"], "c", &source, sanitize),
        Language::Cpp => builder.native(&["c++", "g++", "clang++"], "c++", &source, sanitize),
        Language::Rust => builder.rust(&source),
        Language::Python => builder.python(&source),
        Language::Java => java::build(&builder, &source),
        Language::JavaScript => builder.javascript(&source),
    };
    built.with_context(|| format!("cannot build {name}"))
}

pub(super) struct Builder<'a> {
    pub(super) scratch: &'a Path,
    monitor: &'a Monitor,
}

pub(super) type Built = Result<(Vec<OsString>, Runtime)>;

impl Builder<'_> {
    /// Runs the first of `tools` that is installed, and returns what it printed.
    pub(super) fn run(&self, tools: &[&str], arguments: Vec<OsString>) -> Result<String> {
        for tool in tools {
            let run = match process::run(
                Command::new(tool).args(&arguments),
                b"",
                BUILD_LIMITS,
                self.monitor,
            ) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                run => run.with_context(|| format!("cannot run {tool}"))?,
            };
            let [stdout, stderr] =
                [run.stdout, run.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            match run.end {
                End::Exited(status) if status.success() => return Ok(stdout),
                End::Exited(_) => bail!("{tool} says:\n{}", escape((stdout + &stderr).trim_end())),
                End::Stopped => bail!("interrupted"),
                _ => bail!("{tool} ran too long, or used too much memory"),
            }
        }
        bail!("{} is not installed, or not on PATH", tools.join(" or "))
    }

    fn native(&self, compilers: &[&str], language: &str, source: &Path, sanitize: bool) -> Built {
        let binary = self.scratch.join("solver");
        let source = &self.without_microsoft_spellings(source)?;
        // Judges define ONLINE_JUDGE, and many solutions read a local file without it.
        let mut arguments = words![
            "-O2",
            "-w",
            "-DONLINE_JUDGE",
            "-D__int64=long long",
            "-o",
            &binary,
            "-x",
            language,
            source
        ];
        if sanitize {
            let options = self.scratch.join("sanitizer-options");
            fs::write(&options, SANITIZER_OPTIONS)?;
            arguments.extend(words![
                options,
                "-O1",
                "-g",
                "-fsanitize=address,undefined",
                "-fno-sanitize-recover=all"
            ]);
        }
        arguments.push("-lm".into());
        let standards: &[&str] = if language == "c" {
            &["-std=gnu17"]
        } else {
            &["-std=gnu++17", "-std=gnu++20", OLD_CPP]
        };
        self.run_in_some_dialect(compilers, &arguments, standards)?;
        Ok((words![binary], if sanitize { Runtime::Sanitized } else { Runtime::Native }))
    }

    /// POJ and HDU run on Windows. Elsewhere `%I64d` compiles but prints only 32 bits, which would
    /// be a false alarm, so a source that has it is built from a translated copy.
    fn without_microsoft_spellings(&self, source: &Path) -> Result<PathBuf> {
        let text = String::from_utf8_lossy(&fs::read(source)?).into_owned();
        let translated = text.replace("%I64", "%ll");
        if translated == text {
            return Ok(source.to_owned());
        }
        let copy = self.scratch.join("translated");
        fs::write(&copy, translated)?;
        Ok(copy)
    }

    /// Solutions are written for many versions of a language, so this tries `dialects` in turn.
    /// The error is that of the first.
    fn run_in_some_dialect(
        &self,
        tools: &[&str],
        arguments: &[OsString],
        dialects: &[&str],
    ) -> Result<()> {
        let mut attempts = dialects.iter().map(|&dialect| {
            self.run(
                tools,
                arguments.iter().cloned().chain(dialect.split(' ').map(OsString::from)).collect(),
            )
        });
        match attempts.next() {
            Some(Err(error)) if !attempts.any(|attempt| attempt.is_ok()) => Err(error),
            _ => Ok(()),
        }
    }

    fn rust(&self, source: &Path) -> Built {
        let binary = self.scratch.join("solver");
        let arguments = words![
            "-O",
            "-Coverflow-checks=on",
            "-Awarnings",
            "--crate-name=solver",
            "-o",
            &binary,
            source
        ];
        self.run_in_some_dialect(
            &["rustc"],
            &arguments,
            &["--edition=2021", "--edition=2024", "--edition=2015"],
        )?;
        Ok((words![binary], Runtime::Native))
    }

    fn python(&self, source: &Path) -> Built {
        // The interpreter's own path skips a version manager's shim, which can cost more than a run.
        const CHECK: &str = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";
        let interpreter = self.run(&["python3", "python"], words!["-c", CHECK, source])?;
        Ok((words![interpreter.trim_end(), "-B", source], Runtime::Python))
    }

    fn javascript(&self, source: &Path) -> Built {
        // A copy is free of any package.json beside the original, as on a judge.
        let script = self.scratch.join(source.file_name().unwrap_or(OsStr::new("solver.js")));
        fs::copy(source, &script)?;
        let node = self.run(&["node", "nodejs"], words!["--print", "process.execPath"])?;
        self.run(&[node.trim_end()], words!["--check", &script])?;
        Ok((words![node.trim_end(), script], Runtime::Node))
    }
}
