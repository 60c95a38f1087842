//! The limit on concurrent runs. A free place goes to the tenant that holds the fewest, and among those to the run that
//! came first, though nobody waits behind a whole flood of one tenant's.
//!
//! It is only a reading of the resources' statuses, kept in memory so that two reconciles cannot both take the last
//! place. A new leader builds it again.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use jiff::Timestamp;

use super::plan::Turn;

/// How many of one tenant's runs stand in line. Each further one joins the line when one of those is called.
const SHARE: usize = 8;

/// What a resource's status says that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub queued_at: Timestamp,
    pub running: bool,
}

pub struct Queue<Id> {
    limit: usize,
    tenant_limit: usize,
    tickets: BTreeMap<Id, Timestamp>,
    waiting: BTreeSet<(Timestamp, Id)>,
    tenant: fn(&Id) -> &str,
    /// The time of the latest ticket, which serves as a clock.
    now: Timestamp,
    /// When each tenant's last runs were called, since the line was last empty.
    calls: BTreeMap<String, VecDeque<Timestamp>>,
}

impl<Id: Clone + Ord> Queue<Id> {
    /// `tickets` are all that exist, so that nobody is served before an earlier one is known.
    pub fn new(limit: usize, tenant: fn(&Id) -> &str, tickets: impl IntoIterator<Item = (Id, Ticket)>) -> Self {
        let (waiting, now, calls) = Default::default();
        let mut queue = Self { limit, tenant_limit: limit, tickets: BTreeMap::new(), waiting, tenant, now, calls };
        tickets.into_iter().for_each(|(id, ticket)| queue.record(&id, Some(ticket)));
        queue
    }

    /// Keeps one tenant from holding every place. Returns those whose turn has come because the limit rose.
    pub fn limit_tenants(&mut self, limit: usize) -> Vec<Id> {
        if std::mem::replace(&mut self.tenant_limit, limit) < limit { self.call_all() } else { Vec::new() }
    }

    fn call_all(&mut self) -> Vec<Id> {
        std::iter::from_fn(|| if self.is_full() { None } else { self.call_next() }).collect()
    }

    /// Records what `id` needs now. Returns its turn, and everyone else whose turn has come.
    pub fn update(&mut self, id: &Id, ticket: Option<Ticket>) -> (Turn, Vec<Id>) {
        self.record(id, ticket);
        let mut called = self.call_all();
        called.retain(|next| next != id);
        let turn = match ticket {
            None => Turn::NotAsked,
            Some(ticket) if self.waiting.contains(&(ticket.queued_at, id.clone())) => {
                Turn::Behind { limit: if self.is_full() { self.limit } else { self.tenant_limit } }
            }
            Some(_) => Turn::Granted,
        };
        (turn, called)
    }

    pub fn members(&self) -> Vec<Id> {
        self.tickets.keys().cloned().collect()
    }

    fn is_full(&self) -> bool {
        self.tickets.len() - self.waiting.len() >= self.limit
    }

    fn call_next(&mut self) -> Option<Id> {
        let mut held = BTreeMap::<&str, isize>::new();
        self.tickets.keys().for_each(|id| *held.entry((self.tenant)(id)).or_default() += 1);
        self.waiting.iter().for_each(|(_, id)| *held.entry((self.tenant)(id)).or_default() -= 1);
        let has_room = |(_, id): &&(Timestamp, Id)| held[(self.tenant)(id)] < self.tenant_limit as isize;
        let place = |(queued_at, id): &&(Timestamp, Id)| {
            let calls = self.calls.get((self.tenant)(id)).filter(|calls| calls.len() == SHARE);
            let joined = calls.and_then(|calls| calls.front().copied()).filter(|joined| joined >= queued_at);
            (held[(self.tenant)(id)], joined.unwrap_or(*queued_at), joined.is_some())
        };
        let next = self.waiting.iter().filter(has_room).min_by_key(place)?.clone();
        self.waiting.remove(&next);
        let calls = self.calls.entry((self.tenant)(&next.1).into()).or_default();
        calls.push_back(self.now);
        calls.drain(..calls.len().saturating_sub(SHARE));
        if self.waiting.is_empty() {
            self.calls.clear();
        }
        Some(next.1)
    }

