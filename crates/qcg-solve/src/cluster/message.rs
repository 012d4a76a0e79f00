//! Jobs and reports as bytes. They are never stored, so only the release that wrote them reads them.
//!
//! Each is the version, a [`Job`] or a [`Report`], and then any number of [`Bulletin`]s, which the driver
//! passes on unread.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::Unreadable;
use crate::question::errand::{Fork, News, Slice, Task, Teller};

const VERSION: &str = concat!("cluster 1 of qcg ", env!("CARGO_PKG_VERSION"));

/// What one method of one seat has told.
#[derive(Serialize, Deserialize)]
pub(super) struct Bulletin {
    pub(super) teller: Teller,
    pub(super) method: u64,
    pub(super) news: News,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    pub(super) teller: Teller,
    /// How many jobs its seat has had before.
    pub(super) number: u64,
    pub(super) slice: Slice,
    /// They are needed only until one gives yes. `None` is the whole question.
    pub(super) tasks: Vec<Option<Task>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Report {
    /// The answers to the first tasks, each with its states.
    pub(super) answers: Vec<(bool, u64)>,
    /// The line on which the next one paused, if it did.
    pub(super) line: Option<Vec<Fork>>,
    pub(super) states: u64,
}

pub(super) fn append(bytes: Vec<u8>, message: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(message, bytes).expect("a list can grow")
}

pub(super) fn encode(head: &impl Serialize) -> Vec<u8> {
    append(Vec::new(), &(VERSION, head))
}

/// Takes one thing from the front of `bytes`.
pub(super) fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, Unreadable> {
    let taken;
    (taken, *bytes) = postcard::take_from_bytes(bytes).map_err(|_| Unreadable)?;
    Ok(taken)
}

/// Takes what [`encode`] wrote, and leaves the bulletins.
pub(super) fn take_head<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, Unreadable> {
    match take::<String>(bytes)? == VERSION {
        true => take(bytes),
        false => Err(Unreadable),
    }
}
