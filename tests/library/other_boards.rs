//! Boards of integers, boards with further symbols, and boards without a goal or a start.

use std::collections::HashSet;

use gridfuzz::{CaseOf, NumberBoard, WallBoard, compare, judge_file};

use crate::generated;

judge_file!(Heights: NumberBoard = include_str!("../data/no-rules/heights.toml"));
judge_file!(Monsters: WallBoard = include_str!("../data/no-rules/monsters.toml"));

const MONSTER: Option<usize> = Some(1);

fn numbers(board: &NumberBoard) -> Vec<i64> {
    let cells = 0..board.rows() * board.cols();
    cells.map(|cell| board.number(cell / board.cols(), cell % board.cols()).into()).collect()
}

fn monsters(board: &WallBoard) -> usize {
    let cells = 0..board.rows() * board.cols();
    cells
        .filter(|cell| board.symbol_index(cell / board.cols(), cell % board.cols()) == MONSTER)
        .count()
}

#[test]
fn numbers_are_read_as_people_save_them_and_refused_by_their_place() {
    let case: CaseOf<Heights> = "\u{feff}2 2\r\n  \u{2212}7\t1000000000 \r\n0 3".parse().unwrap();
    assert_eq!(case.to_string(), "2 2\n-7 1000000000\n0 3\n");
    assert_eq!(
        "1 2\n4 1000000001\n".parse::<CaseOf<Heights>>().unwrap_err().to_string(),
        "line 2, column 3: cell 2 of row 1 must be from -1000000000 to 1000000000, not \"1000000001\""
    );
}

#[test]
fn symbols_keep_to_their_counts() {
    let refusal = |text: &str| text.parse::<CaseOf<Monsters>>().unwrap_err().to_string();
    assert_eq!(
        refusal("1 3\nAM.\n"),
        "line 1, column 1: the board must have 1 to 1 of \"K\", not 0"
    );
    assert_eq!(refusal("1 3\nK.M\n"), "line 1, column 1: the board has no start (A)");
    let counts = generated::<CaseOf<Monsters>>().take(500).map(|case| monsters(&case));
    assert_eq!(counts.collect::<HashSet<_>>(), (0..=10).collect());
}

#[test]
fn numbers_come_as_slopes_plateaus_few_values_and_the_ends_of_their_range() {
    let boards: Vec<(usize, Vec<i64>)> = generated::<CaseOf<Heights>>()
        .take(1_000)
        .filter(|case| case.rows() > 4 && case.cols() > 4)
        .map(|case| (case.cols(), numbers(&case)))
        .collect();
    let distinct = |cells: &[i64]| cells.iter().collect::<HashSet<_>>().len();
    let ties = |cells: &[i64]| cells.windows(2).filter(|pair| pair[0] == pair[1]).count();
    type Holds<'a> = &'a dyn Fn(usize, &[i64]) -> bool;
    let kinds: [(&str, Holds); 6] = [
        ("a slope", &|cols, cells| cells.chunks(cols).all(|row| row.is_sorted_by(|a, b| a > b))),
        ("plateaus", &|_, cells| distinct(cells) > 2 && 4 * ties(cells) > 3 * cells.len()),
        ("few values", &|_, cells| distinct(cells) == 3 && 2 * ties(cells) < cells.len()),
        ("the least", &|_, cells| cells.iter().all(|&cell| cell == -1_000_000_000)),
        ("the most", &|_, cells| cells.iter().all(|&cell| cell == 1_000_000_000)),
        ("around 0", &|_, cells| [-1, 0, 1].iter().all(|value| cells.contains(value))),
    ];
    for (kind, holds) in kinds {
        assert!(boards.iter().any(|(cols, cells)| holds(*cols, cells)), "{kind}");
    }
}

#[test]
fn a_sum_that_overflows_shrinks_to_three_cells_and_the_least_total() {
    let sum = |case: &CaseOf<Heights>| numbers(case).iter().sum::<i64>().max(0);
    let report = gridfuzz::check(compare(sum, move |case| sum(case).min(i32::MAX.into())));
    let smallest: CaseOf<Heights> = report.findings()[0].input().parse().unwrap();
    assert_eq!((numbers(&smallest).len(), sum(&smallest)), (3, 1 << 31));
}

#[test]
fn a_finding_is_drawn_in_the_judges_own_symbols_and_in_columns() {
    let report = gridfuzz::check(compare(
        |case: &CaseOf<Monsters>| monsters(case),
        |case| monsters(case).min(1),
    ));
    let finding = report.findings()[0].to_string();
    assert!(report.findings()[0].is_proven_smallest(), "{finding}");
    let mut drawn: Vec<char> = finding.rsplit_once("from 1)").unwrap().1.chars().collect();
    drawn.retain(char::is_ascii_graphic);
    drawn.sort_unstable();
    assert_eq!(drawn, ['A', 'K', 'M', 'M'], "{finding}");

    let case: CaseOf<Heights> = "2 2 -10 5 7 100".parse().unwrap();
    let verdict = format!("{:?}", gridfuzz::verify(&case, compare(|_| 0, |_| 1)));
    assert!(verdict.contains("2x2\n-10   5\n  7 100"), "{verdict}");
}

#[test]
fn a_header_may_have_several_lines_and_place_the_ends() {
    judge_file!(TwoLines: WallBoard = "extends = 'barn'\nname = 'two-lines'\nrules = 'none'
        header = ['k', 'newline', 'cols', 'rows', 'newline', 'start', 'newline', 'goal']
        start = 'listed'\ngoal = 'listed'");
    let text = "4\n3 2\n2 1\n1 3\n...\n.T.\n";
    let case: CaseOf<TwoLines> = text.parse().unwrap();
    assert_eq!((case.k(), case.start(), case.goal()), (4, (1, 0), (0, 2)));
    assert_eq!(case.to_string(), text);
}

#[test]
fn each_board_may_list_its_walls_in_any_order_from_0_and_column_first() {
    judge_file!(Cabbages: WallBoard = "name = 'cabbages'\nrules = 'none'\nboards = 'counted'
        max_boards = 3\nheader = ['cols', 'rows', 'walls']\nrows = [1, 5]\ncols = [1, 5]
        body = 'wall-list'\npositions = { from = 0, column_first = true }");
    let text = "2\n3 1 2\n2 0\n0 0\n1 3 3\n0 1\n0 2\n0 0\n";
    let case: CaseOf<Cabbages> = text.parse().unwrap();
    assert_eq!([0, 1, 2].map(|col| case.is_open(0, col)), [false, true, false]);
    assert_eq!(case.to_string(), text);
    for case in generated::<CaseOf<Cabbages>>().take(200) {
        assert_eq!(case.to_string().parse(), Ok(case));
    }
}
