//! What a method does for a search that many machines share. `cluster` has the whole picture.
#![cfg_attr(not(feature = "cluster"), allow(dead_code))]

use super::method::Namer;

/// The number of the table in whose terms some words are written.
pub(crate) type Teller = u64;
/// The teller of words that need no translation.
pub(crate) const OWN: Teller = 0;

/// One job's share of the work.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Slice {
    /// The search pauses once the meter has counted this many states.
    pub(crate) states: u64,
    /// A fact is told to the others if it took this many.
    pub(crate) least_told: u64,
    /// A state is split if it has taken this many when the search pauses.
    pub(crate) least_forked: u64,
}

/// A question about one state, which any worker that has heard its teller can take up.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Task {
    /// The place of its method among those of the game.
    pub(crate) method: u64,
    pub(crate) teller: Teller,
    pub(crate) context: u64,
    pub(crate) words: Vec<u64>,
    /// It asks whether the state has this value, or else which it has.
    pub(crate) goal: Option<u32>,
    /// How many moves from the start the state was met.
    pub(crate) depth: u64,
}

/// A task that was under way when its search paused.
#[derive(Debug, Default)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Fork {
    /// What it waits for, in the engine's order, and first what was being searched. It needs none of
    /// the others once the answer to one is yes.
    pub(crate) tasks: Vec<Task>,
    /// How many earlier ones gave no, and the states that they took.
    pub(crate) failed: u64,
    pub(crate) spent: u64,
}

/// What one table has found since it last told.
#[derive(Debug, Default)]
#[cfg_attr(feature = "cluster", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct News {
    /// What the words that it has not used before stand for.
    pub(crate) legend: Legend,
    /// The context of each state, its entry in the table, and its number of words.
    pub(crate) facts: Vec<(u64, u64, usize)>,
    /// Those words, end to end.
    pub(crate) words: Vec<u64>,
}

pub(crate) type Legend = Vec<[u64; 4]>;

pub(crate) enum Errand<'a, 'g> {
    Hear(Teller, News, &'a Namer<'g>),
    /// It gives the answer. If the table cannot represent the state that is no, which leaves it to the task above.
    Search(&'a Task, &'a mut bool),
    /// It gives the news, and the line on which the search paused if it did. The first fork of that
    /// has just the question that was asked, and each later one is the first task of the one before.
    Tell(Teller, &'a mut News, &'a mut Vec<Fork>, &'a Namer<'g>),
}
