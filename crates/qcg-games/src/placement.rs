//! Placement games made from a list of sites, with their hints.
//!
//! In a placement game each move takes a *site*, which closes that site and a fixed set of others
//! for good. Say what the sites are and which close which, and the rest follows. This is Col on a
//! path, in which neighbours may not have the same colour:
//!
//! ```
//! use qcg_core::{Player, Ruleset};
//! use qcg_games::PlacementGame;
//!
//! let col = PlacementGame::partizan(0..5, 0..5, |(mover, &played), (owner, &other): (_, &u8)| {
//!     played == other || (mover == owner && played.abs_diff(other) == 1)
//! })?;
//! let next = col.apply(&col.start(), Player::Left, &1).unwrap();
//! assert!(col.moves(&next, Player::Left).eq([3, 4]));
//! assert!(col.moves(&next, Player::Right).eq([0, 2, 3, 4]));
//! # Ok::<(), qcg_games::placement::SitesError>(())
//! ```

use std::{fmt::Debug, hash::Hash, marker::PhantomData};

use qcg_core::{
    Impartial, Kind, Partizan, Player, Refusal, Ruleset,
    hints::{Components, Dominance, Hints, Placement},
};

use crate::SmallSet;

/// The most sites in a game. Every pair of them is asked about.
const MAX_SITES: usize = 4096;

/// Why a list of sites makes no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SitesError {
    /// There are more than 4,096.
    #[error("a placement game has at most {MAX_SITES} sites")]
    TooMany,
    /// One player has two sites with this label.
    #[error("the site {0} is listed twice")]
    Repeated(String),
}

/// A [placement game](self) of kind `K` whose sites have labels `L`. A position is the set of the
/// numbers of the open sites.
///
/// It offers the hints [`Placement`], [`Components`] and [`Dominance`].
#[derive(Clone, Debug)]
pub struct PlacementGame<K, L> {
    /// In increasing order, so that a label is found by binary search.
    sites: Vec<(Option<Player>, L)>,
    links: Links,
    kind: PhantomData<K>,
}

/// The game on the numbers of the sites, which is all that the hints need.
#[derive(Clone, Debug)]
struct Links {
    owners: Vec<Option<Player>>,
    closes: Vec<Vec<usize>>,
    /// The sites that close each site or that it closes.
    touches: Vec<Vec<usize>>,
}

impl<L: Ord + Debug> PlacementGame<Impartial, L> {
    /// A game in which either player may take any open site. `closes(played, other)` says whether
    /// playing one site closes another.
    pub fn impartial(
        sites: impl IntoIterator<Item = L>,
        closes: impl Fn(&L, &L) -> bool,
    ) -> Result<Self, SitesError> {
        let sites = sites.into_iter().map(|label| (None, label));
        Self::new(sites, |played, other| closes(&played.1, &other.1))
    }
}

impl<L: Ord + Debug> PlacementGame<Partizan, L> {
    /// A game in which each player has sites of his own. `closes(played, other)` is told the owner
    /// and label of each. If both may play one cell, give each a site there that closes the other.
    pub fn partizan(
        left: impl IntoIterator<Item = L>,
        right: impl IntoIterator<Item = L>,
        closes: impl Fn((Player, &L), (Player, &L)) -> bool,
    ) -> Result<Self, SitesError> {
        fn owned<L>((owner, label): &(Option<Player>, L)) -> (Player, &L) {
            (owner.unwrap_or(Player::Left), label)
        }
        let left = left.into_iter().map(|label| (Some(Player::Left), label));
        let right = right.into_iter().map(|label| (Some(Player::Right), label));
        Self::new(left.chain(right), |played, other| {
            closes(owned(played), owned(other))
        })
    }
}

