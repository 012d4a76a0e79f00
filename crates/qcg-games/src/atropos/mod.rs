//! Atropos, by Burke and Teng: colour the circles of a triangular board, without completing a small
//! triangle of three different colours.
//!
//! On the board of size n, a circle is a point (x0, x1, x2) of non-negative integers with sum
//! n + 2, other than the three corners. Neighbours differ by moving 1 from one coordinate to
//! another. The colours are 0, 1 and 2. The border starts coloured: where x_c = 0, the colour is
//! c + 1 if x_(c+2) is odd and c + 2 if not, all modulo 3. That leaves n(n + 1)/2 empty circles.
//!
//! A move colours an empty circle. If the circle coloured last has an empty neighbour, the move
//! must be on one. The game is impartial, and by Sperner's lemma it ends before the board is full.
//!
//! A label is the circle and the colour. That is this crate's choice: the literature fixes none.
//!
//! ```
//! use qcg_core::{Player, Ruleset, RulesetExt};
//! use qcg_games::{Atropos, atropos::Paint};
//!
//! let game = Atropos::new(2)?;
//! let next = game.play(&game.start(), Player::Left, &Paint::new([2, 1, 1], 0))?;
//! assert_eq!(next.to_string(), "0* / . ."); // rows from the corner where x0 is largest
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "json")]
pub(crate) mod instance;
#[cfg(feature = "serde")]
mod stored;

use std::fmt;

use qcg_core::{
    Impartial, Player, Refusal, Ruleset,
    hints::{Hints, Symmetry},
};

use crate::SmallSet;

/// The largest size of a board.
const MAX_SIZE: usize = 1000;

/// The coordinates (x0, x1, x2) of a circle.
pub type Circle = [u32; 3];

/// Why a board or position of Atropos could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AtroposError {
    /// The size is 0 or above 1,000.
    #[error("a board cannot have size {0}: the size must be from 1 to {MAX_SIZE}")]
    Size(usize),
    /// The circle is on the border or off the board.
    #[error("{circle:?} is not an inner circle: its coordinates must be positive, with sum {sum}")]
    NotInner {
        /// The circle named.
        circle: Circle,
        /// The sum of the coordinates on this board.
        sum: u32,
    },
    /// The colour is not 0, 1 or 2.
    #[error("there is no colour {0}: the colours are 0, 1 and 2")]
    NoSuchColour(u32),
    /// The circle has a colour already.
    #[error("the circle {0:?} already has a colour")]
    Coloured(Circle),
    /// The colour would complete a triangle of three colours.
    #[error("{0} would complete a triangle of three colours")]
    Triangle(Paint),
    /// The circle said to be played last is empty.
    #[error("the circle played last, {0:?}, has no colour")]
    LastIsEmpty(Circle),
    /// The move is not next to the last one, although it could be.
    #[error("the move must be next to the circle played last, {0:?}")]
    NotAdjacent(Circle),
}

/// A circle and the colour to give it. It prints as `(x0, x1, x2, colour)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Paint {
    circle: Circle,
    colour: u32,
}

impl Paint {
    /// Gives `circle` the colour 0, 1 or 2. It is checked when it is played.
    pub const fn new(circle: Circle, colour: u32) -> Self {
        Paint { circle, colour }
    }

    /// The circle.
    pub const fn circle(self) -> Circle {
        self.circle
    }

    /// The colour.
    pub const fn colour(self) -> u32 {
        self.colour
    }

    /// The image under `thirds` thirds of a turn, which also rotate the colours.
    fn turned(self, thirds: usize) -> Paint {
        let mut circle = self.circle;
        circle.rotate_right(thirds);
        Paint::new(circle, (self.colour % 3 + thirds as u32) % 3)
    }
}

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x0, x1, x2] = self.circle;
        write!(f, "({x0}, {x1}, {x2}, {})", self.colour)
    }
}

/// The neighbours of an inner circle, in increasing order.
fn neighbours([a, b, c]: Circle) -> [Circle; 6] {
    [
        [a - 1, b, c + 1],
        [a - 1, b + 1, c],
        [a, b - 1, c + 1],
        [a, b + 1, c - 1],
        [a + 1, b - 1, c],
        [a + 1, b, c - 1],
    ]
}

