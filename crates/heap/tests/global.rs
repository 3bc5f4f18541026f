//! The allocator as a program's own.

#[global_allocator]
static ALLOCATOR: vuelo_heap::Heap = vuelo_heap::Heap;

/// Grows, shrinks and replaces buffers at random. Each holds one value throughout, which an overlap would spoil.
fn churn(buffers: &mut [Vec<u8>], mut seed: u32) {
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as usize % limit
    };
    for _ in 0..2000 {
        let (index, doublings) = (below(buffers.len()), below(19));
        let (buffer, length) = (&mut buffers[index], below(1 << doublings));
        assert!(*buffer == vec![index as u8; buffer.len()]);
        if below(4) == 0 {
            *buffer = vec![0; length];
            assert!(buffer.iter().all(|&byte| byte == 0));
            buffer.fill(index as u8);
        } else {
            buffer.resize(length, index as u8);
            buffer.shrink_to_fit();
        }
    }
}

#[test]
fn buffers_stay_whole_as_they_pass_between_threads_that_end() {
    let mut buffers = vec![Vec::new(); 200];
    for seed in 0..4 {
        std::thread::scope(|scope| _ = scope.spawn(|| churn(&mut buffers, seed)));
        churn(&mut buffers, !seed);
    }
}

#[test]
fn a_wide_alignment_is_kept() {
    #[repr(align(256))]
    struct Wide(u8);

    let boxes: Vec<_> = (0..50).map(|number| Box::new(Wide(number))).collect();
    assert!((0..).zip(&boxes).all(|(number, wide)| wide.0 == number && (&raw const **wide).addr() % 256 == 0));
}
