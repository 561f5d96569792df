//! Turns a file's keys into a judge, if they describe one that the rules' solvers can take.

use super::file::{self, BoardsKey, BodyKey, EndKey, JudgeError, Keys, Lines};
use super::layout::{BoardList, Body, Field, Layout, Matrix, Names};
use super::text::{self, SMALL_FILE_BYTES};
use super::{Judge, builtin};
use crate::board::{Answer, Line};
use crate::rules::maze::{PROMISE, SIDE_WITHIN_PROMISE};
use crate::rules::{Constraints, Interval, Rules};

/// A name is a folder's, and file systems limit those.
const LONGEST_NAME: usize = 64;
/// Room for any real symbol or end mark.
const LONGEST_SYMBOL: usize = 16;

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
            loader.rules != Rules::None,
            "no_path",
            RULES_THAT_COUNT,
            &keys.no_path,
        )?;
        let no_path_but_connected = loader.words(
            loader.rules == Rules::Lattice,
            "no_path_but_connected",
            "the lattice rules",
            &keys.no_path_but_connected,
        )?;
        let namesake = builtin::text(&name);
        Ok(Self {
            relative: keys.extends.clone().or(namesake.map(|_| name.clone())),
            is_built_in: namesake == Some(&text),
            name,
            rules: loader.rules,
            constraints,
            layout,
            no_path,
            no_path_but_connected,
            max_input_bytes,
            #[cfg(feature = "cli")]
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
#[cfg(feature = "cli")]
const DEFAULT_LIMITS: file::Limits =
    file::Limits { time: std::time::Duration::from_secs(2), memory: 256 << 20 };

fn required<T>(value: Option<T>, key: &str, lines: &Lines) -> Loaded<T> {
    let table = key.split('.').next().unwrap_or(key);
    value.ok_or_else(|| lines.error(&[table], format!("`{key}` is missing")))
}

struct Loader<'a> {
    rules: Rules,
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
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | '.'))
            && name.len() <= LONGEST_NAME;
        let cause = format!(
            "`name` becomes a folder, so it cannot hold a path: use up to {LONGEST_NAME} letters, digits, `-`, `_` and `.`, and start with a letter or a digit"
        );
        self.require(is_plain, &["name"], cause).map(|()| name)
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

    fn header(&self, body: &Body) -> Loaded<Vec<Field>> {
        let header = required(self.keys.header.clone(), "header", self.lines)?;
        let count = |field: Field| header.iter().filter(|&&other| other == field).count();
        let sides = [Field::Side, Field::Rows, Field::Cols].map(count);
        for (holds, cause) in [
            (
                sides == [1, 0, 0] || sides == [0, 1, 1],
                r#"`header` must have "side", or "rows" and "cols", once each"#,
            ),
            (
                sides[0] == 1 || self.rules != Rules::Traverse,
                r#"the traverse solvers take only squares, so `header` must have "side""#,
            ),
            (
                count(Field::K) == usize::from(self.rules == Rules::Barn)
                    || (count(Field::K) == 1 && self.rules == Rules::None),
                r#"`header` must have "k" once under the barn rules, may under "none", and must not under others"#,
            ),
            (
                count(Field::Walls) == usize::from(matches!(body, Body::WallList)),
                r#"`header` must have "walls" once for a wall list, and for no other body"#,
            ),
        ] {
            self.require(holds, &["header", "rules", "body"], cause)?;
        }
        Ok(header)
    }

    fn ends(&self) -> Loaded<[EndKey; 2]> {
        let ends @ [start, goal] = [
            required(self.keys.start, "start", self.lines)?,
            required(self.keys.goal, "goal", self.lines)?,
        ];
        let (holds, cause) = match self.rules {
            Rules::Traverse | Rules::Lattice => (
                ends == [EndKey::TopLeft, EndKey::BottomRight],
                r#"the solvers of these rules go only from "top-left" to "bottom-right""#,
            ),
            Rules::Barn => (
                ends == [EndKey::BottomLeft, EndKey::TopRight],
                r#"the barn solvers go only from "bottom-left" to "top-right""#,
            ),
            Rules::Maze | Rules::None => (
                start.corner().is_some() == goal.corner().is_some()
                    && start.corner().is_some() == (start != goal),
                r#"`start` and `goal` must be two corners, or both "marked", or both "listed""#,
            ),
        };
        self.require(holds, &["start", "goal", "rules"], cause).map(|()| ends)
    }

    fn body(&self) -> Loaded<Body> {
        let (body, is_marked) =
            (required(self.keys.body, "body", self.lines)?, self.ends()?[0] == EndKey::Marked);
        self.require(
            (body == BodyKey::Digits) == (self.rules == Rules::Traverse) || self.rules == Rules::None,
            &["body", "rules"],
            r#"`body` is "digits" under the traverse rules, may be under "none", and is not under others"#,
        )?;
        self.require(
            body == BodyKey::Matrix || !is_marked,
            &["body", "start"],
            r#"only a "matrix" can mark its ends"#,
        )?;
        self.only_for(body == BodyKey::Matrix, "symbols", r#"a "matrix""#, Some(()))?;
        self.only_for(body != BodyKey::WallList, "separator", "rows of cells", Some(()))?;
        let file::Symbols { open, wall, start, goal } = &self.keys.symbols;
        let symbols: Vec<String> = match body {
            BodyKey::WallList => return Ok(Body::WallList),
            BodyKey::Digits => ('0'..='9').map(String::from).collect(),
            BodyKey::Matrix => [
                (wall, "symbols.wall"),
                (open, "symbols.open"),
                (start, "symbols.start"),
                (goal, "symbols.goal"),
            ][..if is_marked { 4 } else { 2 }]
                .iter()
                .map(|&(symbol, key)| required(symbol.clone(), key, self.lines))
                .collect::<Loaded<_>>()?,
        };
        let separator = self
            .keys
            .separator
            .parse::<char>()
            .ok()
            .filter(|&c| matches!(c, ' ' | '\t' | ',' | ';' | '|'));
        self.require(
            separator.is_some() || self.keys.separator.is_empty(),
            &["separator"],
            "`separator` must be empty, a space, a tab, `,`, `;` or `|`",
        )?;
        for (index, symbol) in symbols.iter().enumerate() {
            let quoted = text::quote(symbol);
            for (holds, cause) in [
                (
                    is_token(symbol, separator),
                    format!(
                        "the symbol {quoted} must be 1 to {LONGEST_SYMBOL} bytes of visible text, without the separator"
                    ),
                ),
                (!symbols[..index].contains(symbol), format!("two symbols are both {quoted}")),
                (
                    separator.is_some() || symbol.chars().count() == 1,
                    format!(
                        "the symbol {quoted} is longer than one character, so it needs a `separator`"
                    ),
                ),
            ] {
                self.require(holds, &["symbols", "separator"], cause)?;
            }
        }
        Ok(Body::Matrix(Matrix { symbols, separator, is_digits: body == BodyKey::Digits }))
    }

    fn layout(&self, names: Names) -> Loaded<Layout> {
        let body = self.body()?;
        let kind = self.keys.boards.unwrap_or(BoardsKey::One);
        let end_mark = self.only_for(
            kind == BoardsKey::EndMark,
            "end_mark",
            r#"`boards = "end-mark"`"#,
            self.keys.end_mark.clone(),
        )?;
        let most = self.only_for(
            kind != BoardsKey::One,
            "max_boards",
            "several `boards`",
            self.keys.max_boards,
        )?;
        let max_boards =
            if kind == BoardsKey::One { 1 } else { required(most, "max_boards", self.lines)? };
        self.require(max_boards > 0, &["max_boards"], "`max_boards` must be at least 1")?;
        self.require(
            kind == BoardsKey::One || !matches!(body, Body::WallList),
            &["boards", "body"],
            "an input with a wall list has only one board",
        )?;
        let boards = match kind {
            BoardsKey::One => BoardList::One,
            BoardsKey::Counted => BoardList::Counted,
            BoardsKey::EndMark => BoardList::EndMark(required(end_mark, "end_mark", self.lines)?),
        };
        if let BoardList::EndMark(mark) = &boards {
            // No header starts with a number below 1.
            let is_no_header =
                !mark.split(' ').take(1).flat_map(str::parse::<u64>).any(|first| first > 0);
            let is_plain =
                mark.split(' ').all(|word| is_token(word, None) && !word.contains([',', ';', '|']));
            self.require(
                is_no_header && is_plain,
                &["end_mark"],
                r#"`end_mark` must be words that no board can start with, such as "-1" or "0 0""#,
            )?;
        }
        Ok(Layout {
            boards,
            max_boards,
            header: self.header(&body)?,
            lists_ends: self.ends()?[0] == EndKey::Listed,
            body,
            names,
        })
    }

    fn interval(&self, key: &str, interval: Interval, least: usize) -> Loaded<Interval> {
        let Interval { min, max } = interval;
        self.require(
            min <= max,
            &[key],
            format!("`{key}` is an empty range: {min} is more than {max}"),
        )?;
        self.require(min >= least, &[key], format!("`{key}` must start at {least} or more"))
            .map(|()| interval)
    }

    fn sides(&self, key: &str, stated: Option<Interval>) -> Loaded<Interval> {
        let sides = self.interval(key, required(stated, key, self.lines)?, 1)?;
        let limit = self.rules.max_side();
        let takers = match self.rules {
            Rules::None => "generators".to_owned(),
            rules => format!("{} solvers", rules.name()),
        };
        self.require(
            sides.max <= limit,
            &[key, "rules"],
            format!(
                "`{key}` goes up to {}, but the {takers} take sides of at most {limit}",
                sides.max
            ),
        )
        .map(|()| sides)
    }

    fn constraints(&self) -> Loaded<Constraints> {
        let (keys, is_maze, square) =
            (self.keys, self.rules == Rules::Maze, self.has_field(Field::Side));
        let (has_rules, has_digits) =
            (self.rules != Rules::None, keys.body == Some(BodyKey::Digits));
        let has_any_walls = self.rules == Rules::Lattice || !(has_rules || has_digits);
        let rows = self.sides("rows", keys.rows)?;
        // A square may repeat its rows as its columns.
        let cols = self.only_for(
            !square || keys.cols == keys.rows,
            "cols",
            r#"a `header` with "cols""#,
            keys.cols,
        )?;
        let cols = if square { rows } else { self.sides("cols", cols)? };
        let cells = rows.max * cols.max;
        let k = self.only_for(
            self.has_field(Field::K),
            "k",
            r#"the barn rules, or a `header` with "k" under "none""#,
            keys.k,
        )?;
        let walls = self.only_for(
            is_maze || has_any_walls,
            "walls",
            r#"the maze and lattice rules, or walls under "none""#,
            keys.walls,
        )?;
        let [start, goal] = self.ends()?;

        let goal_digit =
            self.only_for(has_digits, "goal_digit", "a body of digits", keys.goal_digit)?;
        self.require(
            goal_digit.is_none_or(|digit| digit <= 9),
            &["goal_digit"],
            "`goal_digit` must be from 0 to 9",
        )?;
        let digits = self.only_for(
            has_digits && !has_rules,
            "digits",
            r#"a body of digits under "none""#,
            keys.digits,
        )?;
        let digits = self.interval("digits", digits.unwrap_or([0, 9].into()), 0)?;
        self.require(digits.max <= 9, &["digits"], "`digits` must be from 0 to 9")?;
        let ends_may_meet = self.only_for(
            (start == EndKey::Listed && !has_rules) || !keys.start_may_be_the_goal,
            "start_may_be_the_goal",
            r#"listed ends under "none""#,
            Some(keys.start_may_be_the_goal),
        )? == Some(true);
        let may_be_a_wall = |applies: bool, key: &str, stated: bool| {
            let what = "ends that are not marked, under rules that can have a wall there";
            self.only_for((applies && goal != EndKey::Marked) || !stated, key, what, Some(stated))
                .map(|may| may == Some(true))
        };
        let constraints = Constraints {
            rows,
            cols,
            square,
            corners: start.corner().zip(goal.corner()).map(Into::into),
            distinct_ends: is_maze || (start.corner().is_none() && !ends_may_meet),
            start_may_be_a_wall: may_be_a_wall(
                has_any_walls,
                "start_may_be_a_wall",
                keys.start_may_be_a_wall,
            )?,
            goal_may_be_a_wall: may_be_a_wall(
                is_maze || has_any_walls,
                "goal_may_be_a_wall",
                keys.goal_may_be_a_wall,
            )?,
            goal_digit,
            digits,
            walls: self.interval("walls", walls.unwrap_or([0, cells].into()), 0)?.up_to(cells),
            k: self
                .interval(
                    "k",
                    k.unwrap_or([1, if self.has_field(Field::K) { cells } else { 1 }].into()),
                    1,
                )?
                .up_to(cells),
            promise: self.only_for(has_rules, "max_paths", RULES_THAT_COUNT, keys.max_paths)?,
            modulus: self.only_for(has_rules, "modulus", RULES_THAT_COUNT, keys.modulus)?,
        };
        let largest = constraints.largest();
        self.require(constraints.allows_shape(largest), &["walls", "k", "rows", "cols"], format!("these bounds admit no board: even {largest} has too few cells for its ends, walls or K"))?;
        self.check_answers(&constraints).map(|()| constraints)
    }

    fn check_answers(&self, constraints: &Constraints) -> Loaded<()> {
        let (Constraints { promise, modulus, walls, .. }, largest) =
            (*constraints, constraints.largest());
        let is_maze = self.rules == Rules::Maze;
        let is_countable = match promise {
            Some(promise) => promise <= PROMISE.into(),
            None => largest.longer_side() <= SIDE_WITHIN_PROMISE,
        };
        let keys = ["modulus", "max_paths", "walls", "rows", "cols"];
        for (holds, cause) in [
            (promise.is_none() || modulus.is_none(), "a judge has a `modulus` or `max_paths`, not both".to_owned()),
            (modulus.is_none_or(|modulus| modulus >= 2), "`modulus` must be at least 2".to_owned()),
            (promise != Some(0), "`max_paths` must be at least 1".to_owned()),
            (promise.is_none() || self.rules != Rules::Barn, "the barn generators cannot keep to `max_paths`".to_owned()),
            (!is_maze || is_countable, format!("the maze solvers stop counting past {PROMISE} paths, so `max_paths` must be at most that, and sides over {SIDE_WITHIN_PROMISE} need it")),
            (promise.is_none() || walls.max == largest.cells(), "a board keeps to `max_paths` by adding walls, so `walls` must go up to all its cells".to_owned()),
        ] {
            self.require(holds, &keys, cause)?;
        }
        Ok(())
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

fn is_token(word: &str, separator: Option<char>) -> bool {
    let is_visible = |c: char| !(text::is_blank(c) || c.is_control() || Some(c) == separator);
    (1..=LONGEST_SYMBOL).contains(&word.len()) && word.chars().all(is_visible)
}
