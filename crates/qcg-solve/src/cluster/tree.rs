//! The top of the search tree, as far as it has been reported, and which of its tasks to begin next.
//!
//! The first task of a fork is needed if the fork is. A later one is needed only if none before it gives
//! yes, which grows unlikely as more give no.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use hashbrown::{HashMap, HashSet};

use super::message::Report;
use crate::question::errand::{Fork, Task};

/// A task's digest.
type Id = u64;
/// That of the whole question.
const WHOLE: Id = 0;
/// Tasks deeper than this in the tree are not split.
const DEEPEST: usize = 256;
/// No task with less chance of being needed is begun. With 0.35, a nimber on eight seats takes a fifth more states.
const LEAST_CHANCE: f64 = 0.6;
/// What a task is worth to a seat that lacks the cheap facts about it, and to the one that has them.
const WORTH: [f64; 2] = [0.25, 1.];
/// The tasks that a job leaves on offer for each other seat.
const RESERVE: usize = 2;

/// About the chance that a task gives yes, after so many of its fork have `failed` to.
fn chance_of_yes(failed: f64) -> f64 {
    0.7 / (failed + 1.).powf(1.5)
}

#[derive(Debug, Default)]
struct Node {
    task: Option<Task>,
    answer: Option<bool>,
    /// Its last fork, and the seat that reported it.
    children: Vec<Id>,
    failed: u64,
    spent: u64,
    owner: Option<usize>,
}

/// The tasks of one job, which are children of one node.
#[derive(Debug)]
pub(super) struct Share {
    parent: Id,
    ids: Vec<Id>,
}

#[derive(Debug, Default)]
pub(super) struct Tree {
    nodes: HashMap<Id, Node>,
    /// The tasks that are in a job.
    busy: HashSet<Id>,
    /// How many nodes were left when those no longer needed were last dropped.
    kept: usize,
}

/// An open node, as one walk through the tree meets it.
#[derive(Clone, Copy)]
struct Place {
    id: Id,
    parent: usize,
    /// How many tasks at or under it are on offer, and whether a job has any.
    offers: usize,
    is_shared: bool,
}

#[derive(Default)]
struct Walk {
    places: Vec<Place>,
    first_places: HashMap<Id, usize>,
    /// The places of the tasks that can be begun, each with its chance of being needed.
    offers: Vec<(usize, f64)>,
}

impl Tree {
    /// About so many `states` of work for `seat`, which is one of `seats`.
    pub(super) fn hand_out(&mut self, seat: usize, seats: usize, states: u64) -> Option<Share> {
        self.node(WHOLE);
        // In a game that loops, every task may wait for another.
        let whole = || Share {
            parent: WHOLE,
            ids: vec![WHOLE],
        };
        let share =
            (self.choose(seat, seats, states)).or_else(|| self.busy.is_empty().then(whole))?;
        self.busy.extend(&share.ids);
        Some(share)
    }

    pub(super) fn tasks(&self, share: &Share) -> impl Iterator<Item = Option<Task>> {
        share.ids.iter().map(|id| self.nodes[id].task.clone())
    }

    /// Takes in what `seat` has made of its `share`.
    pub(super) fn take_back(&mut self, share: &Share, seat: usize, report: Report) {
        self.busy.retain(|id| !share.ids.contains(id));
        for (&id, &(is_yes, states)) in share.ids.iter().zip(&report.answers) {
            self.node(id).answer = Some(is_yes);
            let parent = self.node(share.parent);
            (parent.failed, parent.spent) = (parent.failed + 1, parent.spent + states);
        }
        if let Some((&id, line)) = share.ids.get(report.answers.len()).zip(report.line) {
            self.graft(id, line, seat);
        }
        if self.nodes.len() > 2 * self.kept + (1 << 12) {
            self.prune();
        }
    }

    fn node(&mut self, id: Id) -> &mut Node {
        self.nodes.entry(id).or_default()
    }

    fn add(&mut self, task: Task) -> Id {
        let name = (
            task.method,
            task.teller,
            task.context,
            &task.words,
            task.goal,
        );
        let id = BuildHasherDefault::<DefaultHasher>::new()
            .hash_one(name)
            .max(WHOLE + 1);
        self.node(id).task.get_or_insert(task);
        id
    }

