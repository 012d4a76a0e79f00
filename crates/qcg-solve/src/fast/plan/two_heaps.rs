//! The plan for Nim on one or two small heaps.

use qcg_core::hints::HeapGame;
use smallvec::SmallVec;

use super::{Later, Setting, Turn, saved};
use crate::{
    fast::{
        intake::Intake,
        rules::{Context, Rules},
        search::{Search, State},
        space::staircase::{MAX_SIDE, Staircase, outline, resized},
    },
    log::{Digest, Part, Reader, Terms, Writer, put},
    oracle::{Halt, Mode},
};

/// The positions that a plan can represent.
#[derive(Clone)]
pub(super) struct Shape {
    /// The heaps that may hold something.
    heaps: SmallVec<[usize; 2]>,
    /// Each is smaller than this.
    side: usize,
}

impl Shape {
    pub(super) fn of<C>(game: &dyn HeapGame<C>, start: &[C], rules: Rules) -> Option<Shape> {
        let plain = rules.by_language() && !rules.has_budget() && rules.width(Context(0)) >= 2;
        let heaps = SmallVec::new();
        let empty = (plain && game.amounts().is_none()).then_some(Shape { heaps, side: 1 });
        empty?.with(game, start)
    }

    fn with<C>(mut self, game: &dyn HeapGame<C>, start: &[C]) -> Option<Shape> {
        for (heap, &size) in start
            .iter()
            .flat_map(|each| game.heaps(each).iter().enumerate())
        {
            if size > 0 && !self.heaps.contains(&heap) {
                self.heaps.push(heap);
            }
            if self.heaps.len() > 2 || size >= MAX_SIDE as u64 {
                return None;
            }
            self.side = self.side.max(size as usize + 1);
        }
        Some(self)
    }

    /// Takes in the later starts, up to the first that does not fit.
    pub(super) fn widened<C>(mut self, game: &dyn HeapGame<C>, later: Later<'_, '_, C>) -> Shape {
        while let Some(wider) = later
            .next()
            .and_then(|start| self.clone().with(game, start))
        {
            self = wider;
        }
        self
    }

    fn pair(&self, sizes: &[u64]) -> Option<(usize, usize)> {
        let fits = |(heap, &size): (usize, &u64)| {
            size == 0 || (size < self.side as u64 && self.heaps.contains(&heap))
        };
        let size = |place: usize| Some(*sizes.get(*self.heaps.get(place)?)? as usize);
        let pair = [0, 1].map(|place| size(place).unwrap_or(0));
        sizes.iter().enumerate().all(fits).then_some(pair.into())
    }
}

pub(super) struct TwoHeaps {
    shape: Shape,
    search: Search,
}

impl TwoHeaps {
    pub(super) fn new(shape: Shape, setting: Setting<'_>) -> TwoHeaps {
        let space = Staircase::new(shape.side, setting.rules.flavor, setting.tuning.vectors);
        let search = Search::over(space, setting.mode);
        TwoHeaps { shape, search }
    }

    pub(super) fn value<C>(
        &mut self,
        game: &dyn HeapGame<C>,
        turn: &Turn<'_, C>,
        setting: Setting<'_>,
    ) -> Option<Result<u32, Halt>> {
        let pairs = (turn.realizations.iter()).map(|each| self.shape.pair(game.heaps(each)));
        let pairs = pairs.collect::<Option<SmallVec<[_; 4]>>>()?;
        let state = State {
            words: &[outline(pairs, self.shape.side)],
            context: Context(0),
        };
        Some(setting.ask(&mut self.search, state))
    }
}

/// The digest of what facts about two heaps rest on, which is that any amount may be taken.
pub(super) fn digest<C>(game: &dyn HeapGame<C>) -> u64 {
    Digest::of([game.amounts().is_none().into()]).number()
}

/// Checkpoints. Any two heaps of Nim make the same game, so a fact does not say which they are.
impl TwoHeaps {
    pub(super) fn save<C>(&mut self, game: &dyn HeapGame<C>, mode: Mode, writer: &mut Writer<'_>) {
        let mut legend = Vec::new();
        put(&mut legend, self.shape.side as u64);
        let heading = (Terms::Outlines, mode == Mode::Nimber, legend);
        let part = writer.part(heading, || digest(game));
        saved::write(self.search.open(), part, writer, Some);
    }

    pub(super) fn recall(
        &mut self,
        part: &Part,
        record: &mut usize,
        setting: Setting<'_>,
    ) -> Result<(), Halt> {
        let (side, theirs) = (self.shape.side, Reader(&part.heading.legend).number());
        let intake = Intake::new(self.search.open(), setting.tuning, setting.meter);
        let word: &dyn Fn(u64) -> Option<u64> = match (part.heading.terms, theirs) {
            (Terms::Outlines, Some(theirs)) if theirs <= MAX_SIDE as u64 => {
                &move |code| resized(code, theirs as usize, side)
            }
            (Terms::Heaps, _) => &|code| {
                let (x, y) = (code >> 16, code & 0xffff);
                (x.max(y) < side as u64).then(|| outline([(x as usize, y as usize)], side))
            },
            _ => return Ok(()),
        };
        saved::read(part, record, intake, setting.rules, word, &|_| false)
    }
}
