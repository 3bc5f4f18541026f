//! The addon's allocator, and when it gives memory back.

use mimalloc::MiMalloc;

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

/// Few components are this large, and compiling one takes tens of megabytes.
const LARGE_SOURCE: usize = 128 << 10;

/// Returns this thread's free pages to the system, if it has just compiled a large source. mimalloc would do so only
/// while the thread goes on allocating, and one of Node's may stay idle for good.
pub fn release_after(source_bytes: usize) {
    if source_bytes >= LARGE_SOURCE {
        mimalloc::collect(true);
    }
}
