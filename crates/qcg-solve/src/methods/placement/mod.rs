//! Placement games with at most 256 open sites, as masks of one, two or four words.

mod automorphisms;
mod masks;
mod race;
pub(crate) mod reserves;

use hashbrown::HashSet;
use qcg_core::{
    Limit, Meter, Player, Ruleset,
    hints::Placement,
    resolved::{Held, Resolved},
};

use self::masks::{Masks, SiteRules};
use crate::{
    log::{CheckpointError, Digest, Reader, Terms, legend},
    question::{
        Answer, Found, Halt, Mode, Position, Question,
        method::{AnyMethod, Saving, Section},
        tuning::Tuning,
    },
    search::{
        facts::{Intake, read_facts, write_facts},
        mask::{Mask, PerSite},
        open_sites::one_set,
        permits::Permits,
        plan::{Plan, planned},
        searcher::{OwnedSearch, Searcher},
        share::Searching,
        space::Space,
        sparse::Sparse,
    },
};

/// The method for more sites than `W / 2` words hold, and no more than `W` do.
pub(crate) fn method<'g, const W: usize>(game: &Resolved<'g>) -> Option<AnyMethod<'g>> {
    // Different positions can have one mask, so masks cannot be counted.
    let hint = (game.base.hints().placement()).filter(|_| game.rules.max_realizations().is_none());
    hint.is_some_and(|it| W == 1 || it.sites() > 32 * W)
        .then(planned::<Placed<W>>)
}

fn hint<'a, 'g>(game: &'a Resolved<'g>) -> &'a dyn Placement<Held<'g>> {
    game.base.hints().placement().expect("the method needs it")
}

/// The sets of open sites that stand for `position`, if the flavour lets each count as a realization
/// of its own. Flavours C and C′ ask in which realizations a label is legal, so there a position
/// must be one set.
fn sets<'g>(game: &Resolved<'g>, position: &Position<'g>) -> Option<Vec<Vec<usize>>> {
    let (mut sets, rules, game) = (Vec::new(), Permits::new(game.rules), hint(game));
    for realization in position.realizations() {
        match game.open_sites(realization) {
            open if rules.by_language() && !open.is_empty() => sets.extend(open),
            open => sets.push(one_set(open)?),
        }
    }
    Some(sets)
}

/// The positions that a plan can represent.
struct Scope {
    /// The game's number for each bit of a mask, increasing.
    sites: Vec<usize>,
    /// The sets of a start in which all of them are open.
    start: Vec<Vec<usize>>,
}

impl Scope {
    fn of<'g>(game: &Resolved<'g>, start: &Position<'g>, most: usize) -> Option<Scope> {
        let start = sets(game, start)?;
        let mut sites = Vec::new();
        for &site in start.iter().flatten() {
            if let Err(place) = sites.binary_search(&site) {
                sites.insert(place, site);
            }
            if sites.len() > most {
                return None;
            }
        }
        Some(Scope { sites, start })
    }

    fn holds(&self, other: &Scope) -> bool {
        other
            .sites
            .iter()
            .all(|site| self.sites.binary_search(site).is_ok())
    }

    /// Takes in the later starts for as long as each holds all the sites so far, or only those.
    fn widened<'g>(mut self, game: &Resolved<'g>, later: &[Position<'g>], most: usize) -> Scope {
        for next in later.iter().map_while(|start| Scope::of(game, start, most)) {
            if next.holds(&self) {
                self = next;
            } else if !self.holds(&next) {
                break;
            }
        }
        self
    }
}

struct Placed<const W: usize> {
    sites: Vec<usize>,
    rules: Permits,
    search: OwnedSearch,
    /// The board and the start, until the symmetries have been looked for.
    unexamined: Option<Box<(SiteRules<W>, Vec<Mask<W>>)>>,
    /// Set once the game is found to suit bitmaps better. The plan then declines every position.
    has_retired: bool,
}

