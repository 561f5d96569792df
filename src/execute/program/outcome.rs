//! What a finished run of a program amounts to.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use bytesize::ByteSize;

use super::process::{End, Finished};
use super::runtime::Runtime;
use super::{java, output, process, process_tree};
use crate::execute::{Kind, Outcome, Symptom};
use crate::judge::Limits;
use crate::panics;

pub(super) fn of(run: &Finished, limits: Limits, runtime: Runtime) -> Outcome {
    let (mut outcome, stderr) =
        (by_its_end(run, limits, runtime), String::from_utf8_lossy(&run.stderr));
    match &mut outcome {
        Outcome::Output { stderr: end, .. } => *end = output::tail(&stderr),
        Outcome::Fault(symptom) => {
            symptom.stderr = output::tail(&stderr);
            if matches!(symptom.kind, Kind::Crash | Kind::Overflow) {
                symptom.identity.extend(output::error_name(&stderr));
            }
        }
        Outcome::Answer(_) | Outcome::Stopped => {}
    }
    outcome
}

fn by_its_end(run: &Finished, limits: Limits, runtime: Runtime) -> Outcome {
    let Limits { time, memory } = limits;
    let printed = String::from_utf8_lossy(&run.stdout);
    let fault = |kind: Kind, detail: String| {
        let symptom = if matches!(kind, Kind::Timeout | Kind::Memory) {
            Symptom::new
        } else {
            Symptom::identified
        };
        Outcome::fault(symptom(kind, printed.trim_end(), detail))
    };
    let over_memory = format!("over the limit of {}", ByteSize(memory));
    match run.end {
        End::Stopped => Outcome::Stopped,
        End::OverTime => fault(
            Kind::Timeout,
            format!("still running after {}", humantime::format_duration(time)),
        ),
        End::OverWallTime => fault(
            Kind::Timeout,
            format!(
                "still unfinished after {} by the clock, the cap for a limit of {}; it mostly waited for a core or a disk, so try fewer --jobs or a quieter machine",
                humantime::format_duration(process::wall_time(limits)),
                humantime::format_duration(time),
            ),
        ),
        End::OverMemory(peak) => {
            fault(Kind::Memory, format!("it used {}, {over_memory}", ByteSize(peak)))
        }
        End::Flooded => fault(Kind::BadOutput, "it flooded its output and was cut off".to_owned()),
        End::Swarmed => {
            fault(Kind::Crash, format!("it started over {} processes", process_tree::MAX_PROCESSES))
        }
        End::Exited(status) if status.success() => match str::from_utf8(&run.stdout) {
            Ok(output) => Outcome::output(output.to_owned()),
            Err(_) => fault(Kind::BadOutput, "its output is not UTF-8".to_owned()),
        },
        End::Exited(_) if java::ran_out_of_heap(&run.stderr) => {
            fault(Kind::Memory, format!("its heap went {over_memory}"))
        }
        End::Exited(_)
            if runtime == Runtime::CheckedRust
                && String::from_utf8_lossy(&run.stderr).lines().any(panics::tells_of_overflow) =>
        {
            fault(Kind::Overflow, "its arithmetic overflowed".to_owned())
        }
        End::Exited(status) => fault(Kind::Crash, describe(status)),
    }
}

fn describe(status: ExitStatus) -> String {
    match status.signal() {
        Some(signal) => {
            let name = signal_hook::low_level::signal_name(signal).unwrap_or("a signal");
            format!("killed by {name} ({signal})")
        }
        None => format!("exit status {}", status.code().unwrap_or_default()),
    }
}
