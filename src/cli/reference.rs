//! The user's own reference, as a command line names it.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::{args, solver};
use crate::execute::program::{Checks, Options, Program, Spec};
use crate::finding::Finding;
use crate::finding::picture::LONGEST_DRAWN;
use crate::judge::Judge;
use crate::oracle::by_reference::TextReference;
use crate::search::run::Run;
use crate::search::tally::Tally;

/// Each case past it costs this much, and a search meets a few on its way down.
const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// A reference, ready to run.
pub(super) struct BuiltReference {
    pub(super) solver: TextReference,
    pub(super) program: Arc<Program>,
}

impl args::Reference {
    /// What a report calls it.
    pub(super) fn name(&self) -> Option<String> {
        self.reference
            .as_ref()
            .map(|path| path.display().to_string())
            .or_else(|| self.reference_command.clone())
    }

    fn spec(&self) -> Result<Option<Spec>> {
        let Some(line) = &self.reference_command else {
            return Ok(self
                .reference
                .clone()
                .map(|path| Spec::Source { path, checks: Checks::None }));
        };
        let words = shlex::split(line).context("--reference-command has an unfinished quote")?;
        ensure!(!words.is_empty(), "--reference-command is empty");
        Ok(Some(Spec::Command(words.into_iter().map(Into::into).collect())))
    }

    /// Builds it, if there is one. It may read the `input_file`, and answers on standard output.
    pub(super) fn build(
        &self,
        run: &Run,
        input_file: Option<&Path>,
    ) -> Result<Option<BuiltReference>> {
        let (Some(spec), Some(name)) = (self.spec()?, self.name()) else { return Ok(None) };
        let options = Options {
            time: Some(self.reference_timeout.unwrap_or(DEFAULT_TIME)),
            input_file: input_file.map(Path::to_owned),
            ..Options::default()
        };
        let program = solver::build(&spec, run, options).context("the reference")?;
        Ok(Some(BuiltReference { solver: TextReference::new(name, program.clone()), program }))
    }

    /// Fails if nothing could give the expected answers.
    pub(super) fn ensure_answers(&self, judge: &Judge) -> Result<()> {
        ensure!(
            judge.has_rules() || self.name().is_some(),
            "{} has no rules, so the answers must come from you: pass --reference SOURCE or --reference-command",
            judge.name
        );
        Ok(())
    }
}

/// A run that decided nothing must not look like a pass.
pub(super) fn ensure_decided(tally: &Tally) -> Result<()> {
    ensure!(
        tally.out_of_reach == 0 || tally.out_of_reach < tally.cases,
        "the reference was too slow or too large for every case, so nothing was decided; raise --reference-timeout, or keep to smaller boards"
    );
    Ok(())
}

/// The error for a finding on which the user's reference failed.
pub(super) fn failure(finding: &Finding) -> anyhow::Error {
    let Finding { input, shape, symptom, reference, .. } = finding;
    let kept = (shape.longer_side() > LONGEST_DRAWN).then(|| keep(input).ok()).flatten();
    anyhow!(
        "{}: {}\n{}on this {shape} input{}",
        reference.as_deref().unwrap_or(&finding.problem),
        symptom.detail,
        symptom.stderr.lines().map(|line| format!("  {line}\n")).collect::<String>(),
        kept.map_or_else(
            || format!(":\n{}", input.trim_end()),
            |path| format!(", which is in {path}")
        ),
    )
}

/// Rewords an error that is such a finding.
pub(super) fn reworded(error: anyhow::Error) -> anyhow::Error {
    error.downcast_ref().map(failure).unwrap_or(error)
}

/// With no answer it is no corpus entry, so it goes to a temporary file.
fn keep(input: &str) -> Result<String> {
    let (mut file, path) =
        tempfile::Builder::new().prefix("gridfuzz-").suffix(".in").tempfile()?.keep()?;
    file.write_all(input.as_bytes())?;
    Ok(path.display().to_string())
}
