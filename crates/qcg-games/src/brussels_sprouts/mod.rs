//! Brussels Sprouts, by Conway: join two free arms by a curve, and draw a bar across it.
//!
//! The game starts with n crosses in the plane, each with four free arms. A move joins two free
//! arms of one region by a curve that crosses nothing, and the bar makes a new free arm on each
//! side of it. The game is impartial, and classically it always lasts 5n − 2 moves.
//!
//! Only the topology matters. A region is a set of *boundaries*, and a boundary is the cyclic order
//! of the free arms met in walking round it. Cross k starts as the boundary (4k, 4k + 1, 4k + 2,
//! 4k + 3). The new arms take over the numbers a < b of the two that were used, so that each is
//! followed by whatever followed the old arm of that number:
//!
//! - A curve between the boundaries (a, X) and (b, Y) merges them into (a, X, b, Y).
//! - A curve from (a, X, b, Y) to itself splits the region in two, one with the boundary (a, X) and
//!   one with (b, Y). The mover chooses which of the other boundaries go with a.
//!
//! A label is the two arms and that choice, in which a boundary is named by its lowest arm. The
//! choice is empty for a curve between two boundaries. These labels are this crate's choice: the
//! literature fixes none.
//!
//! ```
//! use qcg_core::{Player, RulesetExt};
//! use qcg_games::{BrusselsSprouts, brussels_sprouts::Curve};
//!
//! let game = BrusselsSprouts::new(2)?;
//! assert_eq!(game.start().to_string(), "[(0 1 2 3) (4 5 6 7)]");
//! let next = game.play(&game.start(), Player::Left, &Curve::new(0, 2, [4]))?;
//! assert_eq!(next.to_string(), "[(0 1) (4 5 6 7)] [(2 3)]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "json")]
pub(crate) mod instance;
#[cfg(feature = "serde")]
mod stored;

use std::{fmt, iter};

use qcg_core::{
    Impartial, Player, Refusal, Ruleset,
    hints::{Components, Hints},
};
use smallvec::SmallVec;

/// The most crosses in a game.
const MAX_CROSSES: usize = 1 << 12;

/// Why a game or position of Brussels Sprouts could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SproutsError {
    /// There is no cross, or there are more than 4,096.
    #[error("a game cannot have {0} crosses: the number must be from 1 to {MAX_CROSSES}")]
    Crosses(usize),
    /// An arm is not in the game.
    #[error("arm {arm} is out of range: there are {arms} arms, counted from 0")]
    NoSuchArm {
        /// The arm named.
        arm: usize,
        /// The number of arms.
        arms: usize,
    },
    /// An arm is listed twice.
    #[error("arm {0} is listed twice")]
    Repeated(usize),
    /// An arm is not listed.
    #[error("arm {0} is on no boundary")]
    Missing(usize),
}

/// Two arms to join, and the boundaries that go with the lower. It prints as one list,
/// `(lower, higher, boundaries…)`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Curve {
    arms: [usize; 2],
    /// Sorted and distinct.
    with_lower: SmallVec<[usize; 2]>,
}

impl Curve {
    /// Joins two arms, given in either order. `with_lower` has the lowest arm of each other
    /// boundary that goes on the side of the lower of the two. It is checked when it is played.
    pub fn new(one: usize, other: usize, with_lower: impl IntoIterator<Item = usize>) -> Self {
        let mut with_lower: SmallVec<_> = with_lower.into_iter().collect();
        with_lower.sort_unstable();
        with_lower.dedup();
        let arms = [one.min(other), one.max(other)];
        Curve { arms, with_lower }
    }

    /// The two arms, the lower first.
    pub fn arms(&self) -> [usize; 2] {
        self.arms
    }

    /// The lowest arm of each boundary that goes with the lower arm, in increasing order.
    pub fn with_lower(&self) -> &[usize] {
        &self.with_lower
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}", self.arms[0], self.arms[1])?;
        (self.with_lower.iter()).try_for_each(|arm| write!(f, ", {arm}"))?;
        f.write_str(")")
    }
}

/// Where one arm lies. Boundaries and regions are named by their lowest arms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Arm {
    next: u16,
    boundary: u16,
    region: u16,
}

/// The free arms, by region and boundary.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(Box<[Arm]>);

