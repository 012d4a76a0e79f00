//! Games of claiming cells, such as Hex, with few cells still in doubt.

mod claims;
mod coins;

use qcg_core::{
    Limit, Meter, Player, Ruleset,
    hints::Claiming,
    resolved::{Held, Resolved},
};

use self::{
    claims::{Claims, MAX_CELLS},
    coins::Coins,
};
use crate::{
    log::{CheckpointError, Digest, Reader, Terms, legend},
    question::{
        Answer, Ask, Found, Halt, Question,
        method::{AnyMethod, Saving, Section},
    },
    search::{
        bits::bits,
        facts::{Intake, one_by_one, read_facts, write_facts},
        mask::{Mask, Renaming},
        permits::Permits,
        plan::{Plan, planned},
        searcher::{OwnedSearch, Searcher},
        share::Searching,
        space::Space,
        sparse::Sparse,
    },
};

/// With more open cells than this, it costs too much to refute bad first moves in the ruleset's order.
const FEW_CELLS: usize = 12;
/// Up to this many, a checkpoint has a digest of each answer of the hint, and not of the coins' tables.
const DIGESTED_CELLS: usize = 20;

type Hint<'a, 'g> = &'a dyn Claiming<Held<'g>>;

pub(crate) fn method<'g>(game: &Resolved<'g>) -> Option<AnyMethod<'g>> {
    // Every finished position is written as the same word, so realizations cannot be counted.
    let applies = !game.base.is_impartial() && game.rules.max_realizations().is_none();
    (applies && game.base.hints().claiming().is_some()).then(planned::<Claimed>)
}

fn hint<'a, 'g>(game: &'a Resolved<'g>) -> Hint<'a, 'g> {
    game.base.hints().claiming().expect("the method needs it")
}

/// The positions that a plan can represent.
#[derive(PartialEq, Eq)]
struct Scope {
    /// The cells that each player holds in all of them.
    fixed: [u64; 2],
    /// The other cells.
    open: Vec<usize>,
}

impl Scope {
    fn of<'g>(game: Hint<'_, 'g>, start: &[Held<'g>]) -> Option<Scope> {
        let fixed = Player::BOTH.map(|player| {
            (start.iter()).fold(u64::MAX, |common, each| common & game.claimed(each, player))
        });
        let open: Vec<usize> = (0..game.cells()?.min(64))
            .filter(|cell| (fixed[0] | fixed[1]) >> cell & 1 == 0)
            .collect();
        (open.len() <= MAX_CELLS).then_some(Scope { fixed, open })
    }

    /// The cells of `player` when he has claimed this `set` of the open ones.
    fn held(&self, player: Player, set: u64) -> u64 {
        bits(set).fold(self.fixed[player.index()], |cells, bit| {
            cells | 1 << self.open[bit]
        })
    }

    /// The word for the position in which the players have `claimed` these cells.
    fn word(&self, game: Hint<'_, '_>, claimed: [u64; 2]) -> Option<u64> {
        if (Player::BOTH.into_iter()).any(|player| game.stops(player, claimed[player.index()])) {
            return Some(Claims::stopped(self.open.len()));
        }
        let pack = |cells: u64| {
            (self.open.iter().rev()).fold(0, |word, cell| word << 1 | cells >> cell & 1)
        };
        let holds_fixed = (self.fixed[0] & !claimed[0]) | (self.fixed[1] & !claimed[1]) == 0;
        holds_fixed.then(|| pack(claimed[0]) | pack(claimed[1]) << MAX_CELLS)
    }

    /// The scope that a checkpoint describes by `legend`, if it lies on the board.
    fn read(game: Hint<'_, '_>, legend: &[u8]) -> Option<Scope> {
        let (legend, board) = (Reader(legend).numbers(), game.cells()?.min(64) as u32);
        let (&[left, right], cells) = legend.split_first_chunk()?;
        let fits = (left | right).unbounded_shr(board) == 0
            && cells.len() <= MAX_CELLS
            && cells.iter().all(|&cell| cell < board.into());
        fits.then(|| Scope {
            fixed: [left, right],
            open: cells.iter().map(|&cell| cell as usize).collect(),
        })
    }

    fn coins(&self, game: Hint<'_, '_>, meter: &Meter) -> Result<Coins, Limit> {
        let spread = Renaming::<1>::new(&self.open);
        let stops = |player: Player, set| {
            game.stops(
                player,
                self.fixed[player.index()] | spread.apply(Mask([set])).0[0],
            )
        };
        Coins::new(self.open.len(), &stops, meter)
    }

    /// The digest of what facts about these cells rest on.
    fn digest(&self, game: Hint<'_, '_>, meter: &Meter) -> Result<u64, Limit> {
        if self.open.len() > DIGESTED_CELLS {
            return Ok(Digest::of(self.coins(game, meter)?.words()).number());
        }
        let mut digest = Digest::default();
        for player in Player::BOTH {
            for set in 0..1 << self.open.len() {
                meter.tick(1)?;
                digest.add(game.stops(player, self.held(player, set)).into());
            }
        }
        Ok(digest.number())
    }
}

