//! Shares a shard's pages among its tabs. A tab is quickest when its role and window stay the same: another role or a
//! phone needs a new one, whose caches are cold.

use std::{collections::VecDeque, sync::Mutex};

/// Each lane begins this much further into its share than the one before. The first tab at a page checks its
/// accessibility for all, and another that was there at the same time would wait for that.
const STAGGER: usize = 3;

pub struct Lanes<T>(Mutex<Vec<VecDeque<T>>>);

impl<T> Lanes<T> {
    /// Neighbours in `tasks` stay together.
    pub fn new(mut tasks: Vec<T>, count: usize) -> Self {
        let share = |lane| {
            let mut own: VecDeque<_> = tasks.drain(..tasks.len().div_ceil(count - lane)).collect();
            own.rotate_left((lane * STAGGER) % own.len().max(1));
            own
        };
        Self(Mutex::new((0..count).map(share).collect()))
    }

    /// A lane that has finished helps the one with most left to do.
    pub fn next(&self, lane: usize) -> Option<T> {
        let mut lanes = self.0.lock().expect("nothing panics while it is held");
        lanes[lane].pop_front().or_else(|| lanes.iter_mut().max_by_key(|other| other.len())?.pop_back())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lane_takes_its_own_share_first_and_every_task_is_given_once() {
        for (tasks, count) in [(12, 3), (2, 3), (7, 2), (0, 1)] {
            let lanes = Lanes::new((0..tasks).collect(), count);
            let mut taken: Vec<usize> = std::iter::from_fn(|| lanes.next(0)).collect();
            assert!(taken.iter().copied().take(tasks.div_ceil(count)).eq(0..tasks.div_ceil(count)));
            taken.sort_unstable();
            assert!(taken.into_iter().eq(0..tasks));
        }
    }
}
