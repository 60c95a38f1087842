//! A cache that keeps only a few facts of each watched object, so that a large cluster costs little memory.

use std::{collections::BTreeMap, sync::RwLock};

use kube::runtime::watcher::Event;

/// Groups objects, as by owner, and names one within its group.
pub type Key = (String, String);

pub struct Facts<T> {
    known: RwLock<BTreeMap<Key, T>>,
    /// What a listing in progress has found so far.
    listed: RwLock<BTreeMap<Key, T>>,
}

impl<T> Default for Facts<T> {
    fn default() -> Self {
        Self { known: RwLock::default(), listed: RwLock::default() }
    }
}

impl<T: Clone + PartialEq> Facts<T> {
    pub fn get(&self, key: &Key) -> Option<T> {
        self.known.read().expect("no panic under this lock").get(key).cloned()
    }

    pub fn group(&self, group: &str) -> Vec<T> {
        self.members(group, |_| true)
    }

    pub fn members(&self, group: &str, wanted: impl Fn(&T) -> bool) -> Vec<T> {
        let known = self.known.read().expect("no panic under this lock");
        let members = known.range((group.to_owned(), String::new())..).take_while(|((of, _), _)| of == group);
        members.map(|(_, facts)| facts).filter(|facts| wanted(facts)).cloned().collect()
    }

    /// Takes in a watch event, and returns the entries that it changed or removed.
    pub fn apply<K>(&self, event: &Event<K>, key: impl Fn(&K) -> Key, read: impl Fn(&K) -> Option<T>) -> Vec<(Key, T)> {
        let mut known = self.known.write().expect("no panic under this lock");
        let mut listed = self.listed.write().expect("no panic under this lock");
        let mut changed = Vec::new();
        match event {
            Event::Init => listed.clear(),
            Event::InitApply(object) => listed.extend(read(object).map(|facts| (key(object), facts))),
            Event::InitDone => {
                let old = std::mem::replace(&mut *known, std::mem::take(&mut *listed));
                let added = known.iter().filter(|(key, _)| !old.contains_key(key));
                changed.extend(added.map(|(key, facts)| (key.clone(), facts.clone())));
                changed.extend(old.into_iter().filter(|(key, facts)| known.get(key) != Some(facts)));
            }
            Event::Apply(object) => match (key(object), read(object)) {
                (key, Some(facts)) if known.get(&key) == Some(&facts) => {}
                (key, Some(facts)) => {
                    known.insert(key.clone(), facts.clone());
                    changed.push((key, facts));
                }
                (key, None) => changed.extend(known.remove_entry(&key)),
            },
            Event::Delete(object) => changed.extend(known.remove_entry(&key(object))),
        }
        changed
    }
}