/// The pairs of [`neighbours`] that touch each other.
const TOUCHING: [(usize, usize); 6] = [(0, 1), (1, 3), (3, 5), (5, 4), (4, 2), (2, 0)];

/// The first of the two bits that an inner circle has in a position.
fn bit([_, b, c]: Circle) -> usize {
    let row = (b + c - 2) as usize;
    row * (row + 1) + 2 * (b as usize - 1)
}

/// The colours of the inner circles, and the circle that the next move must touch.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Two bits for each inner circle: 0 if it is empty, and otherwise its colour plus 1.
    colours: SmallSet,
    size: u16,
    /// x1 and x2 of the circle played last, while it has an empty neighbour.
    last: Option<[u16; 2]>,
}

impl Position {
    /// The size of the board.
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The coloured inner circles, in increasing order.
    pub fn painted(&self) -> impl Iterator<Item = Paint> {
        let painted = |circle| Some(Paint::new(circle, self.colour(circle)?));
        self.inner().filter_map(painted)
    }

    /// The colour of `circle`, which may be on the border, or `None` if it is empty or not a circle.
    pub fn colour_at(&self, circle: Circle) -> Option<u32> {
        let sum = self.sum();
        let exists = circle.iter().all(|&x| x < sum) && circle.iter().sum::<u32>() == sum;
        exists.then(|| self.colour(circle)).flatten()
    }

    /// The circle played last, if it has an empty neighbour and so binds the next move.
    pub fn last(&self) -> Option<Circle> {
        let [b, c] = self.last?.map(u32::from);
        Some([self.sum() - b - c, b, c])
    }

    fn sum(&self) -> u32 {
        u32::from(self.size) + 2
    }

    fn inner(&self) -> impl Iterator<Item = Circle> + use<> {
        let sum = self.sum();
        (1..sum).flat_map(move |a| (1..sum - a).map(move |b| [a, b, sum - a - b]))
    }

    fn check_inner(&self, circle: Circle) -> Result<(), AtroposError> {
        let sum = self.sum();
        if circle.iter().all(|x| (1..sum).contains(x)) && circle.iter().sum::<u32>() == sum {
            Ok(())
        } else {
            Err(AtroposError::NotInner { circle, sum })
        }
    }

    /// The colour of a circle of the board, on the border or not.
    #[inline]
    fn colour(&self, circle: Circle) -> Option<u32> {
        if let Some(side) = circle.iter().position(|&x| x == 0) {
            return Some((side as u32 + 2 - circle[(side + 2) % 3] % 2) % 3);
        }
        let bit = bit(circle);
        ((self.colours.word(bit / 64) >> (bit % 64)) as u32 & 3).checked_sub(1)
    }

    /// As bits, the colours that would complete no triangle of three colours at `circle`.
    fn safe_colours(&self, circle: Circle) -> u32 {
        let around = neighbours(circle).map(|each| self.colour(each));
        let without_third = |safe: u32, &(i, j): &(usize, usize)| match (around[i], around[j]) {
            (Some(one), Some(other)) if one != other => safe & !(1 << (3 - one - other)),
            _ => safe,
        };
        TOUCHING.iter().fold(0b111, without_third)
    }

    /// Colours a circle, wherever the last move was.
    fn paint(&mut self, paint: Paint) -> Result<(), AtroposError> {
        let Paint { circle, colour } = paint;
        self.check_inner(circle)?;
        if colour > 2 {
            return Err(AtroposError::NoSuchColour(colour));
        }
        if self.colour(circle).is_some() {
            return Err(AtroposError::Coloured(circle));
        }
        if self.safe_colours(circle) >> colour & 1 == 0 {
            return Err(AtroposError::Triangle(paint));
        }
        for place in (0..2).filter(|place| (colour + 1) >> place & 1 == 1) {
            self.colours.insert(bit(circle) + place);
        }
        Ok(())
    }

    fn set_last(&mut self, circle: Circle) {
        let is_empty = |&each: &Circle| self.colour(each).is_none();
        let binds = neighbours(circle).iter().any(is_empty);
        self.last = binds.then_some([circle[1] as u16, circle[2] as u16]);
    }

