//! Draws boards, with their paths beside them when those are few.

use anstyle::{AnsiColor, Style};

use crate::board::Pos;
use crate::engine::Picture;
use crate::rules::Role;

/// Panels go side by side up to the width of a wide terminal.
const PAGE_WIDTH: usize = 96;
const GAP: &str = "    ";
const PATH: Style = AnsiColor::Cyan.on_default().bold();

pub(crate) fn draw(pictures: &[Picture], in_colour: bool) -> String {
    pictures.iter().map(|picture| draw_board(picture, in_colour)).collect::<Vec<_>>().join("\n")
}

fn draw_board(picture: &Picture, in_colour: bool) -> String {
    let Picture { shape, caption, paths, .. } = picture;
    let panels: Vec<Vec<String>> =
        [Vec::new()].iter().chain(paths).map(|path| panel(picture, path, in_colour)).collect();
    let abreast = (PAGE_WIDTH / (2 * shape.cols + GAP.len())).max(1);
    let band = |panels: &[Vec<String>]| -> String {
        let line = |row: usize| {
            panels.iter().map(|panel| panel[row].as_str()).collect::<Vec<_>>().join(GAP) + "\n"
        };
        (0..shape.rows).map(line).collect()
    };
    format!("{caption}\n{}", panels.chunks(abreast).map(band).collect::<Vec<_>>().join("\n"))
}

/// The board's rows, with an arrow on each cell that `path` leaves.
fn panel(Picture { shape, glyphs, .. }: &Picture, path: &[Pos], in_colour: bool) -> Vec<String> {
    let cell = |(pos, &glyph): (Pos, &(char, Role))| {
        let (glyph, style) = match (path.windows(2).find(|step| step[0] == pos), glyph) {
            (Some(step), _) => (arrow(step[0], step[1]), PATH),
            (None, (glyph, Role::End)) => (glyph, AnsiColor::Green.on_default().bold()),
            (None, (glyph, Role::Blocked)) => (glyph, Style::new().dimmed()),
            (None, (glyph, Role::Open)) => (glyph, Style::new()),
        };
        if in_colour { format!("{style}{glyph}{style:#}") } else { glyph.to_string() }
    };
    let cells: Vec<String> = shape.positions().zip(glyphs).map(cell).collect();
    cells.chunks(shape.cols).map(|row| row.join(" ")).collect()
}

fn arrow(from: Pos, to: Pos) -> char {
    match to {
        (row, _) if row < from.0 => '^',
        (row, _) if row > from.0 => 'v',
        (_, col) if col < from.1 => '<',
        _ => '>',
    }
}
