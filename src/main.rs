use std::process::ExitCode;

use mimalloc::sys::{mi_option_arena_purge_min_size, mi_option_purge_delay};

// Reading items is mostly small allocations on all cores.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // By default, what one stage of a build frees is held through the next.
    mimalloc::option_set(mi_option_purge_delay, 50); // Milliseconds.
    mimalloc::option_set(mi_option_arena_purge_min_size, 64); // Kilobytes.
    oaigen::cli::run()
}
