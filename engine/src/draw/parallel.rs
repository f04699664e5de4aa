//! Filling a draw list from several threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::sprite_kinds::SpriteKinds;
use super::{DrawList, Sprite};
use crate::math::Blend;
use crate::system::Instant;

/// Threads take this many sprites at a time, so one that starts late holds nobody up.
const SPRITES_PER_JOB: usize = 2048;
/// A thread takes about as long to wake as this many sprites take to draw.
const MIN_SPRITES_PER_THREAD: usize = 16_384;
/// More threads than this only wait for memory.
const MAX_THREADS: usize = 8;
/// The caller waits this long for the last jobs before it sleeps, as waking would take as long.
const MAX_SPIN: Duration = Duration::from_micros(200);

impl DrawList {
    /// Draws `sprite(item)` for each item, sharing the work among the processor's cores. The
    /// picture is that of a loop over [`draw`](Self::draw), on any number of threads.
    ///
    /// It uses rayon's pool, which the first call with 32,768 items or more starts. Fewer are drawn
    /// on the calling thread. A panic in `sprite` is passed on.
    ///
    /// ```
    /// # use sprightly::prelude::*;
    /// # let (mut list, bee) = (DrawList::new(), Image::WHITE);
    /// let bees = vec![vec2(10.0, 20.0); 100_000];
    /// list.draw_parallel(&bees, |position| Sprite::new(bee, *position));
    /// ```
    pub fn draw_parallel<T: Sync>(&mut self, items: &[T], sprite: impl Fn(&T) -> Sprite + Sync) {
        let threads = match items.len() / MIN_SPRITES_PER_THREAD {
            0 | 1 => 1,
            useful => useful.min(MAX_THREADS).min(rayon_core::current_num_threads()),
        };
        let first = self.instances_mut().len();
        let slots = self.instances_mut().extend_by(items.len());
        let jobs = slots.chunks_mut(SPRITES_PER_JOB).zip(items.chunks(SPRITES_PER_JOB));
        let found = Mutex::new((SpriteKinds::default(), Vec::new()));
        for_each_on_threads(threads, jobs.enumerate(), |(job, (slots, items))| {
            let (mut kinds, mut blends) = (SpriteKinds::default(), Vec::new());
            for (index, (slot, item)) in slots.iter_mut().zip(items).enumerate() {
                let sprite = sprite(item);
                let instance = sprite.instance();
                kinds.note_image(&instance);
                *slot = instance;
                if sprite.call_blend != Blend::Over {
                    blends.push((job * SPRITES_PER_JOB + index, sprite.call_blend));
                }
            }
            let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
            found.0.include(kinds);
            found.1.append(&mut blends);
        });
        let (kinds, blends) = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.kinds.include(kinds);
        self.threads = self.threads.max(threads);
        if kinds.has_pieces || !blends.is_empty() || self.transform().is_some() {
            // These can add instances, texels or runs, which only drawing in turn makes room for.
            let mut whole: Vec<_> =
                self.instances_mut()[first..].iter().map(|&it| (it, Blend::Over)).collect();
            blends.into_iter().for_each(|(index, blend)| whole[index].1 = blend);
            self.instances_mut().truncate(first);
            whole.into_iter().for_each(|(instance, blend)| self.push_blended(instance, blend));
        }
    }
}

/// Does each job once, on this thread or on one of `threads - 1` of the pool's.
pub(crate) fn for_each_on_threads<Job>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) + Sync,
) {
    if threads <= 1 {
        return jobs.for_each(work);
    }
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let take_jobs = || std::iter::from_fn(next).for_each(&work);
    let busy = AtomicUsize::new(threads - 1);
    rayon_core::in_place_scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| {
                take_jobs();
                busy.fetch_sub(1, Ordering::Relaxed);
            });
        }
        take_jobs();
        let started = Instant::now();
        while busy.load(Ordering::Relaxed) > 0 && started.elapsed() < MAX_SPIN {
            std::hint::spin_loop();
        }
    });
}
