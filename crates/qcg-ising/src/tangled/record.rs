//! What is kept of a game between agents.

use qcg_games::tangled::{Action, State};

use super::{Adjudication, Verdict};

/// One game of a [`Match`](super::Match).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The agent in each seat, by its place in the list.
    pub seats: Vec<usize>,
    /// The actions played.
    pub actions: Vec<Action>,
    /// The final state.
    pub state: State,
    /// Its adjudication.
    pub adjudication: Adjudication,
}

impl Record {
    /// The agent that won, by its place in the list. `None` for a draw.
    pub fn winner(&self) -> Option<usize> {
        match self.adjudication.verdict? {
            Verdict::Win(seat) => self.seats.get(seat.index()).copied(),
            Verdict::Draw => None,
        }
    }
}
