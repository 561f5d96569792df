//! The keys that say which boards are valid.

use super::{Loaded, Loader, RULES_THAT_COUNT, required};
use crate::board::Cell;
use crate::judge::file::{BodyKey, EndKey};
use crate::judge::layout::Field;
use crate::rules::maze::{PROMISE, SIDE_WITHIN_PROMISE};
use crate::rules::{Constraints, Interval, RulesName};

/// The most that the reader takes.
const LARGEST_NUMBER: usize = i64::MAX as usize;

impl Loader<'_> {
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
        let limit = self.rules.rules(false).max_side;
        let takers = match self.rules {
            RulesName::None => "generators".to_owned(),
            rules => format!("{} solvers", rules.rules(false).name),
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

    pub(super) fn constraints(&self) -> Loaded<Constraints> {
        let (keys, is_maze, square) =
            (self.keys, self.rules == RulesName::Maze, self.has_field(Field::Side));
        let (has_rules, has_digits) =
            (self.rules != RulesName::None, keys.body == Some(BodyKey::Digits));
        let has_any_walls = self.rules == RulesName::Lattice || !(has_rules || has_digits);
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
        let k_may_pass_cells = !has_rules && self.lines.has("k");
        let constraints = Constraints {
            rules_name: self.rules,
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
            goal_digit: goal_digit.map(Cell::from),
            digits: has_digits.then_some(digits),
            walls: self.interval("walls", walls.unwrap_or([0, cells].into()), 0)?.up_to(cells),
            k: self
                .interval(
                    "k",
                    k.unwrap_or([1, if self.has_field(Field::K) { cells } else { 1 }].into()),
                    1,
                )?
                .up_to(if k_may_pass_cells { LARGEST_NUMBER } else { cells }),
            k_may_pass_cells,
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
        let is_maze = self.rules == RulesName::Maze;
        let is_countable = match promise {
            Some(promise) => promise <= PROMISE.into(),
            None => largest.longer_side() <= SIDE_WITHIN_PROMISE,
        };
        let keys = ["modulus", "max_paths", "walls", "rows", "cols"];
        for (holds, cause) in [
            (promise.is_none() || modulus.is_none(), "a judge has a `modulus` or `max_paths`, not both".to_owned()),
            (modulus.is_none_or(|modulus| modulus >= 2), "`modulus` must be at least 2".to_owned()),
            (promise != Some(0), "`max_paths` must be at least 1".to_owned()),
            (promise.is_none() || self.rules != RulesName::Barn, "the barn generators cannot keep to `max_paths`".to_owned()),
            (!is_maze || is_countable, format!("the maze solvers stop counting past {PROMISE} paths, so `max_paths` must be at most that, and sides over {SIDE_WITHIN_PROMISE} need it")),
            (promise.is_none() || walls.max == largest.cells(), "a board keeps to `max_paths` by adding walls, so `walls` must go up to all its cells".to_owned()),
        ] {
            self.require(holds, &keys, cause)?;
        }
        Ok(())
    }
}
