//! The addon's allocator, and when it gives memory back.

use mimalloc::MiMalloc;
use napi_derive::napi;

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

/// Few components have this many bytes. A compile takes up to sixty times its source in memory.
#[napi]
pub const LARGE_SOURCE: u32 = 128 << 10;

/// Returns this thread's free pages to the system. mimalloc would do so only while the thread goes on allocating, and
/// it may stay idle for good.
#[napi]
pub fn release_memory() {
    mimalloc::collect(true);
}
