//! What a solver must print for a case.

use std::fmt;

use smallvec::SmallVec;

use super::Count;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Count(Count),
    Text(String),
}

impl Line {
    pub(crate) fn read(text: &str) -> Self {
        Count::from_token(text).map_or_else(|| Self::Text(text.to_owned()), Self::Count)
    }

    pub(crate) fn count(&self) -> Option<&Count> {
        match self {
            Self::Count(count) => Some(count),
            Self::Text(_) => None,
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// Our own solvers give one line for each board. Empty where no answer is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Answer(SmallVec<[Line; 1]>);

impl Answer {
    pub(crate) fn read(text: &str) -> Self {
        text.lines().map(str::trim_ascii).filter(|line| !line.is_empty()).map(Line::read).collect()
    }

    pub(crate) fn lines(&self) -> &[Line] {
        &self.0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The lines that are counts.
    pub(crate) fn counts(&self) -> impl Iterator<Item = &Count> {
        self.0.iter().filter_map(Line::count)
    }

    /// Whether an output matches. If no answer is known, any output that is not blank does.
    pub(crate) fn admits(&self, output: &str) -> bool {
        if self.is_empty() { !output.trim_ascii().is_empty() } else { self.matches(output) }
    }

    /// Whether an output has the same tokens, which is how a judge compares.
    pub(crate) fn matches(&self, output: &str) -> bool {
        let mut tokens = output.split_ascii_whitespace();
        let comes_next = |line: &Line| match line {
            Line::Count(count) => tokens.next().and_then(Count::from_token).as_ref() == Some(count),
            Line::Text(text) => {
                text.split_ascii_whitespace().all(|token| tokens.next() == Some(token))
            }
        };
        self.0.iter().all(comes_next) && tokens.next().is_none()
    }
}

impl From<Line> for Answer {
    fn from(line: Line) -> Self {
        Self(SmallVec::from_buf([line]))
    }
}

impl FromIterator<Line> for Answer {
    fn from_iter<I: IntoIterator<Item = Line>>(lines: I) -> Self {
        Self(lines.into_iter().collect())
    }
}

/// With no final newline.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Line::to_string).collect::<Vec<_>>().join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::Answer;

    #[test]
    fn compares_tokens_and_not_their_layout() {
        let answer = Answer::read("7\r\n\n-1  NO WAY \n");
        assert_eq!(answer.to_string(), "7\n-1  NO WAY");
        assert!(answer.matches(" 7 -1\nNO\tWAY"));
        for other in ["07 -1 NO WAY", "7 -1 NO", "7 -1 NO WAY 0", "7 -1 no way", ""] {
            assert!(!answer.matches(other), "{other}");
        }
    }
}
