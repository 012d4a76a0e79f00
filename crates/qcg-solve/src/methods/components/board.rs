//! The sites of a placement game as bit masks.

use qcg_core::{Limit, Meter, Player, hints::Placement, resolved::Held};

use crate::search::mask::Mask;

/// The sites that are open at a start, numbered afresh from 0.
pub(crate) struct SiteMasks<const W: usize> {
    /// The game's own number for each site, in increasing order.
    pub(super) names: Vec<usize>,
    /// What playing each site closes, itself included.
    pub(crate) closes: Vec<Mask<W>>,
    /// The other sites that each site closes or is closed by.
    pub(crate) links: Vec<Mask<W>>,
    /// The sites that are linked to one that playing each site closes.
    pub(crate) rims: Vec<Mask<W>>,
    /// The sites that each player may play.
    pub(crate) playable: [Mask<W>; 2],
}

impl<const W: usize> SiteMasks<W> {
    /// `names` are sorted and distinct, and at most `64 * W`.
    pub(crate) fn new(
        names: Vec<usize>,
        game: &dyn Placement<Held<'_>>,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let mut board = SiteMasks {
            closes: vec![Mask::EMPTY; names.len()],
            links: vec![Mask::EMPTY; names.len()],
            rims: Vec::new(),
            playable: [Mask::EMPTY; 2],
            names,
        };
        for own in 0..board.names.len() {
            let (owner, closed) = (game.owner(board.names[own]), game.closes(board.names[own]));
            meter.tick(closed.len())?;
            for player in Player::BOTH {
                if owner != Some(player.opponent()) {
                    board.playable[player.index()].insert(own);
                }
            }
            board.closes[own].insert(own);
            for name in closed {
                if let Some(other) = board.names.binary_search(&name).ok().filter(|&o| o != own) {
                    board.closes[own].insert(other);
                    board.links[own].insert(other);
                    board.links[other].insert(own);
                }
            }
        }
        for closed in &board.closes {
            meter.tick(closed.len())?;
            board
                .rims
                .push((closed.sites()).fold(Mask::EMPTY, |all, it| all | board.links[it]));
        }
        Ok(board)
    }

    /// The mask of the sites with these names, if all are on the board.
    pub(crate) fn mask(&self, names: &[usize]) -> Option<Mask<W>> {
        let mut mask = Mask::EMPTY;
        for name in names {
            mask.insert(self.names.binary_search(name).ok()?);
        }
        Some(mask)
    }

    /// Takes one component from `open`. Each has a site of `rim`, so one that has all of those is the last.
    #[inline]
    pub(crate) fn take_component(&self, open: &mut Mask<W>, rim: Mask<W>) -> Option<Mask<W>> {
        let (whole, mut frontier) = (*open, Mask::EMPTY.with((*open & rim).first()?));
        *open = whole - frontier;
        while !(*open & rim).is_empty() {
            let Some(site) = (frontier & rim).first().or(frontier.first()) else {
                return Some(whole - *open);
            };
            frontier = (frontier - Mask::EMPTY.with(site)) | (self.links[site] & *open);
            *open = *open - self.links[site];
        }
        *open = Mask::EMPTY;
        Some(whole)
    }
}
