//! Progress on standard error, only on a terminal and only once a stage has run a while.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::execute::Monitor;
use crate::report::escape;

/// Also how long a stage runs before its bar appears.
const REFRESH: Duration = Duration::from_millis(250);

/// Runs `stage`, with a bar that follows `monitor`.
pub(super) fn during<T>(label: &str, monitor: &Monitor, stage: impl FnOnce() -> T) -> T {
    monitor.advance(0, 0.0);
    if !io::stderr().is_terminal() {
        return stage();
    }
    let (finished, on_finish) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{prefix} [{bar:30}] {elapsed} {msg}")
                .expect("the template is valid");
            let bar = ProgressBar::new(1000)
                .with_style(style.progress_chars("=> "))
                .with_prefix(escape(label));
            while on_finish.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                if monitor.is_shrinking() {
                    bar.set_prefix(format!("{}: shrinking", escape(label)));
                }
                if monitor.cases() > 0 {
                    bar.set_message(format!("{} cases", HumanCount(monitor.cases())));
                }
                bar.set_position(monitor.permille());
            }
            bar.finish_and_clear();
        });
        let _dropped_at_the_end = finished;
        stage()
    })
}
