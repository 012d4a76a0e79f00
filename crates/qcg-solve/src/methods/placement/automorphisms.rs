//! Finds symmetries of a placement game by backtracking, with no help from its author.

use super::masks::SiteRules;
use crate::search::mask::Mask;

/// Each symmetry costs time at every state, so more than this do not pay.
const MOST: usize = 31;
/// The search gives up, keeping what it has, after this many steps.
const STEPS: usize = 20_000;

/// Renamings of the sites, other than the identity, that keep the rules and the set `starts`. Each
/// comes with whether it exchanges the players.
pub(super) fn automorphisms<const W: usize>(
    board: &SiteRules<W>,
    starts: &[Mask<W>],
) -> Vec<(Vec<usize>, bool)> {
    let mut starts = starts.to_vec();
    starts.sort_unstable();
    // Each site is placed after as many as possible of its neighbours, which leaves it few images.
    let mut order = Vec::new();
    let mut placed = Mask::EMPTY;
    let nearest = |placed: Mask<W>| {
        let free = (0..board.sites).filter(|&site| !placed.contains(site));
        free.max_by_key(|&site| (board.closes[site] & placed).len())
    };
    while let Some(site) = nearest(placed) {
        order.push(site);
        placed.insert(site);
    }
    let profile = |site: usize| {
        let holding = starts.iter().filter(|start| start.contains(site));
        (
            board.closes[site].len(),
            holding
                .map(|start| (start.len() as u64).pow(3))
                .sum::<u64>(),
        )
    };
    let profiles = (0..board.sites).map(profile).collect();
    let mut search = Backtrack {
        board,
        starts,
        order,
        profiles,
        images: vec![0; board.sites],
        swap: false,
        steps: 0,
        found: Vec::new(),
    };
    search.extend(0, Mask::EMPTY);
    if board.playable[0] != board.playable[1] {
        (search.swap, search.steps) = (true, 0);
        search.extend(0, Mask::EMPTY);
    }
    search.found
}

struct Backtrack<'a, const W: usize> {
    board: &'a SiteRules<W>,
    starts: Vec<Mask<W>>,
    order: Vec<usize>,
    /// Numbers that a site shares with its image.
    profiles: Vec<(usize, u64)>,
    images: Vec<usize>,
    swap: bool,
    steps: usize,
    found: Vec<(Vec<usize>, bool)>,
}

impl<const W: usize> Backtrack<'_, W> {
    /// Tries every image for the site at `depth`; `used` are the images of those before it. The
    /// recursion is as deep as the sites are many.
    fn extend(&mut self, depth: usize, used: Mask<W>) {
        let Some(&site) = self.order.get(depth) else {
            return self.finish();
        };
        for image in (0..self.board.sites).filter(|&image| !used.contains(image)) {
            if self.steps >= STEPS || self.found.len() == MOST {
                return;
            }
            if self.fits(depth, site, image) {
                self.steps += 1;
                self.images[site] = image;
                self.extend(depth + 1, used.with(image));
            }
        }
    }

    fn fits(&self, depth: usize, site: usize, image: usize) -> bool {
        let SiteRules {
            closes, playable, ..
        } = self.board;
        let closed = |by: usize, other: usize| closes[by].contains(other);
        self.profiles[site] == self.profiles[image]
            && (0..2).all(|player| {
                playable[player].contains(site)
                    == playable[player ^ usize::from(self.swap)].contains(image)
            })
            && self.order[..depth].iter().all(|&other| {
                let its = self.images[other];
                closed(site, other) == closed(image, its)
                    && closed(other, site) == closed(its, image)
            })
    }

    fn finish(&mut self) {
        let identity = !self.swap
            && self
                .images
                .iter()
                .enumerate()
                .all(|(site, &image)| site == image);
        let rename = |mask: Mask<W>| Mask::from_iter(mask.sites().map(|site| self.images[site]));
        if !identity
            && self
                .starts
                .iter()
                .all(|&start| self.starts.binary_search(&rename(start)).is_ok())
        {
            self.found.push((self.images.clone(), self.swap));
        }
    }
}
