//! The plan for placement games with at most 64 open sites.

use hashbrown::HashSet;
use qcg_core::{Player, hints::Placement};

use super::{Ask, Later, Setting, Turn, saved};
use crate::{
    fast::{
        Tuning,
        intake::Intake,
        rules::Rules,
        search::{Search, State},
        space::sparse::Sparse,
        universe::placement::{Board, Masks, bits},
    },
    log::{Digest, Part, Reader, Terms, Writer, put},
    open_sites::one_set,
    oracle::{Halt, Mode},
};

/// The sets of open sites that stand for `realizations`, if `rules` let each count as a realization
/// of its own. Flavours C and C′ ask in which realizations a label is legal, so there a position
/// must be one set.
fn sets<C>(game: &dyn Placement<C>, realizations: &[C], rules: Rules) -> Option<Vec<Vec<usize>>> {
    let mut sets = Vec::new();
    for realization in realizations {
        match game.open_sites(realization) {
            open if rules.by_language() && !open.is_empty() => sets.extend(open),
            open => sets.push(one_set(open)?),
        }
    }
    Some(sets)
}

/// The positions that a plan can represent.
pub(super) struct Shape {
    /// The game's number for each bit of a mask, increasing.
    sites: Vec<usize>,
    /// The sets of a start in which all of them are open.
    start: Vec<Vec<usize>>,
}

impl Shape {
    pub(super) fn of<C>(game: &dyn Placement<C>, start: &[C], rules: Rules) -> Option<Shape> {
        // Different positions can have one mask, so masks cannot be counted.
        if rules.counts_realizations() {
            return None;
        }
        let start = sets(game, start, rules)?;
        let mut sites = Vec::new();
        for &site in start.iter().flatten() {
            if let Err(place) = sites.binary_search(&site) {
                sites.insert(place, site);
            }
            if sites.len() > 64 {
                return None;
            }
        }
        Some(Shape { sites, start })
    }

    /// Takes in the later starts for as long as each holds all the sites so far, or only those.
    pub(super) fn widened<C>(
        mut self,
        game: &dyn Placement<C>,
        later: Later<'_, '_, C>,
        rules: Rules,
    ) -> Shape {
        while let Some(next) = later.next().and_then(|start| Shape::of(game, start, rules)) {
            if mask(&next.sites, &self.sites).is_some() {
                self = next;
            } else if mask(&self.sites, &next.sites).is_none() {
                break;
            }
        }
        self
    }
}

pub(super) struct Placed {
    sites: Vec<usize>,
    rules: Rules,
    search: Search,
    /// The board and the start, until the symmetries have been looked for.
    unexamined: Option<(Board, Vec<u64>)>,
    /// Set once the game is found to suit bitmaps better. The plan then declines every position.
    has_retired: bool,
}

impl Placed {
    pub(super) fn new<C>(game: &dyn Placement<C>, shape: Shape, setting: Setting<'_>) -> Placed {
        let Shape { sites, start } = shape;
        let board = board(game, &sites);
        let rules = match board.playable[0] == board.playable[1] {
            true => setting.rules,
            false => setting.rules.with_turns(),
        };
        let masks = start.iter().filter_map(|set| mask(&sites, set)).collect();
        Placed {
            sites,
            rules,
            search: search_over(Masks::new(board.clone()), rules, setting.mode),
            unexamined: Some((board, masks)),
            has_retired: false,
        }
    }

    pub(super) fn value<C>(
        &mut self,
        game: &dyn Placement<C>,
        turn: &Turn<'_, C>,
        setting: Setting<'_>,
    ) -> Option<Result<u32, Halt>> {
        let sets = sets(game, turn.realizations, self.rules).filter(|_| !self.has_retired)?;
        let masks = sets.iter().map(|set| mask(&self.sites, set));
        let state = State {
            words: &masks.collect::<Option<Vec<u64>>>()?,
            context: self.rules.context(turn.budget, turn.player),
        };
        self.solve(state, setting).transpose()
    }

    /// Whether a search that outlasts its first round is better left to the general plan.
    fn will_retire(&self, tuning: &Tuning) -> bool {
        // Classical play comes here with a budget of 0, and has no other plan.
        !self.rules.has_budget()
            && (self.unexamined.as_ref())
                .is_some_and(|(board, start)| suits_bitmaps(board, start, tuning))
    }

    /// Begins afresh with the board's symmetries, unless it has done so.
    fn examine(&mut self, mode: Mode) {
        if let Some((board, start)) = self.unexamined.take() {
            self.search = search_over(Masks::symmetric(board, &start), self.rules, mode);
        }
    }

