//! The plan for games of claiming cells, such as Hex, with few cells still in doubt.

use qcg_core::{Limit, Player, hints::Claiming};

use super::{Setting, Turn, saved};
use crate::{
    facts::{Reader, Section, Terms, Writer, put},
    fast::{
        rules::{Context, Rules},
        search::{Search, State},
        space::sparse::Sparse,
        universe::{
            claims::{Claims, MAX_CELLS},
            placement::bits,
        },
    },
    oracle::{Halt, Mode},
};

/// With more open cells than this, it costs too much to refute bad first moves in the ruleset's order.
const FEW_CELLS: usize = 12;

/// The positions that a plan can represent.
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
        let stops = |player: Player, set| {
            let held = bits(set).fold(fixed[player.index()], |cells, bit| cells | 1 << open[bit]);
            stops(player, held)
        };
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

impl Claimed {
    pub(super) fn save(&self, mode: Mode, writer: &mut Writer<'_>) {
        let (Shape { fixed, open }, mut legend) = (&self.shape, Vec::new());
        let cells = open.iter().map(|&cell| cell as u64);
        (fixed.iter().copied().chain(cells)).for_each(|number| put(&mut legend, number));
        let code =
            |word: u64| Some((word & ((1 << MAX_CELLS) - 1)) | (word >> MAX_CELLS) << open.len());
        writer.section(Terms::Cells, mode, &legend, |writer| {
            self.search.entries(&mut saved::writing(writer, code));
        });
    }

    pub(super) fn recall<C, P, M>(
        &mut self,
        game: &dyn Claiming<C>,
        section: &mut Section<P, M>,
        setting: Setting<'_>,
    ) -> Result<(), Halt> {
        let legend = (section.terms == Terms::Cells).then(|| Reader(&section.legend).numbers());
        let Some([left, right, cells @ ..]) = legend.as_deref() else {
            return Ok(());
        };
        let (shape, count) = (&self.shape, cells.len());
        let board = game.cells().unwrap_or(0).min(64) as u32;
        let is_off_board = (left | right).unbounded_shr(board) != 0
            || cells.iter().any(|&cell| cell >= board.into());
        if count >= 32 || is_off_board {
            return Ok(());
        }
        let is_ours = [*left, *right] == shape.fixed
            && shape
                .open
                .iter()
                .map(|&it| it as u64)
                .eq(cells.iter().copied());
        let word = |code: u64| {
            let all = (1 << count) - 1;
            let [ours, theirs] = [code & all, code >> count];
            let spread =
                |fixed: u64, set| bits(set).fold(fixed, |held, bit| held | 1 << cells[bit]);
            match ours | theirs {
                taken if taken > all || ours & theirs != 0 => None,
                taken if taken == all => Some(Claims::stopped(shape.open.len())),
                _ if is_ours => Some(ours | theirs << MAX_CELLS),
                _ => shape.word_of(game, [spread(*left, ours), spread(*right, theirs)]),
            }
        };
        saved::read(
            section,
            setting.rules.with_turns(),
            setting,
            &word,
            &mut |state, candidates| {
                (self.search).restore(state, candidates, setting.tuning, setting.meter)
            },
        )
    }
}
