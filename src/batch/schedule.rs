//! Runs one task for each input, in parallel, and keeps the results in order.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::ThreadPool;
use rayon::prelude::*;

pub(crate) struct Schedule {
    jobs: Option<NonZeroUsize>,
    /// Whether to draw a bar, if standard error is a terminal.
    progress: bool,
    /// Started only when there is more than one task.
    pool: OnceLock<Option<ThreadPool>>,
}

impl Schedule {
    /// More threads than this only cost memory.
    const MOST_JOBS: usize = 256;

    pub(crate) fn new(jobs: Option<NonZeroUsize>, progress: bool) -> Self {
        Self { jobs, progress, pool: OnceLock::new() }
    }

    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        task: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        if !self.progress || items.len() < 2 {
            return self.map_quietly(items, task);
        }
        let bar = ProgressBar::new(items.len() as u64);
        if let Ok(style) = ProgressStyle::with_template("{bar:40} {pos}/{len} files, {eta} left") {
            bar.set_style(style);
        }
        let results = self.map_quietly(items, |item| {
            let result = task(item);
            bar.inc(1);
            result
        });
        bar.finish_and_clear();
        results
    }

    pub(crate) fn map_quietly<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        task: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let threads = self.jobs.map_or(0, |jobs| jobs.get().min(Self::MOST_JOBS));
        let start = || rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
        let pool = (items.len() > 1 && threads != 1).then(|| self.pool.get_or_init(start));
        match pool.and_then(Option::as_ref) {
            Some(pool) => pool.install(|| items.into_par_iter().map(&task).collect()),
            None => items.into_iter().map(task).collect(),
        }
    }
}
