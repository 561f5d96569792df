//! Reads stored cases: pairs of `NAME.in` and `NAME.ans`, in the judge's text format.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::Subject;
use crate::problems::text::{self, MAX_INPUT_BYTES};
use crate::problems::{Case, Count, Counts, Judge, ParseError, Rules};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// A corpus that cannot be read, with the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", .path.display())]
pub struct CorpusError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error("it has no .{0} file beside it")]
    Unpaired(&'static str),
    #[error("the corpus is empty: it has no .in and .ans pair for {0}")]
    Empty(&'static str),
}

fn at<C: Into<Cause>>(path: &Path) -> impl FnOnce(C) -> CorpusError {
    move |cause| CorpusError { path: path.to_owned(), cause: cause.into() }
}

pub(crate) struct Entry<R: Rules> {
    /// The path of the `.in` file.
    pub(crate) path: PathBuf,
    pub(crate) case: Case<R>,
    /// `None` for a board past the judge's promise, which is for the built-in solver alone.
    pub(crate) answer: Option<Counts>,
}

impl<R: Rules> Entry<R> {
    pub(crate) fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// Reads no more than it takes to see that an input is too large.
pub(crate) fn read_capped(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The corpus that ships inside the library.
pub(crate) fn built_in<R: Rules>(judge: &'static Judge<R>) -> Result<Vec<Entry<R>>, CorpusError> {
    let files = BUILT_IN.get_dir(judge.name).into_iter().flat_map(Dir::files);
    let read = |path: &Path| {
        let file = BUILT_IN.get_file(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(file.contents().to_vec())
    };
    entries(judge, Path::new(judge.name), files.map(|file| file.path().to_owned()).collect(), read)
}

/// The entries in a folder and those below it, or the one entry that an `.in` file names.
pub(crate) fn load<R: Rules>(
    judge: &'static Judge<R>,
    path: &Path,
) -> Result<Vec<Entry<R>>, CorpusError> {
    let files = match path.is_file() {
        true => [path.to_owned(), path.with_extension("ans")]
            .into_iter()
            .filter(|file| file.exists())
            .collect(),
        false => files_below(path)?,
    };
    entries(judge, path, files, |file| read_capped(File::open(file)?))
}

/// Every file below a folder, except hidden ones.
pub(crate) fn files_below(folder: &Path) -> Result<Vec<PathBuf>, CorpusError> {
    let mut files = Vec::new();
    for child in fs::read_dir(folder).map_err(at(folder))? {
        let child = child.map_err(at(folder))?;
        if child.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        match child.path() {
            path if path.is_dir() => files.extend(files_below(&path)?),
            path => files.push(path),
        }
    }
    Ok(files)
}

fn entries<R: Rules>(
    judge: &'static Judge<R>,
    root: &Path,
    mut files: Vec<PathBuf>,
    read: impl Fn(&Path) -> io::Result<Vec<u8>>,
) -> Result<Vec<Entry<R>>, CorpusError> {
    files.sort();
    let mut entries = Vec::new();
    for path in &files {
        let partner = match path.extension().and_then(|extension| extension.to_str()) {
            Some("in") => "ans",
            Some("ans") => "in",
            _ => continue,
        };
        let partner_path = path.with_extension(partner);
        files.binary_search(&partner_path).map_err(|_| at(path)(Cause::Unpaired(partner)))?;
        if partner == "ans" {
            let input = read(path).map_err(at(path))?;
            let answer = read(&partner_path).map_err(at(&partner_path))?;
            let is_past = says_past_promise(&answer, judge.bounds.promise);
            let bounds = if is_past { judge.bounds.without_promise() } else { judge.bounds };
            let case = judge.parse_within(&bounds, &input).map_err(at(path))?;
            let answer = (!is_past).then(|| read_answer(&answer, case.boards().len()));
            let answer = answer.transpose().map_err(at(&partner_path))?;
            entries.push(Entry { path: path.clone(), case, answer });
        }
    }
    if entries.is_empty() { Err(at(root)(Cause::Empty(judge.name))) } else { Ok(entries) }
}

/// Leaves out the entries that the subject may not be given.
pub(crate) fn for_subject<R: Rules>(
    mut entries: Vec<Entry<R>>,
    subject: &dyn Subject<R>,
) -> Vec<Entry<R>> {
    entries.retain(|entry| entry.answer.is_some() || subject.is_built_in());
    entries
}

fn says_past_promise(answer: &[u8], promise: Option<u64>) -> bool {
    let is_mark = |promise: u64| {
        text::decode(answer).is_ok_and(|answer| answer.trim() == format!(">{promise}"))
    };
    promise.is_some_and(is_mark)
}

fn read_answer(bytes: &[u8], boards: usize) -> Result<Counts, ParseError> {
    text::parse(bytes, |scanner| {
        let mut count = || {
            let token = scanner.token("an answer")?;
            let wrong = || {
                token
                    .place
                    .error(format!("an answer must be a count, not {}", text::quote(token.text)))
            };
            Count::from_token(token.text).ok_or_else(wrong)
        };
        (0..boards).map(|_| count()).collect()
    })
}