impl<'g, const W: usize> Searching<'g> for Placed<W> {
    fn answer(&mut self, words: &[u64], question: &Question<'_, 'g>) -> Answer<'g> {
        let state = self.rules.state(words, question);
        if self.unexamined.is_some() && !self.has_retired && question.effort != Some(0) {
            match self
                .search
                .attempt(state, question, 4 * question.tuning.first_round)?
            {
                Found::Unsettled if self.will_retire(question) => self.has_retired = true,
                Found::Unsettled => self.examine(question.mode),
                found => return Ok(Some((found, "placement"))),
            }
        }
        match self.has_retired {
            true => Ok(None),
            false => self.search.answer(state, question, "placement"),
        }
    }

    fn lend(
        &mut self,
        question: &Question<'_, 'g>,
        work: &mut dyn FnMut(&mut Searcher, &mut dyn Space),
    ) {
        if self.has_retired {
            return;
        } else if !self.will_retire(question) {
            self.examine(question.mode);
        }
        let (searcher, space) = self.search.open();
        work(searcher, space);
    }
}

impl<'g, const W: usize> Plan<'g> for Placed<W> {
    const TERMS: &'static [Terms] = &[match W {
        1 => Terms::Sites,
        2 => Terms::Sites128,
        _ => Terms::Sites256,
    }];

    fn new(question: &Question<'_, 'g>, newest: Option<&Self>) -> Result<Option<Self>, Limit> {
        let Question { game, start, .. } = *question;
        // A plan that holds the start has just declined the position, as a new one would.
        let scope = Scope::of(game, start, 64 * W)
            .filter(|it| W == 1 || it.sites.len() > 32 * W)
            .filter(|_| newest.is_none_or(|it| it.masks(game, start).is_none()));
        let Some(Scope { sites, start }) = scope.map(|it| it.widened(game, question.later, 64 * W))
        else {
            return Ok(None);
        };
        let board = board(hint(game), &sites);
        let rules = match board.playable[0] == board.playable[1] {
            true => Permits::new(game.rules),
            false => Permits::new(game.rules).with_turns(),
        };
        let masks = start.iter().filter_map(|set| mask(&sites, set)).collect();
        Ok(Some(Placed {
            sites,
            rules,
            search: search_over(Masks::new(board.clone()), rules, question.mode),
            unexamined: Some(Box::new((board, masks))),
            has_retired: false,
        }))
    }

    fn words(&mut self, question: &Question<'_, 'g>) -> Result<Option<Vec<u64>>, Limit> {
        Ok(self.masks(question.game, question.position))
    }

    fn save(&mut self, has_nimbers: bool, Saving { game, writer, .. }: &mut Saving<'_, '_, 'g>) {
        let sites = legend(self.sites.iter().map(|&site| site as u64));
        let part = writer.part((Self::TERMS[0], has_nimbers, sites.clone()), || {
            digest::<W>(game, &sites)
        });
        write_facts(self.search.open(), part, writer, &Some);
    }

    fn check(
        section: &Section<'g>,
        game: &Resolved<'g>,
        _: &Meter,
    ) -> Result<Option<Self>, CheckpointError> {
        let heading = &section.part.heading;
        heading
            .confirm(digest::<W>(game, &heading.legend))
            .map(|()| None)
    }

    fn recall(
        &mut self,
        Section { part, .. }: &Section<'g>,
        record: &mut usize,
        question: &Question<'_, 'g>,
    ) -> Result<(), Halt> {
        let theirs = Reader(&part.heading.legend).numbers();
        let is_ours = self
            .sites
            .iter()
            .map(|&it| it as u64)
            .eq(theirs.iter().copied());
        let own = Vec::from_iter(
            theirs
                .iter()
                .map(|&site| self.sites.binary_search(&site.try_into().ok()?).ok()),
        );
        let all = Mask::<W>::from_iter(0..own.len().min(64 * W));
        let word = |code: &[u64], words: &mut Vec<u64>| {
            let code = Mask(code.try_into().ok()?);
            let mask = match is_ours {
                true => (code - all).is_empty().then_some(code)?,
                false => Option::from_iter(code.sites().map(|bit| *own.get(bit)?))?,
            };
            words.extend(mask.0);
            Some(())
        };
        let (rules, mut result) = (self.rules, Ok(()));
        self.lend(question, &mut |searcher, space| {
            let intake = Intake::new((searcher, space), question);
            result = read_facts(part, record, intake, rules, (W, &word), &|_| false);
        });
        result
    }
}

