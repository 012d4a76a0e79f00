//! The plan for games of claiming cells, such as Hex, with few cells still in doubt.

use qcg_core::{Limit, Meter, Player, hints::Claiming};

use super::{Setting, Turn, saved};
use crate::{
    fast::{
        intake::Intake,
        rules::{Context, Rules},
        search::{Search, State},
        space::sparse::Sparse,
        universe::{
            claims::{Claims, MAX_CELLS},
            placement::bits,
        },
    },
    log::{Digest, Part, Reader, Terms, Writer, put},
    oracle::{Halt, Mode},
};

/// With more open cells than this, it costs too much to refute bad first moves in the ruleset's order.
const FEW_CELLS: usize = 12;

/// The positions that a plan can represent.
#[derive(PartialEq, Eq)]
pub(super) struct Shape {
    /// The cells that each player holds in all of them.
    fixed: [u64; 2],
    /// The other cells.
    open: Vec<usize>,
}

impl Shape {
    pub(super) fn of<C>(game: &dyn Claiming<C>, start: &[C], rules: Rules) -> Option<Shape> {
        // The plan writes every finished position as the same word, so it cannot tell how many
        // different realizations there are.
        if rules.counts_realizations() {
            return None;
        }
        let fixed = Player::BOTH.map(|player| {
            (start.iter()).fold(u64::MAX, |common, each| common & game.claimed(each, player))
        });
        let open: Vec<usize> = (0..game.cells()?.min(64))
            .filter(|cell| (fixed[0] | fixed[1]) >> cell & 1 == 0)
            .collect();
        (open.len() <= MAX_CELLS).then_some(Shape { fixed, open })
    }

    /// The cells of `player` when he has claimed this `set` of the open ones.
    fn held(&self, player: Player, set: u64) -> u64 {
        bits(set).fold(self.fixed[player.index()], |cells, bit| {
            cells | 1 << self.open[bit]
        })
    }

    fn is_large(&self) -> bool {
        self.open.len() > FEW_CELLS
    }

    fn word<C>(&self, game: &dyn Claiming<C>, position: &C) -> Option<u64> {
        self.word_of(
            game,
            Player::BOTH.map(|player| game.claimed(position, player)),
        )
    }

    fn word_of<C>(&self, game: &dyn Claiming<C>, claimed: [u64; 2]) -> Option<u64> {
        if (Player::BOTH.into_iter()).any(|player| game.stops(player, claimed[player.index()])) {
            return Some(Claims::stopped(self.open.len()));
        }
        let pack = |cells: u64| {
            (self.open.iter().rev()).fold(0, |word, cell| word << 1 | cells >> cell & 1)
        };
        let holds_fixed = (self.fixed[0] & !claimed[0]) | (self.fixed[1] & !claimed[1]) == 0;
        holds_fixed.then(|| pack(claimed[0]) | pack(claimed[1]) << MAX_CELLS)
    }
}

pub(super) struct Claimed {
    shape: Shape,
    search: Search,
}

impl Claimed {
    pub(super) fn new<C>(
        game: &dyn Claiming<C>,
        shape: Shape,
        setting: Setting<'_>,
    ) -> Result<Claimed, Limit> {
        let stops = |player, cells| game.stops(player, cells);
        Claimed::from_rules(&stops, game.cell_symmetries(), shape, setting)
    }

    fn from_rules(
        stops: &dyn Fn(Player, u64) -> bool,
        symmetries: Vec<Vec<usize>>,
        shape: Shape,
        setting: Setting<'_>,
    ) -> Result<Claimed, Limit> {
        let Shape { fixed, open } = &shape;
        let keeps_fixed = |images: &Vec<usize>| {
            fixed.iter().all(|&cells| {
                bits(cells).all(|cell| {
                    images
                        .get(cell)
                        .is_some_and(|image| cells >> image & 1 == 1)
                })
            })
        };
        let on_open = |images: Vec<usize>| {
            open.iter()
                .map(|&cell| open.binary_search(images.get(cell)?).ok())
                .collect()
        };
        let symmetries = symmetries.into_iter().filter(keeps_fixed);
        let symmetries: Vec<Vec<usize>> = symmetries.filter_map(on_open).collect();
        let stops = |player, set| stops(player, shape.held(player, set));
        let claims = Claims::new(open.len(), stops, &symmetries, setting.meter)?;
        let space = Sparse::new(claims, setting.rules.with_turns(), setting.mode);
        let search = Search::over(space, setting.mode);
        Ok(Claimed { shape, search })
    }

