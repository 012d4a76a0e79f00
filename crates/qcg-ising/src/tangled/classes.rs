//! What an adjudicator remembers: the moments of connected parts, and a solved board.

use std::{
    any::Any,
    sync::{Arc, PoisonError, RwLockReadGuard, RwLockWriteGuard},
};

use hashbrown::HashMap;
use qcg_core::Meter;

use super::{
    Adjudicator,
    cluster::{self, Bond, Cluster, Couplings},
};
use crate::{Error, Moments};

/// The parts are forgotten when they pass this many bytes.
const CACHE_BYTES: usize = 1 << 28;

type Parts = HashMap<Box<[Bond]>, Arc<Moments>>;
/// A solved board. The backward pass, which makes those, is built on the adjudicator.
type Board = Arc<dyn Any + Send + Sync>;

#[derive(Default)]
pub(super) struct Cache {
    /// What the sampler has said.
    classes: Parts,
    /// Under a costly sampler, the parts as they were met. Each is a class, renumbered.
    renumbered: Parts,
    bytes: usize,
    board: Option<Board>,
}

impl Cache {
    fn make_room(&mut self, moments: &Moments, meter: &Meter) {
        let bytes = 512 + 24 * moments.spins().pow(2);
        let new_megabyte = (self.bytes + bytes) >> 20 > self.bytes >> 20;
        if self.bytes > CACHE_BYTES || new_megabyte && !meter.has_room(4 << 20) {
            // The classes took far longer to find than their renumberings, so they go last.
            if std::mem::take(&mut self.renumbered).len() <= self.classes.len() {
                self.classes = Parts::new();
            }
            self.bytes = self.classes.len() * bytes;
        }
        self.bytes += bytes;
    }
}

impl Adjudicator {
    fn read(&self) -> RwLockReadGuard<'_, Cache> {
        self.cache.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Cache> {
        self.cache.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn remembered(&self) -> Option<Board> {
        self.read().board.clone()
    }

    pub(super) fn remember(&self, board: Board) {
        self.write().board = Some(board);
    }

    pub(super) fn forget_board(&self) {
        self.write().board = None;
    }

    pub(super) fn moments(&self, cluster: &Cluster, meter: &Meter) -> Result<Arc<Moments>, Error> {
        if !self.sampler().is_costly() {
            return self.class(&cluster.bonds, meter);
        }
        if let Some(known) = self.read().renumbered.get(&cluster.bonds[..]) {
            return Ok(Arc::clone(known));
        }
        let canonical = Couplings::canonical(&cluster.bonds);
        let moments = Arc::new(canonical.restore(&*self.class(&canonical.bonds, meter)?));
        let mut cache = self.write();
        cache.make_room(&moments, meter);
        (cache.renumbered).insert(cluster.bonds[..].into(), Arc::clone(&moments));
        Ok(moments)
    }

    /// What the sampler says of the connected part with these bonds.
    pub(super) fn class(&self, bonds: &[Bond], meter: &Meter) -> Result<Arc<Moments>, Error> {
        if let Some(known) = self.read().classes.get(bonds) {
            return Ok(Arc::clone(known));
        }
        let moments = self.sampler().moments(&cluster::model(bonds), meter)?;
        Ok(self.learn(bonds, moments, meter))
    }

    pub(super) fn learn(&self, bonds: &[Bond], moments: Moments, meter: &Meter) -> Arc<Moments> {
        let (mut cache, moments) = (self.write(), Arc::new(moments));
        cache.make_room(&moments, meter);
        cache.classes.insert(bonds.into(), Arc::clone(&moments));
        moments
    }

    /// Everything that the sampler has said, in a fixed order.
    pub(super) fn classes(&self) -> Vec<(Box<[Bond]>, Arc<Moments>)> {
        let mut classes = Vec::from_iter(self.read().classes.clone());
        classes.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        classes
    }
}