impl<const W: usize> Placed<W> {
    fn masks<'g>(&self, game: &Resolved<'g>, position: &Position<'g>) -> Option<Vec<u64>> {
        let mut words = Vec::new();
        for set in sets(game, position)? {
            words.extend(mask::<W>(&self.sites, &set)?.0);
        }
        Some(words)
    }

    /// Whether a search that outlasts its first round is better left to the `lists` method.
    fn will_retire(&self, question: &Question<'_, '_>) -> bool {
        !self.rules.has_budget()
            && !question.is_classical()
            && (self.unexamined.as_ref())
                .is_some_and(|it| suits_bitmaps(&it.0, &it.1, question.tuning))
    }

    /// Begins afresh with the board's symmetries, unless it has done so.
    fn examine(&mut self, mode: Mode) {
        if let Some((board, start)) = self.unexamined.take().map(|it| *it) {
            self.search = search_over(Masks::symmetric(board, &start), self.rules, mode);
        }
    }
}

/// What the hint says about up to `64 * W` `sites`.
fn board<const W: usize>(game: &dyn Placement<Held<'_>>, sites: &[usize]) -> SiteRules<W> {
    let mut board = SiteRules {
        sites: sites.len(),
        closes: PerSite::EMPTY,
        playable: [Mask::EMPTY; 2],
    };
    for (bit, &site) in sites.iter().enumerate() {
        let closed = game.closes(site).into_iter();
        let closed = closed.filter_map(|other| sites.binary_search(&other).ok());
        board.closes[bit] = Mask::from_iter(closed).with(bit);
        for player in Player::BOTH
            .into_iter()
            .filter(|it| game.owner(site) != Some(it.opponent()))
        {
            board.playable[player.index()].insert(bit);
        }
    }
    board
}

/// The digest of what facts about the sites in `legend` rest on, or 0 if the game lacks them.
fn digest<const W: usize>(game: &Resolved<'_>, legend: &[u8]) -> u64 {
    let (game, sites) = (hint(game), Reader(legend).numbers());
    if sites.len() > 64 * W || sites.iter().any(|&site| site >= game.sites() as u64) {
        return 0;
    }
    let board = board::<W>(game, &Vec::from_iter(sites.iter().map(|&it| it as usize)));
    let masks = board
        .playable
        .into_iter()
        .chain((0..sites.len()).map(|site| board.closes[site]));
    Digest::of(masks.flat_map(|it| it.0)).number()
}

fn search_over<const W: usize>(masks: Masks<W>, rules: Permits, mode: Mode) -> OwnedSearch {
    OwnedSearch::over(Sparse::new(masks, rules, mode), mode)
}

/// Whether the game has long lines but few positions, as Chomp does. Its lists of masks get long.
fn suits_bitmaps<const W: usize>(board: &SiteRules<W>, start: &[Mask<W>], tuning: &Tuning) -> bool {
    // The masks that are left after each number of moves.
    let mut layer = HashSet::<Mask<W>>::from_iter(start.iter().copied());
    let (mut seen, mut height) = (layer.clone(), 0);
    while seen.len() <= tuning.bitmap_nodes {
        let options = |&mask: &Mask<W>| mask.sites().map(move |site| mask - board.closes[site]);
        layer = layer.iter().flat_map(options).collect();
        if layer.is_empty() {
            return height > tuning.short_game;
        }
        seen.extend(&layer);
        height += 1;
    }
    false
}

/// The bits of `members`, if all are among `sites`.
fn mask<const W: usize>(sites: &[usize], members: &[usize]) -> Option<Mask<W>> {
    Option::from_iter(members.iter().map(|site| sites.binary_search(site).ok()))
}