impl Position {
    /// The position whose `regions` hold each of the arms from 0 to `arms` − 1 once.
    pub(crate) fn new(arms: usize, regions: &[Vec<Vec<usize>>]) -> Result<Self, SproutsError> {
        if arms > 4 * MAX_CROSSES {
            return Err(SproutsError::Crosses(arms.div_ceil(4)));
        }
        let mut placed = vec![None; arms];
        for region in regions {
            let lowest = region.iter().flatten().min();
            for boundary in region {
                let name = |arm: Option<&usize>| arm.map_or(0, |&arm| arm as u16);
                let names = [name(boundary.iter().min()), name(lowest)];
                for (&arm, &next) in boundary.iter().zip(boundary.iter().cycle().skip(1)) {
                    let place = placed.get_mut(arm);
                    let place = place.ok_or(SproutsError::NoSuchArm { arm, arms })?;
                    let ([boundary, region], next) = (names, next as u16);
                    let links = Arm {
                        next,
                        boundary,
                        region,
                    };
                    if place.replace(links).is_some() {
                        return Err(SproutsError::Repeated(arm));
                    }
                }
            }
        }
        let placed = placed.into_iter().enumerate();
        let all = placed.map(|(arm, links)| links.ok_or(SproutsError::Missing(arm)));
        all.collect::<Result<_, _>>().map(Position)
    }

    /// One region whose boundaries have these lengths, with the arms numbered along them.
    fn one_region(lengths: impl IntoIterator<Item = usize>) -> Position {
        let mut arms = Vec::new();
        for length in lengths {
            let first = arms.len();
            arms.extend((1..=length).map(|step| Arm {
                next: (first + step % length) as u16,
                boundary: first as u16,
                region: 0,
            }));
        }
        Position(arms.into())
    }

    /// The number of free arms, which no move changes.
    pub fn arms(&self) -> usize {
        self.0.len()
    }

    /// Each region as a list of boundaries, and each boundary as its arms in cyclic order. Every
    /// list starts with its lowest arm.
    pub fn regions(&self) -> Vec<Vec<Vec<usize>>> {
        let mut regions = vec![Vec::new(); self.arms()];
        for first in self.boundaries() {
            regions[usize::from(self.0[first].region)].push(self.walk(first).collect());
        }
        regions.retain(|region| !region.is_empty());
        regions
    }

    fn boundaries(&self) -> impl Iterator<Item = usize> {
        (0..self.arms()).filter(|&arm| usize::from(self.0[arm].boundary) == arm)
    }

    /// The arms of a boundary, from `first` on.
    fn walk(&self, first: usize) -> impl Iterator<Item = usize> {
        let next = move |&arm: &usize| Some(self.0[arm].next.into()).filter(|&arm| arm != first);
        iter::successors(Some(first), next)
    }

    /// The boundaries whose side the mover chooses in joining `a` to `b`, two arms of one region.
    fn bystanders(&self, a: usize, b: usize) -> SmallVec<[usize; 8]> {
        let own = self.0[a];
        if own.boundary != self.0[b].boundary {
            return SmallVec::new();
        }
        let is_other = |&first: &usize| {
            self.0[first].region == own.region && first != usize::from(own.boundary)
        };
        self.boundaries().filter(is_other).collect()
    }

    /// The position after `curve`, or the rule that it breaks.
    fn after(&self, curve: &Curve) -> Result<Position, &'static str> {
        let [a, b] = curve.arms;
        let (Some(&from), Some(&to)) = (self.0.get(a), self.0.get(b)) else {
            return Err("there is no such arm");
        };
        if a == b {
            return Err("a curve joins two different arms");
        }
        if from.region != to.region {
            return Err("the arms are in different regions");
        }
        let splits = from.boundary == to.boundary;
        if !splits && !curve.with_lower.is_empty() {
            return Err("a curve between two boundaries leaves no choice of sides");
        }
        let bystanders = self.bystanders(a, b);
        if (curve.with_lower.iter()).any(|arm| bystanders.binary_search(arm).is_err()) {
            return Err("the choice must list the lowest arms of other boundaries of the region");
        }

