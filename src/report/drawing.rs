//! Draws boards, with some of their paths beside them.

use anstyle::{AnsiColor, Style};

use super::escape;
use crate::board::{Pos, Shape};
use crate::finding::Finding;
use crate::finding::explain::MissedPath;
use crate::finding::picture::Picture;
use crate::rules::Role;

/// Panels go side by side up to the width of a wide terminal.
const PAGE_WIDTH: usize = 96;
const GAP: &str = "    ";
const PATH: Style = AnsiColor::Cyan.on_default().bold();

/// What is drawn of a large board.
const CORNER: Shape = Shape { rows: 6, cols: 32 };

/// A board with a side over `longest` gets only a few lines.
pub(crate) fn draw(pictures: &[Picture], longest: usize, in_colour: bool) -> String {
    let draw = |picture: &Picture| match picture.shape.longer_side() > longest {
        true => draw_corner(picture, in_colour),
        false => draw_board(picture, in_colour),
    };
    pictures.iter().map(draw).collect::<Vec<_>>().join("\n")
}

/// A finding's board, and what the experiments on it showed.
pub(super) fn draw_finding(
    Finding { pictures, explanation, .. }: &Finding,
    longest: usize,
    in_colour: bool,
) -> String {
    let marked = explanation.marked(&pictures[0]).map(|marked| Picture {
        caption: "a ? does not matter: it failed with every value there, alone and in random mixes"
            .to_owned(),
        ..marked
    });
    let missed =
        explanation.missed_path.as_ref().map(|MissedPath { actual, picture, .. }| Picture {
            caption: format!(
                "it misses this path even when that is the only way: it answers {}",
                escape(actual)
            ),
            ..picture.clone()
        });
    draw(
        &pictures.iter().cloned().chain(marked).chain(missed).collect::<Vec<_>>(),
        longest,
        in_colour,
    )
}

fn draw_corner(picture: &Picture, in_colour: bool) -> String {
    let glyphs: Vec<Vec<_>> = picture
        .glyphs
        .iter()
        .take(CORNER.rows)
        .map(|row| row.iter().copied().take(CORNER.cols).collect())
        .collect();
    let shown = Shape { rows: glyphs.len(), cols: glyphs[0].len() };
    format!(
        "{}; its top left {shown}:\n{}\n",
        picture.caption,
        panel(&glyphs, &[], in_colour).join("\n")
    )
}

fn draw_board(
    Picture { shape, caption, glyphs, paths, left_out }: &Picture,
    in_colour: bool,
) -> String {
    let panels: Vec<Vec<String>> =
        [Vec::new()].iter().chain(paths).map(|path| panel(glyphs, path, in_colour)).collect();
    let abreast = (PAGE_WIDTH / (2 * shape.cols + GAP.len())).max(1);
    let band = |panels: &[Vec<String>]| -> String {
        let line = |row: usize| {
            panels.iter().map(|panel| panel[row].as_str()).collect::<Vec<_>>().join(GAP) + "\n"
        };
        (0..shape.rows).map(line).collect()
    };
    let left_out =
        left_out.as_ref().map(|paths| format!("left out: {paths}\n")).unwrap_or_default();
    format!(
        "{caption}\n{}{left_out}",
        panels.chunks(abreast).map(band).collect::<Vec<_>>().join("\n")
    )
}

/// The board's rows, with an arrow on each cell that `path` leaves.
fn panel(glyphs: &[Vec<(char, Role)>], path: &[Pos], in_colour: bool) -> Vec<String> {
    let cell = |pos: Pos, glyph: (char, Role)| {
        let (glyph, style) = match (path.windows(2).find(|step| step[0] == pos), glyph) {
            (Some(step), _) => (arrow(step[0], step[1]), PATH),
            (None, (glyph, Role::End)) => (glyph, AnsiColor::Green.on_default().bold()),
            (None, (glyph, Role::Blocked)) => (glyph, Style::new().dimmed()),
            (None, (glyph, Role::Open)) => (glyph, Style::new()),
        };
        if in_colour { format!("{style}{glyph}{style:#}") } else { glyph.to_string() }
    };
    let line = |(row, glyphs): (usize, &Vec<(char, Role)>)| {
        glyphs
            .iter()
            .enumerate()
            .map(|(col, &glyph)| cell((row, col), glyph))
            .collect::<Vec<_>>()
            .join(" ")
    };
    glyphs.iter().enumerate().map(line).collect()
}

fn arrow(from: Pos, to: Pos) -> char {
    match to {
        (row, _) if row < from.0 => '^',
        (row, _) if row > from.0 => 'v',
        (_, col) if col < from.1 => '<',
        _ => '>',
    }
}
