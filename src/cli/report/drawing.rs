//! Draws boards, with their paths beside them when those are few.

use anstyle::{AnsiColor, Style};

use crate::board::{Count, Pos};
use crate::judge::Case;
use crate::rules::{Explain, Role};

const FEW_PATHS: u64 = 6;
const PAGE_WIDTH: usize = 96;
const GAP: &str = "    ";
const PATH: Style = AnsiColor::Cyan.on_default().bold();

/// The drawing holds colour codes, which printing strips where they are not wanted.
pub(in crate::cli) fn draw<B: Explain>(case: &Case<B>, counts: &[Count]) -> String {
    let boards = case.boards().iter().zip(counts);
    boards.map(|(board, count)| draw_board(case, board, count)).collect::<Vec<_>>().join("\n")
}

fn draw_board<B: Explain>(case: &Case<B>, board: &B, count: &Count) -> String {
    let shape = board.shape();
    let mut paths = if *count <= FEW_PATHS.into() { board.paths() } else { Vec::new() };
    paths.sort();
    let noun = if *count == 1.into() { "path" } else { "paths" };
    let count = case.answer_text(std::slice::from_ref(count));
    let caption = format!("{shape}{}, {count} {noun} ({})\n", board.parameters(), B::LEGEND);
    let panels: Vec<Vec<String>> =
        [Vec::new()].iter().chain(&paths).map(|path| panel(board, path)).collect();
    let abreast = (PAGE_WIDTH / (2 * shape.cols + GAP.len())).max(1);
    let band = |panels: &[Vec<String>]| -> String {
        let line = |row: usize| {
            panels.iter().map(|panel| panel[row].as_str()).collect::<Vec<_>>().join(GAP) + "\n"
        };
        (0..shape.rows).map(line).collect()
    };
    caption + &panels.chunks(abreast).map(band).collect::<Vec<_>>().join("\n")
}

/// The board's rows, with an arrow on each cell that `path` leaves.
fn panel<B: Explain>(board: &B, path: &[Pos]) -> Vec<String> {
    let cell = |pos: Pos| {
        let (glyph, style) = match (path.windows(2).find(|step| step[0] == pos), board.glyph(pos)) {
            (Some(step), _) => (arrow(step[0], step[1]), PATH),
            (None, (glyph, Role::End)) => (glyph, AnsiColor::Green.on_default().bold()),
            (None, (glyph, Role::Blocked)) => (glyph, Style::new().dimmed()),
            (None, (glyph, Role::Open)) => (glyph, Style::new()),
        };
        format!("{style}{glyph}{style:#}")
    };
    let shape = board.shape();
    (0..shape.rows)
        .map(|row| (0..shape.cols).map(|col| cell((row, col))).collect::<Vec<_>>().join(" "))
        .collect()
}

fn arrow(from: Pos, to: Pos) -> char {
    match to {
        (row, _) if row < from.0 => '^',
        (row, _) if row > from.0 => 'v',
        (_, col) if col < from.1 => '<',
        _ => '>',
    }
}