impl<K, L: Ord + Debug> PlacementGame<K, L> {
    fn new(
        sites: impl Iterator<Item = (Option<Player>, L)>,
        closes: impl Fn(&(Option<Player>, L), &(Option<Player>, L)) -> bool,
    ) -> Result<Self, SitesError> {
        let mut sites = Vec::from_iter(sites.take(MAX_SITES + 1));
        if sites.len() > MAX_SITES {
            return Err(SitesError::TooMany);
        }
        sites.sort_unstable();
        if let Some(pair) = sites.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(SitesError::Repeated(format!("{:?}", pair[0].1)));
        }
        let owners = sites.iter().map(|site| site.0).collect();
        let links = Links::new(owners, &|played, other| {
            closes(&sites[played], &sites[other])
        });
        let kind = PhantomData;
        Ok(PlacementGame { sites, links, kind })
    }

    /// The position with every site open.
    pub fn start(&self) -> SmallSet {
        SmallSet::full(self.sites.len())
    }
}

impl<K: Kind, L: Ord> PlacementGame<K, L> {
    /// The number of the site that `player` takes with `label`.
    pub fn site(&self, player: Player, label: &L) -> Option<usize> {
        let wanted = ((!K::IMPARTIAL).then_some(player), label);
        let order = |(owner, label): &(Option<Player>, L)| (*owner, label).cmp(&wanted);
        self.sites.binary_search_by(order).ok()
    }
}

impl<K: Kind, L: Clone + Ord + Hash + Debug> Ruleset for PlacementGame<K, L> {
    type Kind = K;
    type Position = SmallSet;
    type Move = L;

    fn moves(&self, open: &SmallSet, player: Player) -> impl Iterator<Item = L> {
        let sites = open.iter().map_while(|site| self.sites.get(site));
        let own = sites.filter(move |(owner, _)| *owner != Some(player.opponent()));
        own.map(|(_, label)| label.clone())
    }

    fn apply(&self, open: &SmallSet, player: Player, label: &L) -> Option<SmallSet> {
        let site = self
            .site(player, label)
            .filter(|&site| open.contains(site))?;
        Some(open.without(self.links.closes[site].iter().copied().chain([site])))
    }

    fn refusal(&self, _: &SmallSet, player: Player, label: &L) -> Refusal {
        Refusal::rule(match self.site(player, label) {
            Some(_) => "that site is closed",
            None => "the mover has no such site",
        })
    }

    fn hints(&self) -> Hints<'_, SmallSet, L> {
        let links = &self.links;
        (Hints::new().with_placement(links).with_components(links)).with_dominance(links)
    }
}

impl Links {
    fn new(owners: Vec<Option<Player>>, closes: &dyn Fn(usize, usize) -> bool) -> Links {
        let all = 0..owners.len();
        let closed_by = |played| {
            Vec::from_iter(
                all.clone()
                    .filter(|&other| other != played && closes(played, other)),
            )
        };
        let closes = Vec::from_iter(all.clone().map(closed_by));
        let mut touches = closes.clone();
        for (played, closed) in closes.iter().enumerate() {
            for &other in closed
                .iter()
                .filter(|&&other| closes[other].binary_search(&played).is_err())
            {
                touches[other].push(played);
            }
        }
        Links {
            owners,
            closes,
            touches,
        }
    }
}

impl Placement<SmallSet> for Links {
    fn sites(&self) -> usize {
        self.owners.len()
    }

    fn owner(&self, site: usize) -> Option<Player> {
        self.owners[site]
    }

    fn closes(&self, site: usize) -> Vec<usize> {
        self.closes[site].clone()
    }

    fn open_sites(&self, open: &SmallSet) -> Vec<Vec<usize>> {
        vec![
            open.iter()
                .take_while(|&site| site < self.sites())
                .collect(),
        ]
    }
}

impl Components<SmallSet> for Links {
    fn components(&self, open: &SmallSet) -> Vec<SmallSet> {
        open.split(|site| self.touches.get(site).into_iter().flatten().copied())
    }
}

impl Dominance<SmallSet> for Links {
    fn dominates(&self, larger: &SmallSet, smaller: &SmallSet) -> bool {
        smaller.is_subset(larger)
    }
}
