//! What a search may spend: time, threads and memory.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rayon::ThreadPool;
use rayon::prelude::*;

/// The guided search and the exhaustive one may each hold this much, which keeps a run under 1 GiB.
pub(super) const MEMORY_EACH: usize = 320 << 20;

/// Only the deadline and the interruption depend on real time. All other budgets count states, so a
/// search that finishes gives the same result on any machine, with any number of threads.
#[derive(Clone, Copy, Default)]
pub(crate) struct Limits<'a> {
    pub(crate) deadline: Option<Instant>,
    pub(crate) interrupted: Option<&'a AtomicBool>,
    /// With `None`, all the work is done on the calling thread.
    pub(crate) pool: Option<&'a ThreadPool>,
    /// Is told now and then how the work is going.
    pub(crate) progress: Option<&'a (dyn Fn(String) + Sync)>,
}

impl Limits<'_> {
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub(super) fn have_run_out(&self) -> bool {
        self.is_interrupted() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The same limits with half the time that is left, for a first stage of two.
    pub(super) fn halved(&self) -> Self {
        let now = Instant::now();
        let deadline = self.deadline.map(|end| now + end.saturating_duration_since(now) / 2);
        Self { deadline, ..*self }
    }

    /// The same limits with no progress reports, for the small searches within a larger task.
    pub(super) fn unreported(&self) -> Self {
        Self { progress: None, ..*self }
    }

    pub(super) fn report(&self, status: impl FnOnce() -> String) {
        if let Some(progress) = self.progress {
            progress(status());
        }
    }

    /// Maps in parallel, and keeps the order. `start` makes working memory for a run of items.
    pub(super) fn map<T: Send, S, R: Send>(
        &self,
        items: Vec<T>,
        start: impl Fn() -> S + Sync,
        task: impl Fn(&mut S, T) -> R + Sync,
    ) -> Vec<R> {
        match self.pool.filter(|_| items.len() > 1) {
            Some(pool) => pool.install(|| items.into_par_iter().map_init(&start, &task).collect()),
            None => {
                let mut memory = start();
                items.into_iter().map(|item| task(&mut memory, item)).collect()
            }
        }
    }
}
