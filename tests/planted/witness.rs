//! Builders for the judges' input text. A picture is a board's rows, separated by spaces.

type Cell = (usize, usize);

/// The picture of a square board with `symbol(row, col)` in each cell.
pub fn draw(size: usize, symbol: impl Fn(usize, usize) -> char) -> String {
    let draw_row = |row| (0..size).map(|col| symbol(row, col)).collect();
    (0..size).map(draw_row).collect::<Vec<String>>().join(" ")
}

/// The picture of the jump board with the most paths.
pub fn ones(size: usize) -> String {
    draw(size, |_, _| '1')
}

/// The picture of a maze in which `S` is the start, `G` the goal and `#` a wall.
pub fn draw_maze(
    size: usize,
    start: Cell,
    goal: Cell,
    is_open: impl Fn(usize, usize) -> bool,
) -> String {
    draw(size, |row, col| match (row, col) {
        cell if cell == start => 'S',
        cell if cell == goal => 'G',
        _ if is_open(row, col) => '.',
        _ => '#',
    })
}

/// A jump board with unspaced digits.
pub fn traverse(picture: &str) -> String {
    square(picture, "", String::from)
}

/// A jump board with spaced digits.
pub fn spaced(picture: &str) -> String {
    square(picture, " ", String::from)
}

/// Jump boards with unspaced digits, and the line that ends them.
pub fn pascal(pictures: &[&str]) -> String {
    pictures.iter().copied().map(traverse).collect::<String>() + "-1\n"
}

pub fn maze(picture: &str) -> String {
    square(picture, " ", |symbol| {
        let number = match symbol {
            'S' => 1,
            'G' => -2,
            '#' => -1,
            _ => 0,
        };
        number.to_string()
    })
}

pub fn barn(k: usize, picture: &str) -> String {
    let rows: Vec<&str> = picture.split(' ').collect();
    format!("{} {} {k}\n{}\n", rows.len(), rows[0].len(), rows.join("\n"))
}

/// The size of a square board, then a line for each row.
fn square(picture: &str, separator: &str, token: fn(char) -> String) -> String {
    let write_row = |row: &str| row.chars().map(token).collect::<Vec<_>>().join(separator);
    let rows: Vec<String> = picture.split(' ').map(write_row).collect();
    format!("{}\n{}\n", rows.len(), rows.join("\n"))
}
