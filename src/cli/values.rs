//! Parses the values of flags.

use std::path::{Component, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;

/// A bare number is in seconds.
pub(super) fn duration(text: &str) -> Result<Duration, String> {
    /// Far past any real run, and short enough that no deadline overflows.
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
    let parsed = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    parsed
        .filter(|&time| time <= LONGEST)
        .ok_or_else(|| "expected a time such as 500ms, 10s or 5m, up to a year".to_owned())
}

pub(super) fn positive_duration(text: &str) -> Result<Duration, String> {
    Some(duration(text)?)
        .filter(|time| !time.is_zero())
        .ok_or_else(|| "the time must be more than 0".to_owned())
}

/// A bare number is in MiB, as on judges.
pub(super) fn memory_size(text: &str) -> Result<u64, String> {
    let bytes = match text.parse::<u64>() {
        Ok(mib) => mib.checked_mul(1 << 20),
        Err(_) => text.parse::<ByteSize>().ok().map(|size| size.as_u64()),
    };
    bytes
        .filter(|&bytes| bytes > 0)
        .ok_or_else(|| "expected a size such as 256MiB or 4GiB".to_owned())
}

/// The file is overwritten for each case, so it must stay inside the scratch folder.
pub(super) fn inner_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let stays_inside =
        path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    (stays_inside && path.file_name().is_some())
        .then_some(path)
        .ok_or_else(|| "expected a relative name with no `..`".to_owned())
}