    pub(super) fn value<C>(
        &mut self,
        game: &dyn Claiming<C>,
        turn: &Turn<'_, C>,
        setting: Setting<'_>,
    ) -> Option<Result<u32, Halt>> {
        let (words, context) = self.words(game, turn, setting.rules)?;
        let words = &words;
        Some(setting.ask(&mut self.search, State { words, context }))
    }

    /// How well the mover seems to stand, if the game is large.
    pub(super) fn prospect<C>(
        &mut self,
        game: &dyn Claiming<C>,
        turn: &Turn<'_, C>,
        rules: Rules,
    ) -> Option<u32> {
        let (words, context) = self.words(game, turn, rules)?;
        let words = &words;
        (self.shape.is_large()).then(|| self.search.prospect(State { words, context }))
    }

    fn words<C>(
        &self,
        game: &dyn Claiming<C>,
        turn: &Turn<'_, C>,
        rules: Rules,
    ) -> Option<(Vec<u64>, Context)> {
        let words = (turn.realizations.iter()).map(|each| self.shape.word(game, each));
        let context = rules.with_turns().context(turn.budget, turn.player);
        Some((words.collect::<Option<_>>()?, context))
    }
}

impl Shape {
    /// The shape that a checkpoint describes by `legend`, if it lies on the board.
    fn read<C>(game: &dyn Claiming<C>, legend: &[u8]) -> Option<Shape> {
        let (legend, board) = (Reader(legend).numbers(), game.cells()?.min(64) as u32);
        let (&[left, right], cells) = legend.split_first_chunk()?;
        let fits = (left | right).unbounded_shr(board) == 0
            && cells.len() <= MAX_CELLS
            && cells.iter().all(|&cell| cell < board.into());
        fits.then(|| Shape {
            fixed: [left, right],
            open: cells.iter().map(|&cell| cell as usize).collect(),
        })
    }
}

/// The digest of what facts about the cells in `legend` rest on, or 0 if the game lacks them.
pub(super) fn digest<C>(
    game: &dyn Claiming<C>,
    legend: &[u8],
    meter: &Meter,
) -> Result<u64, Limit> {
    let Some(shape) = Shape::read(game, legend) else {
        return Ok(0);
    };
    let mut digest = Digest::default();
    for player in Player::BOTH {
        for set in 0..1 << shape.open.len() {
            meter.tick(1)?;
            digest.add(game.stops(player, shape.held(player, set)).into());
        }
    }
    Ok(digest.number())
}

/// Checkpoints.
impl Claimed {
    pub(super) fn save<C>(&mut self, game: &dyn Claiming<C>, mode: Mode, writer: &mut Writer<'_>) {
        let (Shape { fixed, open }, mut legend) = (&self.shape, Vec::new());
        let cells = open.iter().map(|&cell| cell as u64);
        (fixed.iter().copied().chain(cells)).for_each(|number| put(&mut legend, number));
        let heading = (Terms::Cells, mode == Mode::Nimber, legend.clone());
        let part = writer.part(heading, || {
            digest(game, &legend, &Meter::unlimited()).expect("there is no limit")
        });
        let code =
            |word: u64| Some((word & ((1 << MAX_CELLS) - 1)) | (word >> MAX_CELLS) << open.len());
        saved::write(self.search.open(), part, writer, code);
    }

    pub(super) fn recall<C>(
        &mut self,
        game: &dyn Claiming<C>,
        part: &Part,
        record: &mut usize,
        setting: Setting<'_>,
    ) -> Result<(), Halt> {
        let theirs = (part.heading.terms == Terms::Cells).then_some(&part.heading.legend);
        let Some(theirs) = theirs.and_then(|legend| Shape::read(game, legend)) else {
            return Ok(());
        };
        let (shape, count) = (&self.shape, theirs.open.len());
        let is_ours = theirs == *shape;
        let word = |code: u64| {
            let all = (1 << count) - 1;
            let [left, right] = [code & all, code >> count];
            match left | right {
                taken if taken > all || left & right != 0 => None,
                taken if taken == all => Some(Claims::stopped(shape.open.len())),
                _ if is_ours => Some(left | right << MAX_CELLS),
                _ => shape.word_of(
                    game,
                    [
                        theirs.held(Player::Left, left),
                        theirs.held(Player::Right, right),
                    ],
                ),
            }
        };
        let intake = Intake::new(self.search.open(), setting.tuning, setting.meter);
        saved::read(
            part,
            record,
            intake,
            setting.rules.with_turns(),
            &word,
            &|_| false,
        )
    }
}