        // Exchanging the two arms as successors splits one boundary, or merges two.
        let mut next = self.clone();
        for arm in &mut next.0 {
            if usize::from(arm.next) == a {
                arm.next = b as u16;
            } else if usize::from(arm.next) == b {
                arm.next = a as u16;
            }
        }
        for end in [a, b] {
            let boundary: SmallVec<[usize; 16]> = next.walk(end).collect();
            let name = boundary.iter().fold(end, |least, &arm| least.min(arm));
            for arm in boundary {
                next.0[arm].boundary = name as u16;
            }
        }
        if splits {
            let (lower, mut names) = (next.0[a].boundary, [None; 2]);
            for (number, arm) in (0..).zip(&mut next.0) {
                if arm.region == from.region {
                    let chosen = curve.with_lower.binary_search(&arm.boundary.into()).is_ok();
                    let side = usize::from(chosen || arm.boundary == lower);
                    arm.region = *names[side].get_or_insert(number);
                }
            }
        }
        Ok(next)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let join = |parts: Vec<String>| parts.join(" ");
        let boundary =
            |arms: &Vec<usize>| format!("({})", join(arms.iter().map(usize::to_string).collect()));
        let region =
            |all: &Vec<Vec<usize>>| format!("[{}]", join(all.iter().map(boundary).collect()));
        f.write_str(&join(self.regions().iter().map(region).collect()))
    }
}

/// The ruleset of [Brussels Sprouts](self).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BrusselsSprouts {
    crosses: usize,
}

impl BrusselsSprouts {
    /// The game on this many crosses.
    pub fn new(crosses: usize) -> Result<Self, SproutsError> {
        match crosses {
            1..=MAX_CROSSES => Ok(BrusselsSprouts { crosses }),
            _ => Err(SproutsError::Crosses(crosses)),
        }
    }

    /// The number of crosses at the start.
    pub fn crosses(&self) -> usize {
        self.crosses
    }

    /// The position with no curve.
    pub fn start(&self) -> Position {
        Position::one_region(iter::repeat_n(4, self.crosses))
    }

    /// The position with these `regions`, in the form of [`Position::regions`] but in any order.
    /// They must hold each of the game's 4n arms once.
    pub fn position(&self, regions: &[Vec<Vec<usize>>]) -> Result<Position, SproutsError> {
        Position::new(4 * self.crosses, regions)
    }
}

/// Every subset of the increasing list `items`, lazily and in lexicographic order.
fn subsets(items: SmallVec<[usize; 8]>) -> impl Iterator<Item = SmallVec<[usize; 2]>> {
    iter::successors(
        Some(SmallVec::new()),
        move |subset: &SmallVec<[usize; 2]>| {
            let after =
                |item: Option<&usize>| items.iter().find(|&other| Some(other) > item).copied();
            let mut next = subset.clone();
            let item = after(next.last()).or_else(|| {
                next.pop();
                after(Some(&next.pop()?))
            })?;
            next.push(item);
            Some(next)
        },
    )
}

impl Ruleset for BrusselsSprouts {
    type Kind = Impartial;
    type Position = Position;
    type Move = Curve;

    fn moves(&self, position: &Position, _: Player) -> impl Iterator<Item = Curve> {
        let arms = position.arms();
        (0..arms)
            .flat_map(move |a| (a + 1..arms).map(move |b| [a, b]))
            .filter(|&[a, b]| position.0[a].region == position.0[b].region)
            .flat_map(|arms| {
                let choices = subsets(position.bystanders(arms[0], arms[1]));
                choices.map(move |with_lower| Curve { arms, with_lower })
            })
    }

    fn apply(&self, position: &Position, _: Player, curve: &Curve) -> Option<Position> {
        position.after(curve).ok()
    }

    fn refusal(&self, position: &Position, _: Player, curve: &Curve) -> Refusal {
        let broken = position.after(curve).err();
        broken.map_or(Refusal::Illegal, Refusal::rule)
    }

    fn hints(&self) -> Hints<'_, Position, Curve> {
        Hints::new().with_components(self)
    }
}

/// Each region with a move is a game of its own. Its tree depends only on the lengths of its
/// boundaries, so its arms are numbered afresh and like regions become equal.
impl Components<Position> for BrusselsSprouts {
    fn components(&self, position: &Position) -> Vec<Position> {
        let alone = |region: Vec<Vec<usize>>| {
            let mut lengths: Vec<usize> = region.iter().map(Vec::len).collect();
            lengths.sort_unstable();
            (lengths != [1]).then(|| Position::one_region(lengths))
        };
        position.regions().into_iter().filter_map(alone).collect()
    }
}
