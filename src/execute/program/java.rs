//! Builds and runs Java, whose sources have packages, and class names that their files lack.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::builder::{Builder, Built, words};
use super::role::Role;
use super::runtime::Runtime;
use super::warm;
use crate::corpus::files_below;

/// Class names become file names, which the JVM can only spell in a UTF-8 locale.
const UTF8_LOCALE: &str = "LC_ALL=C.UTF-8";

pub(super) fn build(builder: &Builder, source: &Path) -> Result<Built> {
    // Comments are often in a legacy encoding, which javac would refuse.
    let text = encoding_rs::UTF_8.decode(&fs::read(source)?).0.into_owned();
    let name = public_type(&text).unwrap_or("Main");
    let (copy, classes) =
        (builder.scratch.join(format!("{name}.java")), builder.scratch.join("classes"));
    fs::write(&copy, &text)?;
    builder.run(&["javac"], words!["-J-XX:-UsePerfData", "-version"])?;
    // javac takes in the sources on its class path, where a classmate's `Queue.java` would come
    // before `java.util.*`. So the working folder is only for a source that needs it.
    builder.in_some_dialect(&[builder.scratch, Path::new(".")], |class_path| {
        let mut javac = words![UTF8_LOCALE, "javac", "-J-XX:-UsePerfData", "-nowarn"];
        javac.extend(words!["-encoding", "UTF-8", "-cp", class_path, "-d", &classes, &copy]);
        builder.run(&["env"], javac)
    })?;
    let main = main_class(&classes, name)?;
    let mut command = words!["env", UTF8_LOCALE, "java", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
    command.extend(builder.flags.java.iter().map(Into::into));
    command.push("-DONLINE_JUDGE=true".into());
    // Without this, a validator's `assert` would reject nothing.
    command.extend((builder.options.role == Role::Validator).then(|| "-ea".into()));
    let server = (!builder.options.new_process).then(|| {
        warm::java_arguments(builder, &classes, &main).map(|rest| [command.clone(), rest].concat())
    });
    command.extend(words!["-cp", classes, main]);
    Ok(Built { server, ..Built::new(command, Runtime::Java) })
}

/// The name of the top-level public type, which javac wants as the file's name.
fn public_type(source: &str) -> Option<&str> {
    let (mut rest, mut depth, mut is_public, mut previous) = (source, 0_usize, false, "");
    while !rest.is_empty() {
        let token;
        (token, rest) = rest.split_at(token_length(rest));
        match token {
            "{" => depth += 1,
            "}" => (depth, is_public) = (depth.saturating_sub(1), false),
            "public" if depth == 0 => is_public = true,
            _ if !token.starts_with(is_identifier) => continue,
            name if depth == 0
                && is_public
                && matches!(previous, "class" | "enum" | "interface" | "record") =>
            {
                return Some(name);
            }
            _ => {}
        }
        previous = token;
    }
    None
}

fn is_identifier(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// The length of the comment, literal, word or single character that starts `text`.
fn token_length(text: &str) -> usize {
    let through = |end: &str| text[2..].find(end).map_or(text.len(), |at| 2 + at + end.len());
    match text.chars().next() {
        _ if text.starts_with("//") => through("\n"),
        _ if text.starts_with("/*") => through("*/"),
        Some(quote @ ('"' | '\'')) => {
            let mut escaped = false;
            let closes = |c: char| {
                let was_escaped = escaped;
                escaped = c == '\\' && !was_escaped;
                c == quote && !was_escaped
            };
            text[1..].find(closes).map_or(text.len(), |at| at + 2)
        }
        Some(c) if is_identifier(c) => text.find(|c| !is_identifier(c)).unwrap_or(text.len()),
        other => other.map_or(0, char::len_utf8),
    }
}

/// The qualified name of the class with a `main`; `preferred` if there are several.
fn main_class(classes: &Path, preferred: &str) -> Result<String> {
    // A class file lists its method names as a tag of 1, a two-byte length and the name.
    const MAIN_CONSTANT: &[u8] = b"\x01\x00\x04main";
    let mut files = files_below(classes, usize::MAX)?;
    files.sort_by_key(|file| (file.file_stem() != Some(preferred.as_ref()), file.clone()));
    let has_main =
        |bytes: Vec<u8>| bytes.windows(MAIN_CONSTANT.len()).any(|window| window == MAIN_CONSTANT);
    let file = files
        .into_iter()
        .find(|file| fs::read(file).is_ok_and(has_main))
        .context("no class has a main method")?;
    Ok(file.strip_prefix(classes)?.with_extension("").to_string_lossy().replace('/', "."))
}

#[cfg(test)]
mod tests {
    use super::public_type;

    #[test]
    fn finds_the_public_type_past_comments_literals_and_nested_types() {
        let source = r#"package a.b; // public class InAComment
            /* public class InABlock { */
            class Helper { public static class Nested {} String s = "\"} public class InAString"; char c = '}'; }
            public final class 컴백홈 {}"#;
        assert_eq!(public_type(source), Some("컴백홈"));
        assert_eq!(public_type("class Main { public static void main(String[] a) {} }"), None);
    }
}
