//! The limit on concurrent runs: first come, first served.
//!
//! It is only a reading of the resources' statuses, kept in memory so that two reconciles cannot both take the last
//! place. A new leader builds it again.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::plan::Turn;

/// What a resource's status says that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub queued_at: Timestamp,
    pub running: bool,
}

pub struct Queue<Id> {
    limit: usize,
    tickets: BTreeMap<Id, Timestamp>,
    waiting: BTreeSet<(Timestamp, Id)>,
}

impl<Id: Clone + Ord> Queue<Id> {
    /// `tickets` are all that exist, so that nobody is served before an earlier one is known.
    pub fn new(limit: usize, tickets: impl IntoIterator<Item = (Id, Ticket)>) -> Self {
        let mut queue = Self { limit, tickets: BTreeMap::new(), waiting: BTreeSet::new() };
        tickets.into_iter().for_each(|(id, ticket)| queue.record(&id, Some(ticket)));
        queue
    }

    /// Records what `id` needs now. Returns its turn, and everyone else whose turn has come.
    pub fn update(&mut self, id: &Id, ticket: Option<Ticket>) -> (Turn, Vec<Id>) {
        self.record(id, ticket);
        let mut called = Vec::new();
        while self.tickets.len() - self.waiting.len() < self.limit
            && let Some((_, next)) = self.waiting.pop_first()
        {
            called.extend(Some(next).filter(|next| next != id));
        }
        let turn = match ticket {
            None => Turn::NotAsked,
            Some(ticket) if self.waiting.contains(&(ticket.queued_at, id.clone())) => {
                Turn::Behind { limit: self.limit }
            }
            Some(_) => Turn::Granted,
        };
        (turn, called)
    }

    pub fn members(&self) -> Vec<Id> {
        self.tickets.keys().cloned().collect()
    }

    fn record(&mut self, id: &Id, ticket: Option<Ticket>) {
        let known = self.tickets.remove(id);
        let was_waiting = known.is_some_and(|time| self.waiting.remove(&(time, id.clone())));
        let Some(Ticket { queued_at, running }) = ticket else { return };
        self.tickets.insert(id.clone(), queued_at);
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
        let mut queue = Queue::new(1, [("a", ticket(1, true)), ("z", ticket(2, false)), ("b", ticket(3, false))]);
        assert_eq!(queue.update(&"b", Some(ticket(3, false))), (Turn::Behind { limit: 1 }, vec![]));
        assert_eq!(queue.update(&"a", Some(ticket(4, false))), (Turn::Behind { limit: 1 }, vec!["z"]));
        assert_eq!(queue.update(&"z", Some(ticket(2, false))), (Turn::Granted, vec![]));
        assert_eq!(queue.update(&"z", None), (Turn::NotAsked, vec!["b"]));
    }

    #[test]
    fn runs_that_began_under_a_higher_limit_go_on_and_nothing_joins_them() {
        let mut queue = Queue::new(1, [("a", ticket(1, true)), ("b", ticket(2, true)), ("c", ticket(3, false))]);
        assert_eq!(queue.update(&"b", Some(ticket(2, true))), (Turn::Granted, vec![]));
        assert_eq!(queue.update(&"a", None), (Turn::NotAsked, vec![]));
        assert_eq!(queue.update(&"b", None), (Turn::NotAsked, vec!["c"]));
    }
}
