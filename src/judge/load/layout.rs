//! The keys that say how an input is written.

use super::{Loaded, Loader, required};
use crate::judge::file::{BoardsKey, BodyKey, EndKey};
use crate::judge::layout::{BoardList, Body, Field, Layout, Matrix, Names};
use crate::judge::{file, text};
use crate::rules::RulesName;

/// Room for any real symbol or end mark.
const LONGEST_SYMBOL: usize = 16;

impl Loader<'_> {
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
                sides[0] == 1 || self.rules != RulesName::Traverse,
                r#"the traverse solvers take only squares, so `header` must have "side""#,
            ),
            (
                count(Field::K) == usize::from(self.rules == RulesName::Barn)
                    || (count(Field::K) == 1 && self.rules == RulesName::None),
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

    pub(super) fn ends(&self) -> Loaded<[EndKey; 2]> {
        let ends @ [start, goal] = [
            required(self.keys.start, "start", self.lines)?,
            required(self.keys.goal, "goal", self.lines)?,
        ];
        let (holds, cause) = match self.rules {
            RulesName::Traverse | RulesName::Lattice => (
                ends == [EndKey::TopLeft, EndKey::BottomRight],
                r#"the solvers of these rules go only from "top-left" to "bottom-right""#,
            ),
            RulesName::Barn => (
                ends == [EndKey::BottomLeft, EndKey::TopRight],
                r#"the barn solvers go only from "bottom-left" to "top-right""#,
            ),
            RulesName::Maze | RulesName::None => (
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
            (body == BodyKey::Digits) == (self.rules == RulesName::Traverse) || self.rules == RulesName::None,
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

    pub(super) fn layout(&self, names: Names) -> Loaded<Layout> {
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
}

fn is_token(word: &str, separator: Option<char>) -> bool {
    let is_visible = |c: char| !(text::is_blank(c) || c.is_control() || Some(c) == separator);
    (1..=LONGEST_SYMBOL).contains(&word.len()) && word.chars().all(is_visible)
}
