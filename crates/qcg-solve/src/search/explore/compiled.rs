//! An automaton too large for bitmaps. Dominance is worked out for the pairs that come up.

use std::sync::Arc;

use qcg_core::{Limit, Meter, Player};

use super::automaton::Automaton;
use crate::search::{
    sparse::{outlook::Outlook, universe::Universe},
    table::mix,
};

/// Pairs of nodes that one question about dominance may visit before the answer is "no". Saying no
/// is always sound.
const EFFORT: usize = 1 << 20;

#[derive(Clone, Copy, Debug)]
struct Summary {
    outlook: Outlook,
    /// A bit for each label anywhere in the language, modulo 64.
    anywhere: u64,
    /// The chance that the mover wins if both players move at random.
    luck: f32,
    /// The length of the longest line.
    height: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Compiled {
    automaton: Arc<Automaton>,
    summaries: Arc<[Summary]>,
    /// Recent answers of `covers`: the pair, then the answer in the lowest bit.
    answers: Vec<u64>,
    /// Pairs being compared, each with the number of the smaller's edges that are done.
    stack: Vec<(u32, u32, usize)>,
}

impl Compiled {
    pub(crate) fn new(automaton: Automaton, meter: &Meter) -> Result<Compiled, Limit> {
        let answers = (automaton.len() * 8).next_power_of_two().min(1 << 20);
        meter.reserve(automaton.len() * size_of::<Summary>() * 2 + answers * 8)?;
        let mut summaries: Vec<Summary> = Vec::with_capacity(automaton.len());
        for node in 0..automaton.len() as u32 {
            let mut summary = Summary {
                outlook: Outlook::default(),
                anywhere: 0,
                height: 0,
                luck: 0.0,
            };
            for edge in automaton.edges(node) {
                let next = summaries[edge.target as usize];
                summary.outlook.add(edge.label, &next.outlook);
                summary.luck += (1.0 - next.luck) / automaton.edges(node).len() as f32;
                summary.anywhere |= summary.outlook.labels | next.anywhere;
                summary.height = summary.height.max(next.height + 1);
            }
            summary.outlook.prospect = (64.0 * summary.luck) as u32;
            summaries.push(summary);
        }
        Ok(Compiled {
            automaton: Arc::new(automaton),
            summaries: summaries.into(),
            answers: vec![0; answers],
            stack: Vec::new(),
        })
    }

    pub(crate) fn automaton(&self) -> Arc<Automaton> {
        Arc::clone(&self.automaton)
    }

    #[inline(always)]
    fn cell(&mut self, larger: u32, smaller: u32) -> (&mut u64, u64) {
        let pair = (u64::from(larger) << 32 | u64::from(smaller)) << 1;
        let place = (mix(pair) >> 40) as usize & (self.answers.len() - 1);
        (&mut self.answers[place], pair)
    }

    /// The answer, if it needs no search.
    #[inline(always)]
    fn at_a_glance(&mut self, larger: u32, smaller: u32) -> Option<bool> {
        let (a, b) = (
            &self.summaries[larger as usize],
            &self.summaries[smaller as usize],
        );
        if (b.outlook.labels & !a.outlook.labels) | (b.anywhere & !a.anywhere) != 0
            || b.height > a.height
        {
            return Some(false);
        }
        if larger == smaller || b.height == 0 {
            return Some(true);
        }
        let (&mut cell, pair) = self.cell(larger, smaller);
        (cell & !1 == pair).then_some(cell & 1 == 1)
    }

    fn remember(&mut self, larger: u32, smaller: u32, answer: bool) {
        let (cell, pair) = self.cell(larger, smaller);
        *cell = pair | u64::from(answer);
    }

    fn compare(&mut self, larger: u32, smaller: u32) -> bool {
        self.stack.push((larger, smaller, 0));
        for _ in 0..EFFORT {
            let Some((larger, smaller, done)) = self.stack.pop() else {
                return true;
            };
            let Some(&edge) = self.automaton.edges(smaller).get(done) else {
                self.remember(larger, smaller, true);
                continue;
            };
            self.stack.push((larger, smaller, done + 1));
            let offered = self.automaton.edges(larger);
            let Ok(place) = offered.binary_search_by_key(&edge.label, |edge| edge.label) else {
                break;
            };
            let follows = offered[place].target;
            match self.at_a_glance(follows, edge.target) {
                Some(true) => {}
                Some(false) => break,
                None => self.stack.push((follows, edge.target, 0)),
            }
        }
        while let Some((larger, smaller, _)) = self.stack.pop() {
            self.remember(larger, smaller, false);
        }
        false
    }
}

impl Universe for Compiled {
    type Word = u64;

    const IS_NUMBERED: bool = true;

    fn import(&self, realization: u64) -> u64 {
        self.automaton.node_of(realization as u32).into()
    }

    #[inline(always)]
    fn moves(
        &mut self,
        position: u64,
        _: Player,
        _: &Meter,
        mut each: impl FnMut(u32, u64),
    ) -> Result<(), Limit> {
        for edge in self.automaton.edges(position as u32) {
            each(edge.label, edge.target.into());
        }
        Ok(())
    }

    #[inline(always)]
    fn signature(&mut self, position: u64, _: Player) -> u64 {
        self.summaries[position as usize].outlook.labels
    }

    #[inline(always)]
    fn outlook(&mut self, position: u64, _: Player) -> Outlook {
        self.summaries[position as usize].outlook
    }

    #[inline(always)]
    fn height(&self, position: u64) -> u32 {
        self.summaries[position as usize].height
    }

    fn copy_bytes(&self) -> usize {
        size_of_val(&self.answers[..])
    }

    fn has_distinct_labels(&self) -> bool {
        self.automaton.labels() <= 64
    }

    fn is_ordered(&self) -> bool {
        true
    }

    #[inline(always)]
    fn covers(&mut self, larger: u64, smaller: u64) -> bool {
        let (larger, smaller) = (larger as u32, smaller as u32);
        self.at_a_glance(larger, smaller)
            .unwrap_or_else(|| self.compare(larger, smaller))
    }

    fn symmetries(&self) -> usize {
        self.automaton.symmetries()
    }

    #[inline(always)]
    fn image(&mut self, symmetry: usize, position: u64, _: &Meter) -> Result<u64, Limit> {
        Ok(self.automaton.image(symmetry, position as u32).into())
    }
}
