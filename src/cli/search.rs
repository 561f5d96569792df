//! The search that a command line asks for.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::args;
use crate::corpus;
use crate::judge::Judge;
use crate::search::run::SearchSettings;
use crate::search::seeded::Budget;

impl args::Search {
    pub(super) fn settings(
        &self,
        judge: &Judge,
        seed: u64,
        budget: Budget,
        after_finding: &args::AfterFinding,
    ) -> Result<SearchSettings> {
        let with_corpus = !self.no_corpus;
        let folder = after_finding.save.join(&judge.name);
        let saved = if with_corpus { saved_inputs(&folder)? } else { Vec::new() };
        Ok(SearchSettings { seed, budget, with_corpus, keep_going: self.keep_going, saved })
    }
}

/// The inputs that earlier runs saved in a judge's folder.
fn saved_inputs(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = if folder.is_dir() { corpus::files_below(folder, 1)? } else { Vec::new() };
    files.retain(|file| file.extension() == Some("in".as_ref()));
    files.sort();
    Ok(files)
}
