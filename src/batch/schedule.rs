//! Runs tasks in parallel, and keeps their results in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};

use rayon::ThreadPool;
use rayon::prelude::*;

pub(crate) struct Schedule {
    jobs: Option<NonZeroUsize>,
    /// Started only when there is more than one task.
    pool: OnceLock<Option<ThreadPool>>,
}

/// What the threads of [`Schedule::in_order`] share.
struct Queue<T, F, E> {
    started: usize,
    received: usize,
    /// Results that are waiting for an earlier one.
    early: BTreeMap<usize, T>,
    receive: F,
    outcome: Result<(), E>,
}

impl Schedule {
    /// More threads than this only cost memory.
    const MOST_JOBS: usize = 256;
    /// How many tasks may run ahead of a slow one. This bounds the results that are held in memory.
    pub(super) const MOST_AHEAD: usize = 256;

    pub(crate) fn new(jobs: Option<NonZeroUsize>) -> Self {
        Self { jobs, pool: OnceLock::new() }
    }

    fn pool_for(&self, tasks: usize) -> Option<&ThreadPool> {
        let threads = self.jobs.map_or(0, |jobs| jobs.get().min(Self::MOST_JOBS));
        let start = || rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
        (tasks > 1 && threads != 1).then(|| self.pool.get_or_init(start))?.as_ref()
    }

    pub(super) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        task: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        match self.pool_for(items.len()) {
            Some(pool) => pool.install(|| items.into_par_iter().map(&task).collect()),
            None => items.into_iter().map(task).collect(),
        }
    }

    /// Starts `task` for each number below `count`, lowest first, and hands each result to `receive`
    /// as soon as all earlier ones have been. It stops at the first error.
    pub(super) fn in_order<T: Send, E: Send>(
        &self,
        count: usize,
        task: impl Fn(usize) -> T + Sync,
        receive: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let Some(pool) = self.pool_for(count) else {
            return (0..count).map(task).try_for_each(receive);
        };
        let early = BTreeMap::new();
        let queue = Mutex::new(Queue { started: 0, received: 0, early, receive, outcome: Ok(()) });
        let room = Condvar::new();
        // A poisoned lock means that `receive` has panicked. Each thread then stops.
        let work = || {
            let mut held = queue.lock().ok()?;
            loop {
                held = room.wait_while(held, |queue| queue.is_full()).ok()?;
                let index = held.started;
                if index == count || held.outcome.is_err() {
                    return Some(());
                }
                held.started += 1;
                drop(held);
                let result = task(index);
                held = queue.lock().ok()?;
                if held.is_full() {
                    room.notify_all();
                }
                held.deliver(index, result);
            }
        };
        pool.broadcast(|_| work());
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
    }
}

impl<T, F: FnMut(T) -> Result<(), E>, E> Queue<T, F, E> {
    fn is_full(&self) -> bool {
        self.outcome.is_ok() && self.started - self.received >= Schedule::MOST_AHEAD
    }

    fn deliver(&mut self, index: usize, result: T) {
        self.early.insert(index, result);
        while self.outcome.is_ok()
            && let Some(result) = self.early.remove(&self.received)
        {
            self.received += 1;
            self.outcome = (self.receive)(result);
        }
    }
}
