//! Ends a run in which a validator or a checker has failed.
//!
//! That may happen at any stage, even in the last experiment on a finding, and nothing that the
//! program said before can be trusted then. So it is no verdict on one case.

use std::sync::{Arc, OnceLock};

use super::{Failure, Verdict};
use crate::execute::Monitor;

pub(crate) struct Alarm {
    monitor: Arc<Monitor>,
    first: OnceLock<Failure>,
}

impl Alarm {
    pub(crate) fn new(monitor: &Arc<Monitor>) -> Arc<Self> {
        Arc::new(Self { monitor: Arc::clone(monitor), first: OnceLock::new() })
    }

    pub(super) fn raise(&self, failure: Failure) -> Verdict {
        self.first.get_or_init(|| failure);
        self.monitor.stop();
        Verdict::Stopped
    }

    pub(crate) fn cause(&self) -> Option<&Failure> {
        self.first.get()
    }
}