    fn record(&mut self, id: &Id, ticket: Option<Ticket>) {
        let known = self.tickets.remove(id);
        let was_waiting = known.is_some_and(|time| self.waiting.remove(&(time, id.clone())));
        let Some(Ticket { queued_at, running }) = ticket else { return };
        self.tickets.insert(id.clone(), queued_at);
        self.now = self.now.max(queued_at);
        if !running && (was_waiting || known != Some(queued_at)) {
            self.waiting.insert((queued_at, id.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticket(second: i64, running: bool) -> Ticket {
        Ticket { queued_at: Timestamp::from_second(second).unwrap(), running }
    }

    #[test]
    fn a_freed_place_goes_to_the_earliest_and_not_to_the_next_run_of_its_holder() {
        let mut queue =
            Queue::new(1, |_| "", [("a", ticket(1, true)), ("z", ticket(2, false)), ("b", ticket(3, false))]);
        assert_eq!(queue.update(&"b", Some(ticket(3, false))), (Turn::Behind { limit: 1 }, vec![]));
        assert_eq!(queue.update(&"a", Some(ticket(4, false))), (Turn::Behind { limit: 1 }, vec!["z"]));
        assert_eq!(queue.update(&"z", Some(ticket(2, false))), (Turn::Granted, vec![]));
        assert_eq!(queue.update(&"z", None), (Turn::NotAsked, vec!["b"]));
    }

    #[test]
    fn a_tenant_waits_behind_only_a_share_of_anothers_flood_which_keeps_its_own_order() {
        let flood = (0..2000).map(|number| (("flood", number), ticket(number, number == 0)));
        let mut queue = Queue::new(1, |id| id.0, flood.chain([(("late", 0), ticket(5000, false))]));
        let order = std::iter::successors(Some(("flood", 0)), |done| queue.update(done, None).1.pop());
        let expected = (0..=8).map(|number| ("flood", number)).chain([("late", 0), ("flood", 9), ("flood", 10)]);
        assert_eq!(Vec::from_iter(order.take(12)), Vec::from_iter(expected));
    }

    #[test]
    fn a_tenant_at_its_own_limit_leaves_the_other_places_to_others() {
        let tickets = [(("a", 1), ticket(1, true)), (("a", 2), ticket(2, false))];
        let mut queue = Queue::new(3, |id| id.0, tickets);
        queue.limit_tenants(1);
        assert_eq!(queue.update(&("a", 2), Some(ticket(2, false))), (Turn::Behind { limit: 1 }, vec![]));
        assert_eq!(queue.update(&("b", 1), Some(ticket(3, false))), (Turn::Granted, vec![]));
        assert_eq!(queue.update(&("a", 1), None), (Turn::NotAsked, vec![("a", 2)]));
    }

    #[test]
    fn a_freed_place_goes_to_the_tenant_that_holds_the_fewest() {
        let tickets = [(("a", 1), true), (("a", 2), true), (("a", 3), false), (("b", 4), false)];
        let mut queue = Queue::new(2, |id| id.0, tickets.map(|(id, running)| (id, ticket(id.1, running))));
        assert_eq!(queue.update(&("a", 1), None).1, [("b", 4)]);
    }

    #[test]
    fn runs_that_began_under_a_higher_limit_go_on_and_nothing_joins_them() {
        let mut queue =
            Queue::new(1, |_| "", [("a", ticket(1, true)), ("b", ticket(2, true)), ("c", ticket(3, false))]);
        assert_eq!(queue.update(&"b", Some(ticket(2, true))), (Turn::Granted, vec![]));
        assert_eq!(queue.update(&"a", None), (Turn::NotAsked, vec![]));
        assert_eq!(queue.update(&"b", None), (Turn::NotAsked, vec!["c"]));
    }
}
