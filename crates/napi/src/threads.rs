//! The threads that compiles run on. libuv's are left to the bundler's file reads, which would wait behind them.

use std::num::NonZero;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

use rayon_core::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

/// The one JavaScript thread that hands out the sources and reads the results cannot keep more of them busy.
const MOST_THREADS: usize = 8;

/// Each thread reserves stacks and a heap, which under `ulimit -v` or `-d` are missing for Node.
const MOST_THREADS_UNDER_LIMIT: usize = 2;

/// Node's worker threads share it, so the bound holds for the whole process.
static POOL: LazyLock<Pool> = LazyLock::new(Pool::new);

struct Pool {
    queue: ThreadPool,
    threads: Mutex<Threads>,
}

struct Threads {
    unstarted: Vec<ThreadBuilder>,
    started: usize,
    /// The jobs that are queued or running.
    jobs: usize,
}

impl Pool {
    fn new() -> Self {
        let most = if vuelo_sfc::has_memory_limit() { MOST_THREADS_UNDER_LIMIT } else { MOST_THREADS };
        let mut unstarted = Vec::new();
        let queue = ThreadPoolBuilder::new()
            .num_threads(thread::available_parallelism().map_or(1, NonZero::get).min(most))
            // Without a handler rayon aborts. The job's promise is rejected as the panic drops it.
            .panic_handler(drop)
            .spawn_handler(|thread| {
                unstarted.push(thread);
                Ok(())
            })
            .build()
            .expect("only starting a thread can fail");
        Self { queue, threads: Mutex::new(Threads { unstarted, started: 0, jobs: 0 }) }
    }

    fn threads(&self) -> MutexGuard<'_, Threads> {
        self.threads.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a job, and starts a thread if each of the others has one. False if there is no thread to run it.
    fn admit(&self) -> bool {
        let mut threads = self.threads();
        threads.jobs += 1;
        if threads.jobs > threads.started
            && let Some(next) = threads.unstarted.pop()
            && thread::Builder::new().name("vuelo".into()).spawn(|| next.run()).is_ok()
        {
            threads.started += 1;
        }
        threads.started > 0
    }
}

/// Runs `work` on another thread, and gives its result to `then`.
///
/// Where the system allows no thread, as under `ulimit -u`, both run on this one.
pub fn spawn<T>(work: impl FnOnce() -> T + Send + 'static, then: impl FnOnce(T) + Send + 'static) {
    let job = || {
        let result = work();
        // Before the caller hears of it, so that its next job finds this thread free.
        POOL.threads().jobs -= 1;
        then(result);
    };
    if POOL.admit() { POOL.queue.spawn(job) } else { job() }
}
