//! The user's own reference, as a command line names it.

use std::io::Write;

use anyhow::{Context, Result, anyhow, ensure};

use super::args;
use crate::execute::program::Spec;
use crate::finding::Finding;
use crate::finding::picture::LONGEST_DRAWN;
use crate::judge::Judge;

impl args::Reference {
    /// What a report calls it.
    pub(super) fn name(&self) -> Option<String> {
        self.reference
            .as_ref()
            .map(|path| path.display().to_string())
            .or_else(|| self.reference_command.clone())
    }

    pub(super) fn spec(&self) -> Result<Option<Spec>> {
        let Some(line) = &self.reference_command else {
            return Ok(self.reference.clone().map(Spec::Source));
        };
        let words = shlex::split(line).context("--reference-command has an unfinished quote")?;
        ensure!(!words.is_empty(), "--reference-command is empty");
        Ok(Some(Spec::Command(words.into_iter().map(Into::into).collect())))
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

/// With no answer it is no corpus entry, so it goes to a temporary file.
fn keep(input: &str) -> Result<String> {
    let (mut file, path) =
        tempfile::Builder::new().prefix("gridfuzz-").suffix(".in").tempfile()?.keep()?;
    file.write_all(input.as_bytes())?;
    Ok(path.display().to_string())
}