    /// Hangs under `id` the `line` on which its search paused.
    fn graft(&mut self, mut id: Id, line: Vec<Fork>, seat: usize) {
        self.node(id).children.clear();
        for Fork {
            tasks,
            failed,
            spent,
        } in line.into_iter().skip(usize::from(id != WHOLE))
        {
            let children = Vec::from_iter(tasks.into_iter().map(|task| self.add(task)));
            let (node, Some(&first)) = (self.node(id), children.first()) else {
                break;
            };
            (node.children, node.owner) = (children, Some(seat));
            (node.failed, node.spent) = (node.failed.max(failed), node.spent + spent);
            id = first;
        }
        self.node(id).owner = Some(seat);
    }

    /// Drops the nodes that neither the question nor a job leads to.
    fn prune(&mut self) {
        let (mut todo, mut met) = (Vec::from_iter(self.busy.iter().copied()), HashSet::new());
        todo.push(WHOLE);
        while let Some(id) = todo.pop() {
            if met.insert(id) {
                let node = self.node(id);
                node.children.retain(|_| node.answer.is_none());
                todo.extend(&node.children);
            }
        }
        self.nodes.retain(|id, _| met.contains(id));
        self.kept = self.nodes.len();
    }

    /// Adds the open node `id` to `walk`, with all under it that is likely enough to be needed. A node
    /// that waits for nothing is on offer itself.
    fn visit(&self, id: Id, (parent, depth): (usize, usize), mut chance: f64, walk: &mut Walk) {
        let (node, place) = (&self.nodes[&id], walk.places.len());
        let first = *walk.first_places.entry(id).or_insert(place);
        let is_shared =
            self.busy.contains(&id) || walk.places.get(first).is_some_and(|it| it.is_shared);
        walk.places.push(Place {
            id,
            parent,
            offers: 0,
            is_shared,
        });
        let with =
            |answer| (node.children.iter()).filter(move |it| self.nodes[*it].answer == answer);
        let waits = with(None).next().is_some() && with(Some(true)).next().is_none();
        let is_free = !is_shared && first == place;
        if is_free && waits && depth < DEEPEST {
            for (&child, failed) in with(None).zip(node.failed..) {
                self.visit(child, (place, depth + 1), chance, walk);
                chance *= 1. - chance_of_yes(failed as f64);
                if chance < LEAST_CHANCE {
                    break;
                }
            }
        } else if is_free {
            walk.offers.push((place, chance));
            walk.places[place].offers = 1;
        }
        if place > 0 {
            let Place {
                offers, is_shared, ..
            } = walk.places[place];
            walk.places[parent].offers += offers;
            walk.places[parent].is_shared |= is_shared;
        }
    }

    fn choose(&self, seat: usize, seats: usize, states: u64) -> Option<Share> {
        let mut walk = Walk::default();
        self.visit(WHOLE, (0, 0), 1., &mut walk);
        let Walk { places, offers, .. } = &walk;
        let node = |place: usize| &self.nodes[&places[place].id];
        let worth = |&(place, chance): &(usize, f64)| {
            let owner = node(place).owner.or(node(places[place].parent).owner);
            chance * WORTH[usize::from(owner == Some(seat))]
        };
        let mut place = offers
            .iter()
            .rev()
            .max_by(|a, b| worth(a).total_cmp(&worth(b)))?
            .0;
        // A search in one piece loses least, so the job gets all that the other seats can spare.
        let can_spare =
            |it: Place| it.offers == 1 || offers.len() - it.offers >= RESERVE * (seats - 1);
        while let parent @ 1.. = places[place].parent
            && !places[parent].is_shared
            && can_spare(places[parent])
        {
            place = parent;
        }
        let (Place { id, parent, .. }, fork) = (places[place], node(places[place].parent));
        let mean = (fork.spent + states / 4) / (fork.failed + 1) + 1;
        let count = match node(place).children.is_empty() {
            true => (offers.len() / seats).min((states / mean) as usize),
            false => 1,
        };
        let is_fresh = |id: &Id| {
            let it = &self.nodes[id];
            !self.busy.contains(id) && it.answer.is_none() && it.children.is_empty()
        };
        let later = fork
            .children
            .iter()
            .copied()
            .skip_while(|&it| it != id)
            .skip(1);
        let ids = [id]
            .into_iter()
            .chain(later.filter(is_fresh))
            .take(count.max(1));
        Some(Share {
            parent: places[parent].id,
            ids: ids.collect(),
        })
    }
}