    fn after(&self, paint: Paint) -> Result<Position, AtroposError> {
        let mut next = self.clone();
        next.paint(paint)?;
        if let Some(last) = self.last()
            && !neighbours(last).contains(&paint.circle)
        {
            return Err(AtroposError::NotAdjacent(last));
        }
        next.set_last(paint.circle);
        Ok(next)
    }
}

/// The inner circles, by falling x0 and then rising x1. A star marks [`Position::last`].
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sum = self.sum();
        for a in (1..sum - 1).rev() {
            f.write_str(if a == sum - 2 { "" } else { " / " })?;
            for b in 1..sum - a {
                let circle = [a, b, sum - a - b];
                f.write_str(if b == 1 { "" } else { " " })?;
                match self.colour(circle) {
                    None => f.write_str(".")?,
                    Some(colour) if self.last() == Some(circle) => write!(f, "{colour}*")?,
                    Some(colour) => write!(f, "{colour}")?,
                }
            }
        }
        Ok(())
    }
}

/// The ruleset of [Atropos](self).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atropos {
    size: u16,
}

impl Atropos {
    /// The game on the board with `size` inner circles along each side.
    pub fn new(size: usize) -> Result<Self, AtroposError> {
        match size {
            1..=MAX_SIZE => Ok(Atropos { size: size as u16 }),
            _ => Err(AtroposError::Size(size)),
        }
    }

    /// The size of the board.
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The position in which only the border is coloured.
    pub fn start(&self) -> Position {
        Position {
            colours: SmallSet::new(),
            size: self.size,
            last: None,
        }
    }

    /// The position with these inner circles coloured, of which `last` was played last. It may not
    /// hold a triangle of three colours.
    pub fn position(
        &self,
        painted: impl IntoIterator<Item = Paint>,
        last: Option<Circle>,
    ) -> Result<Position, AtroposError> {
        let mut position = self.start();
        for paint in painted {
            position.paint(paint)?;
        }
        if let Some(last) = last {
            position.check_inner(last)?;
            if position.colour(last).is_none() {
                return Err(AtroposError::LastIsEmpty(last));
            }
            position.set_last(last);
        }
        Ok(position)
    }
}

impl Ruleset for Atropos {
    type Kind = Impartial;
    type Position = Position;
    type Move = Paint;

    fn moves(&self, position: &Position, _: Player) -> impl Iterator<Item = Paint> {
        let near = position.last().map(neighbours);
        let anywhere = near.is_none().then(|| position.inner());
        (near.into_iter().flatten())
            .chain(anywhere.into_iter().flatten())
            .filter(|&circle| position.colour(circle).is_none())
            .flat_map(|circle| {
                let safe = position.safe_colours(circle);
                let colours = (0..3).filter(move |colour| safe >> colour & 1 == 1);
                colours.map(move |colour| Paint::new(circle, colour))
            })
    }

    fn apply(&self, position: &Position, _: Player, &paint: &Paint) -> Option<Position> {
        position.after(paint).ok()
    }

    fn refusal(&self, position: &Position, _: Player, &paint: &Paint) -> Refusal {
        let broken = position.after(paint).err();
        broken.map_or(Refusal::Illegal, |error| Refusal::rule(error.to_string()))
    }

    fn hints(&self) -> Hints<'_, Position, Paint> {
        Hints::new().with_symmetry(self)
    }
}

/// A third of a turn maps the border onto itself, if it also adds 1 to every colour.
impl Symmetry<Position, Paint> for Atropos {
    fn symmetries(&self, _: &Position) -> usize {
        2
    }

    fn map_position(&self, index: usize, position: &Position) -> Position {
        let turned = |paint| self.map_label(index, position, &paint);
        let last = position
            .last()
            .map(|last| turned(Paint::new(last, 0)).circle);
        let size = position.size;
        let image = Atropos { size }.position(position.painted().map(turned), last);
        image.expect("a turn keeps a position legal")
    }

    fn map_label(&self, index: usize, _: &Position, paint: &Paint) -> Paint {
        paint.turned(index + 1)
    }
}