    pub(super) fn save<C>(&mut self, game: &dyn Placement<C>, mode: Mode, writer: &mut Writer<'_>) {
        let mut legend = Vec::new();
        (self.sites.iter()).for_each(|&site| put(&mut legend, site as u64));
        let heading = (Terms::Sites, mode == Mode::Nimber, legend.clone());
        let part = writer.part(heading, || digest(game, &legend));
        saved::write(self.search.open(), part, writer, Some);
    }

    pub(super) fn recall(
        &mut self,
        part: &Part,
        record: &mut usize,
        setting: Setting<'_>,
    ) -> Result<(), Halt> {
        if part.heading.terms != Terms::Sites || self.has_retired {
            return Ok(());
        }
        if !self.will_retire(setting.tuning) {
            self.examine(setting.mode);
        }
        let own = |site: u64| mask(&self.sites, &[site.try_into().ok()?]);
        let own = Vec::from_iter(Reader(&part.heading.legend).numbers().into_iter().map(own));
        let is_ours = (0..self.sites.len())
            .map(|bit| Some(1 << bit))
            .eq(own.iter().copied());
        let word = |code: u64| match is_ours {
            true => (code.unbounded_shr(own.len() as u32) == 0).then_some(code),
            false => bits(code).try_fold(0, |word, bit| Some(word | (*own.get(bit)?)?)),
        };
        let intake = Intake::new(self.search.open(), setting.tuning, setting.meter);
        saved::read(part, record, intake, self.rules, &word, &|_| false)
    }

    fn solve(&mut self, state: State<'_>, setting: Setting<'_>) -> Result<Option<u32>, Halt> {
        if self.unexamined.is_some() && !matches!(setting.ask, Ask::IsKnown(_)) {
            let quota = 4 * setting.tuning.first_round;
            if let Some(found) = self.search.attempt(
                state,
                setting.ask.goal(),
                quota,
                setting.tuning,
                setting.meter,
            )? {
                return Ok(Some(setting.ask.answer(found)));
            }
            if self.will_retire(setting.tuning) {
                self.has_retired = true;
                return Ok(None);
            }
            self.examine(setting.mode);
        }
        setting.ask(&mut self.search, state).map(Some)
    }
}

/// What the hint says about up to 64 `sites`.
fn board<C>(game: &dyn Placement<C>, sites: &[usize]) -> Board {
    let mut board = Board {
        sites: sites.len(),
        closes: [0; 64],
        playable: [0; 2],
    };
    for (bit, &site) in sites.iter().enumerate() {
        let closed = game.closes(site).into_iter();
        let closed = closed.filter_map(|other| mask(sites, &[other]));
        board.closes[bit] = closed.fold(1 << bit, |all, one| all | one);
        for player in Player::BOTH {
            board.playable[player.index()] |=
                u64::from(game.owner(site) != Some(player.opponent())) << bit;
        }
    }
    board
}

/// The digest of what facts about the sites in `legend` rest on, or 0 if the game lacks them.
pub(super) fn digest<C>(game: &dyn Placement<C>, legend: &[u8]) -> u64 {
    let sites = Reader(legend).numbers();
    if sites.len() > 64 || sites.iter().any(|&site| site >= game.sites() as u64) {
        return 0;
    }
    let board = board(game, &Vec::from_iter(sites.iter().map(|&it| it as usize)));
    let masks = board.playable.iter().chain(&board.closes[..sites.len()]);
    Digest::of(masks.copied()).number()
}

fn search_over(masks: Masks, rules: Rules, mode: Mode) -> Search {
    Search::over(Sparse::new(masks, rules, mode), mode)
}

/// Whether the game has long lines but few positions, as Chomp does. Its lists of masks get long.
fn suits_bitmaps(board: &Board, start: &[u64], tuning: &Tuning) -> bool {
    // The masks that are left after each number of moves.
    let mut layer = HashSet::<u64>::from_iter(start.iter().copied());
    let (mut seen, mut height) = (layer.clone(), 0);
    while seen.len() <= tuning.bitmap_nodes {
        let options = |&mask: &u64| bits(mask).map(move |site| mask & !board.closes[site]);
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
fn mask(sites: &[usize], members: &[usize]) -> Option<u64> {
    (members.iter()).try_fold(0, |mask, site| {
        Some(mask | 1 << sites.binary_search(site).ok()?)
    })
}
