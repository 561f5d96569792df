//! Turns a file's keys into a judge, if they describe one that the rules' solvers can take.

mod constraints;
mod layout;

use super::file::{JudgeError, Keys, Lines};
use super::layout::{Field, Layout};
use super::text::SMALL_FILE_BYTES;
use super::{Judge, builtin, file, text};
use crate::board::{Answer, Line};
use crate::rules::{Constraints, RulesName};

const LONGEST_NAME: usize = 64;
/// A file's name has at most 255 bytes, and a generated case adds its seed and number.
const MOST_NAME_BYTES: usize = 200;

const RULES_THAT_COUNT: &str = "rules that count paths";

type Loaded<T> = Result<T, JudgeError>;

impl Judge {
    /// Reads a judge file: UTF-8, or UTF-16 with a byte-order mark.
    pub(crate) fn load(bytes: &[u8]) -> Loaded<Self> {
        let text = text::decode(bytes, SMALL_FILE_BYTES).map_err(|_| {
            Lines::default().error(&[], "the file is over 1 MiB, far more than any judge file")
        })?;
        let (mut keys, lines) = file::keys(&text)?;
        let names = std::mem::take(&mut keys.names);
        let loader =
            Loader { rules: required(keys.rules, "rules", &lines)?, keys: &keys, lines: &lines };
        let name = loader.name()?;
        let (layout, constraints) = (loader.layout(names)?, loader.constraints()?);
        let max_input_bytes = loader.max_input_bytes(&layout, &constraints)?;
        let no_path = loader.words(
            loader.rules != RulesName::None,
            "no_path",
            RULES_THAT_COUNT,
            &keys.no_path,
        )?;
        let no_path_but_connected = loader.words(
            loader.rules == RulesName::Lattice,
            "no_path_but_connected",
            "the lattice rules",
            &keys.no_path_but_connected,
        )?;
        let namesake = builtin::text(&name);
        Ok(Self {
            relative: keys.extends.clone().or(namesake.map(|_| name.clone())),
            is_built_in: namesake == Some(&text),
            name,

            constraints,
            layout,
            no_path,
            no_path_but_connected,
            max_input_bytes,
            about: super::About {
                source: keys.source.unwrap_or_default(),
                text: text.into_owned(),
                limits: keys.limits.unwrap_or(DEFAULT_LIMITS),
                // They are set against the limits that the file has replaced.
                slow_runtime_limits: keys
                    .slow_runtime_limits
                    .filter(|_| lines.has("slow_runtime_limits") || !lines.has("limits")),
                build_flags: keys.build_flags,
                refuses_final_newline: keys.refuses_final_newline,
            },
        })
    }
}

/// What most judges give.
const DEFAULT_LIMITS: file::Limits =
    file::Limits { time: std::time::Duration::from_secs(2), memory: 256 << 20 };

fn required<T>(value: Option<T>, key: &str, lines: &Lines) -> Loaded<T> {
    let table = key.split('.').next().unwrap_or(key);
    value.ok_or_else(|| lines.error(&[table], format!("`{key}` is missing")))
}

fn fault_of_name(name: &str) -> Option<String> {
    // Many letters are written with combining marks, which Unicode's identifiers allow.
    let is_allowed = |c: char| {
        c.is_alphanumeric() || unicode_ident::is_xid_continue(c) || matches!(c, '-' | '.')
    };
    Some(if name.contains(char::REPLACEMENT_CHARACTER) {
        "is not UTF-8 text: save the file as UTF-8".to_owned()
    } else if name.contains(['/', '\\']) {
        "becomes a folder, so it cannot hold a path".to_owned()
    } else if let Some(other) = name.chars().find(|&c| !is_allowed(c)) {
        format!("cannot hold {other:?}: use letters, digits, `-`, `_` and `.`")
    } else if !name.starts_with(char::is_alphanumeric) {
        "becomes a folder, so it must start with a letter or a digit".to_owned()
    } else if name.chars().count() > LONGEST_NAME || name.len() > MOST_NAME_BYTES {
        format!("is too long: use up to {LONGEST_NAME} characters and {MOST_NAME_BYTES} bytes")
    } else {
        return None;
    })
}

struct Loader<'a> {
    rules: RulesName,
    keys: &'a Keys,
    lines: &'a Lines,
}

impl Loader<'_> {
    fn require(&self, holds: bool, keys: &[&str], cause: impl Into<String>) -> Loaded<()> {
        if holds { Ok(()) } else { Err(self.lines.error(keys, cause)) }
    }

    /// The key's value where it applies. Elsewhere an inherited one is dropped, and a stated one is
    /// a mistake.
    fn only_for<T>(
        &self,
        applies: bool,
        key: &str,
        what: &str,
        value: Option<T>,
    ) -> Loaded<Option<T>> {
        self.require(
            applies || !self.lines.has(key),
            &[key],
            format!("`{key}` is only for {what}"),
        )?;
        Ok(value.filter(|_| applies))
    }

    fn name(&self) -> Loaded<String> {
        let name = required(self.keys.name.clone(), "name", self.lines)?;
        match fault_of_name(&name) {
            Some(fault) => Err(self.lines.error(&["name"], format!("`name` {fault}"))),
            None => Ok(name),
        }
    }

    /// An answer in words, where its key applies.
    fn words(
        &self,
        applies: bool,
        key: &str,
        what: &str,
        words: &Option<String>,
    ) -> Loaded<Option<Line>> {
        let Some(words) = self.only_for(applies, key, what, words.as_deref())? else {
            return Ok(None);
        };
        let line = Answer::read(words).lines().first().cloned();
        self.require(
            line.is_some() && !words.contains(char::is_control),
            &[key],
            format!("`{key}` must be one line of visible text"),
        )
        .map(|()| line)
    }

    fn has_field(&self, field: Field) -> bool {
        self.keys.header.iter().flatten().any(|&other| other == field)
    }

    fn max_input_bytes(&self, layout: &Layout, constraints: &Constraints) -> Loaded<usize> {
        /// A generous bound on a board's header and ends.
        const HEADER_BYTES: usize = 64;
        /// One 1000×1000 board of spaced, signed cells. More would not leave the harness small.
        const LONGEST_MIB: usize = 3;
        /// UTF-16 doubles a text, and the rest is for CRLF and padding.
        const AS_SAVED: usize = 3;
        let body =
            match layout.matrix().and_then(|matrix| matrix.symbols.iter().map(String::len).max()) {
                Some(widest) => constraints.largest().cells() * (widest + 1),
                None => constraints.walls.max * "1000 1000\n".len(),
            };
        let longest = (HEADER_BYTES + body).saturating_mul(layout.max_boards);
        self.require(
            longest <= LONGEST_MIB << 20,
            &["max_boards", "walls", "rows"],
            format!(
                "the longest input would be over {LONGEST_MIB} MiB, the most that gridfuzz writes"
            ),
        )?;
        Ok((AS_SAVED * longest).next_multiple_of(SMALL_FILE_BYTES))
    }
}
