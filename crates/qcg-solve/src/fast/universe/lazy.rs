//! A ruleset explored only as far as the search needs.

use std::{cell::RefCell, rc::Rc};

use qcg_core::{Limit, Meter, Player};

use super::Universe;
use crate::fast::explorer::Source;

pub(in crate::fast) struct Lazy<'g>(pub(in crate::fast) Rc<RefCell<dyn Source + 'g>>);

impl Universe for Lazy<'_> {
    fn moves(
        &mut self,
        position: u64,
        _: Player,
        meter: &Meter,
        mut each: impl FnMut(u32, u64),
    ) -> Result<(), Limit> {
        self.0
            .borrow_mut()
            .edges(position as u32, meter)?
            .iter()
            .for_each(|edge| each(edge.label, edge.target.into()));
        Ok(())
    }

    fn signature(&mut self, position: u64, _: Player) -> u64 {
        self.0.borrow_mut().signature(position as u32)
    }

    fn is_ordered(&self) -> bool {
        self.0.borrow().has_dominance()
    }

    fn covers(&mut self, larger: u64, smaller: u64) -> bool {
        larger == smaller || self.0.borrow().dominates(larger as u32, smaller as u32)
    }

    fn symmetries(&self) -> usize {
        self.0.borrow().symmetries()
    }

    fn image(&mut self, symmetry: usize, position: u64, meter: &Meter) -> Result<u64, Limit> {
        self.0
            .borrow_mut()
            .image(symmetry, position as u32, meter)
            .map(u64::from)
    }
}
