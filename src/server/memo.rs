//! Answers that are kept for a moment, so that a burst of requests costs one look-up.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use tokio::sync::OnceCell;

type Slot<V> = (Instant, Arc<OnceCell<V>>);

pub struct Memo<K, V> {
    lifetime: Duration,
    capacity: usize,
    slots: Mutex<HashMap<K, Slot<V>>>,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn new(lifetime: Duration, capacity: usize) -> Self {
        Self { lifetime, capacity, slots: Mutex::default() }
    }

    /// The kept answer for `key`, or else that of `look_up`. An error is not kept.
    pub async fn get<E>(&self, key: K, look_up: impl Future<Output = Result<V, E>>) -> Result<V, E> {
        self.slot(key).get_or_try_init(|| look_up).await.cloned()
    }

    fn slot(&self, key: K) -> Arc<OnceCell<V>> {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let fresh = |slot: &Slot<V>| slot.0.elapsed() < self.lifetime;
        if let Some((_, answer)) = slots.get(&key).filter(|slot| fresh(slot)) {
            return answer.clone();
        }
        slots.retain(|_, slot| fresh(slot));
        if slots.len() >= self.capacity {
            slots.clear();
        }
        slots.entry(key).or_insert((Instant::now(), Arc::default())).1.clone()
    }
}

#[cfg(test)]
mod tests {
    use std::future::ready;

    use super::*;

    #[tokio::test]
    async fn an_answer_is_kept_for_its_lifetime_and_an_error_is_not_kept() {
        let memo = Memo::new(Duration::from_secs(3600), 8);
        assert_eq!(memo.get("a", ready(Err("down"))).await, Err("down"));
        assert_eq!(memo.get::<()>("a", ready(Ok(1))).await, Ok(1));
        assert_eq!(memo.get::<()>("a", ready(Ok(2))).await, Ok(1));

        let memo = Memo::new(Duration::ZERO, 8);
        assert_eq!(memo.get::<()>("a", ready(Ok(1))).await, Ok(1));
        assert_eq!(memo.get::<()>("a", ready(Ok(2))).await, Ok(2));
    }

    #[tokio::test]
    async fn a_flood_of_keys_does_not_grow_it_past_its_capacity() {
        let memo = Memo::new(Duration::from_secs(3600), 8);
        for key in 0..100 {
            memo.get::<()>(key, ready(Ok(key))).await.unwrap();
        }
        assert!(memo.slots.lock().unwrap().len() <= 8);
    }
}
