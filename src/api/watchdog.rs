//! Turns an in-process solver that hangs into a finding.
//!
//! A thread cannot be killed, so the run happens on threads of its own while the caller watches.
//! When a call outlasts the limit, the caller reports its case and leaves that thread behind.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::Report;
use crate::harness::parallel::{STACK_BYTES, lock, worker};
use crate::harness::{Monitor, Reply, Subject, Symptom};
use crate::problems::{Case, Counts, Rules};

const PATROL_INTERVAL: Duration = Duration::from_millis(20);

/// What the watcher can see of a run.
pub(super) struct Watch<R: Rules> {
    pub(super) monitor: Monitor,
    /// The best finding so far, which outranks a hang on the way to a smaller one.
    pub(super) so_far: Mutex<Option<Report>>,
    posts: Vec<Post<R>>,
}

/// One thread's current call, with its number. Aligned so that threads share no cache line.
#[repr(align(128))]
struct Post<R: Rules>(Mutex<(u64, Option<Case<R>>)>);

/// A subject whose calls the watcher can see.
pub(super) struct Watched<'a, R: Rules, S>(pub(super) S, pub(super) &'a Watch<R>);

impl<R: Rules, S: Subject<R>> Subject<R> for Watched<'_, R, S> {
    fn reply(&self, case: &Case<R>) -> Reply {
        let Post(post) = &self.1.posts[worker()];
        {
            let (calls, current) = &mut *lock(post);
            *calls += 1;
            *current = Some(case.clone());
        }
        let reply = self.0.reply(case);
        lock(post).1 = None;
        reply
    }

    fn audit(&self, case: &Case<R>, counts: &Counts) -> Option<Symptom> {
        self.0.audit(case, counts)
    }

    fn is_built_in(&self) -> bool {
        self.0.is_built_in()
    }
}

impl<R: Rules> Watch<R> {
    pub(super) fn new(jobs: usize) -> Arc<Self> {
        let posts = (0..jobs).map(|_| Post(Mutex::new((0, None)))).collect();
        Arc::new(Self { monitor: Monitor::default(), so_far: Mutex::new(None), posts })
    }

    /// The result of `run`, or the case on which a call of the solver outlasted `limit`.
    pub(super) fn run<T: Send + 'static>(
        self: &Arc<Self>,
        limit: Duration,
        run: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T, Case<R>> {
        let (finished, on_finish) = mpsc::channel::<()>();
        let watch = Arc::clone(self);
        let runner = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let _dropped_at_the_end = finished;
            run(&watch)
        });
        let runner = runner.expect("a check needs a thread to run on");
        let mut first_seen = vec![(0, Instant::now()); self.posts.len()];
        while on_finish.recv_timeout(PATROL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            for (Post(post), (seen_call, since)) in self.posts.iter().zip(&mut first_seen) {
                match &*lock(post) {
                    (call, _) if call != seen_call => {
                        (*seen_call, *since) = (*call, Instant::now())
                    }
                    (_, Some(case)) if since.elapsed() > limit => {
                        self.monitor.stop();
                        return Err(case.clone());
                    }
                    _ => {}
                }
            }
        }
        Ok(runner.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}
