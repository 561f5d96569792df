//! The user's programs that judge a solver, and the oracle that they make together.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::args;
use super::tester::build;
use crate::execute::program::{Options, Program, Role, Spec};
use crate::execute::{Kind, Mode};
use crate::finding::Finding;
use crate::finding::picture::LONGEST_DRAWN;
use crate::judge::Case;
use crate::oracle::alarm::Alarm;
use crate::oracle::by_checker::ByChecker;
use crate::oracle::by_reference::ByReference;
use crate::oracle::by_validator::{ByValidator, Validator};
use crate::oracle::checker::Checker;
use crate::oracle::{ByRules, Oracle, Verdict};
use crate::search::{Run, RunReport};

/// The reference's default time for a case. After its first timeout, it gets a tenth of this.
const REFERENCE_TIME: Duration = Duration::from_secs(2);
/// A validator or a checker is not held to the judge's limits. These only catch one that runs wild.
const JUDGING_TIME: Duration = Duration::from_secs(10);
const JUDGING_MEMORY: u64 = 2 << 30;

pub(super) struct Jury {
    programs: Vec<Arc<Program>>,
    reference: Option<Arc<ByReference>>,
    validator: Option<Arc<Validator>>,
    checker: Option<Arc<Checker>>,
    alarm: Arc<Alarm>,
}

impl Jury {
    /// Builds the programs that the flags name.
    pub(super) fn new(run: &Run, running: &args::Running) -> Result<Self> {
        let args::Running { reference, validator, checker, .. } = running;
        let alarm = Alarm::new(&run.monitor);
        let mut jury =
            Self { programs: Vec::new(), reference: None, validator: None, checker: None, alarm };
        if let (Some(spec), Some(name)) = (reference.spec()?, reference.name()) {
            // It may read the input file, and always answers on standard output.
            let options = Options {
                role: Role::Reference,
                time: Some(reference.reference_timeout.unwrap_or(REFERENCE_TIME)),
                input_file: running.input_file.clone(),
                ..Options::default()
            };
            let mut oracle = ByReference::new(name, jury.add(run, &spec, options)?);
            oracle.has_validator = validator.validator.is_some();
            oracle.has_checker = checker.source().is_some();
            jury.reference = Some(Arc::new(oracle));
        }
        if let Some(source) = &validator.validator {
            let program =
                jury.add_judging(run, source, Role::Validator, validator.validator_timeout)?;
            let name = source.display().to_string();
            jury.validator = Some(Arc::new(Validator::new(name, program, &jury.alarm)));
        }
        if let Some((source, convention)) = checker.source() {
            let program = jury.add_judging(run, source, Role::Checker, checker.checker_timeout)?;
            let name = source.display().to_string();
            jury.checker = Some(Arc::new(Checker::new(name, program, convention, &jury.alarm)));
        }
        Ok(jury)
    }

    fn add(&mut self, run: &Run, spec: &Spec, options: Options) -> Result<Arc<Program>> {
        let role = options.role;
        let program = build(run, spec, options).context(role.name())?;
        self.programs.push(Arc::clone(&program));
        Ok(program)
    }

    fn add_judging(
        &mut self,
        run: &Run,
        source: &Path,
        role: Role,
        time: Option<Duration>,
    ) -> Result<Arc<Program>> {
        let (time, memory) = (time.or(Some(JUDGING_TIME)), Some(JUDGING_MEMORY));
        // A warm runtime takes no arguments.
        let new_process = role == Role::Checker;
        let options = Options { role, time, memory, new_process, ..Options::default() };
        self.add(run, &Spec::Source(source.to_owned()), options)
    }

    /// Whether an output is held to our own answer.
    pub(super) fn leaves_answers_to_us(&self) -> bool {
        self.reference.is_none() && self.checker.is_none()
    }

    /// The answers are the reference's, or else those of `by_rules`.
    pub(super) fn oracle(&self, by_rules: ByRules) -> Arc<dyn Oracle + Send> {
        let mut oracle: Arc<dyn Oracle + Send> = match &self.reference {
            Some(by_reference) => by_reference.clone(),
            None => Arc::new(by_rules),
        };
        if let Some(checker) = self.checker.clone() {
            oracle = Arc::new(ByChecker { checker, inner: oracle });
        }
        if let Some(validator) = self.validator.clone() {
            oracle = Arc::new(ByValidator { validator, inner: oracle });
        }
        oracle
    }

    /// Who rejects an input and why, if anybody does.
    pub(super) fn rejection(&self, case: &Case) -> Result<Option<String>> {
        let ask = || {
            self.validator.iter().try_for_each(|it| it.check(case, Mode::Faithful))?;
            self.reference.as_ref().map(|it| it.expected(case, Mode::Faithful)).transpose()
        };
        let said = ask();
        self.check_health()?;
        match said {
            Ok(answer) if answer.as_ref().is_none_or(|answer| !answer.is_empty()) => Ok(None),
            Err(Verdict::Rejected(cause)) => Ok(Some(cause)),
            Err(Verdict::Fail(failure)) => Err(program_failure(&Finding::new(&failure))),
            Err(Verdict::Stopped) => bail!("interrupted"),
            _ => bail!(
                "the reference was too slow or too large to say whether it is valid; raise --reference-timeout"
            ),
        }
    }

    fn check_health(&self) -> Result<()> {
        self.programs.iter().try_for_each(|program| program.check_health())?;
        self.alarm.cause().map_or(Ok(()), |failure| Err(program_failure(&Finding::new(failure))))
    }

    /// Fails if one of the programs did, or if they left nothing decided: neither may look like a pass.
    pub(super) fn check(&self, report: &mut RunReport) -> Result<()> {
        self.check_health()?;
        report.notes.extend(self.programs.iter().flat_map(|program| program.finish(false)));
        let undecided = report.findings.iter().find(|it| it.kind() == Kind::Undecided);
        if let Some(finding) = undecided.filter(|_| self.reference.is_some()) {
            return Err(program_failure(finding));
        }
        if let Some(error) = report.tally.all_rejected() {
            bail!(error);
        }
        ensure!(
            report.tally.beyond_reference == 0 || report.tally.decided() > 0,
            "the reference was too slow or too large for every case, so nothing was decided; raise --reference-timeout, or keep to smaller boards"
        );
        Ok(())
    }
}

/// The error for a finding on which a program of the jury failed.
pub(super) fn program_failure(finding: &Finding) -> anyhow::Error {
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

/// Writes an input to a temporary file. With no answer, it cannot be saved as a corpus entry.
fn keep(input: &str) -> Result<String> {
    let (mut file, path) =
        tempfile::Builder::new().prefix("gridfuzz-").suffix(".in").tempfile()?.keep()?;
    file.write_all(input.as_bytes())?;
    Ok(path.display().to_string())
}