struct Claimed {
    scope: Scope,
    rules: Permits,
    search: OwnedSearch,
}

impl<'g> Searching<'g> for Claimed {
    fn answer(&mut self, words: &[u64], question: &Question<'_, 'g>) -> Answer<'g> {
        let state = self.rules.state(words, question);
        let prospect = match question.ask {
            Ask::Prospect if self.scope.open.len() > FEW_CELLS => {
                self.search.open().1.prospect(state)
            }
            Ask::Prospect => 0,
            _ => return self.search.answer(state, question, "claiming"),
        };
        Ok(Some((Found::Number(prospect.into()), "claiming")))
    }

    fn lend(&mut self, _: &Question<'_, 'g>, work: &mut dyn FnMut(&mut Searcher, &mut dyn Space)) {
        let (searcher, space) = self.search.open();
        work(searcher, space);
    }
}

impl<'g> Plan<'g> for Claimed {
    const TERMS: &'static [Terms] = &[Terms::Cells];
    const HAS_PROSPECTS: bool = true;

    fn new(question: &Question<'_, 'g>, _: Option<&Self>) -> Result<Option<Self>, Limit> {
        let (game, mode) = (hint(question.game), question.mode);
        let fits = |it: &Scope| {
            it.open.len() <= DIGESTED_CELLS
                || question
                    .meter
                    .has_room(2 * Coins::bytes(it.open.len()) as u64)
        };
        let Some(scope) = Scope::of(game, question.start.realizations()).filter(fits) else {
            return Ok(None);
        };
        let keeps_fixed = |images: &Vec<usize>| {
            let keeps = |cells: u64| {
                bits(cells).all(|cell| images.get(cell).is_some_and(|it| cells >> it & 1 == 1))
            };
            scope.fixed.into_iter().all(keeps)
        };
        let on_open = |images: Vec<usize>| {
            let image = |&cell: &usize| scope.open.binary_search(images.get(cell)?).ok();
            scope.open.iter().map(image).collect()
        };
        let symmetries = game.cell_symmetries().into_iter().filter(keeps_fixed);
        let symmetries: Vec<Vec<usize>> = symmetries.filter_map(on_open).collect();
        let claims = Claims::new(
            scope.open.len(),
            scope.coins(game, question.meter)?,
            &symmetries,
        );
        let rules = Permits::new(question.game.rules).with_turns();
        let search = OwnedSearch::over(Sparse::new(claims, rules, mode), mode);
        Ok(Some(Claimed {
            scope,
            rules,
            search,
        }))
    }

    fn words(&mut self, question: &Question<'_, 'g>) -> Result<Option<Vec<u64>>, Limit> {
        let game = hint(question.game);
        let word =
            |it| (self.scope).word(game, Player::BOTH.map(|player| game.claimed(it, player)));
        Ok(question.position.realizations().iter().map(word).collect())
    }

    fn save(&mut self, has_nimbers: bool, Saving { game, writer, .. }: &mut Saving<'_, '_, 'g>) {
        let Scope { fixed, open } = &self.scope;
        let cells = legend(
            fixed
                .iter()
                .copied()
                .chain(open.iter().map(|&cell| cell as u64)),
        );
        let part = writer.part((Terms::Cells, has_nimbers, cells), || {
            (self.scope.digest(hint(game), &Meter::unlimited())).expect("there is no limit")
        });
        let code =
            |word: u64| Some((word & ((1 << MAX_CELLS) - 1)) | (word >> MAX_CELLS) << open.len());
        write_facts(self.search.open(), part, writer, &code);
    }

    fn check(
        section: &Section<'g>,
        game: &Resolved<'g>,
        meter: &Meter,
    ) -> Result<Option<Self>, CheckpointError> {
        let (heading, game) = (&section.part.heading, hint(game));
        let digest =
            Scope::read(game, &heading.legend).map_or(Ok(0), |it| it.digest(game, meter))?;
        heading.confirm(digest).map(|()| None)
    }

    fn recall(
        &mut self,
        Section { part, .. }: &Section<'g>,
        record: &mut usize,
        question: &Question<'_, 'g>,
    ) -> Result<(), Halt> {
        let (game, scope) = (hint(question.game), &self.scope);
        let Some(theirs) = Scope::read(game, &part.heading.legend) else {
            return Ok(());
        };
        let (count, is_ours) = (theirs.open.len(), theirs == *scope);
        let word = |code: u64| {
            let all = (1 << count) - 1;
            let [left, right] = [code & all, code >> count];
            match left | right {
                taken if taken > all || left & right != 0 => None,
                taken if taken == all => Some(Claims::stopped(scope.open.len())),
                _ if is_ours => Some(left | right << MAX_CELLS),
                _ => scope.word(
                    game,
                    [
                        theirs.held(Player::Left, left),
                        theirs.held(Player::Right, right),
                    ],
                ),
            }
        };
        let intake = Intake::new(self.search.open(), question);
        read_facts(
            part,
            record,
            intake,
            self.rules,
            (1, &one_by_one(word)),
            &|_| false,
        )
    }
}
