//! Recognises components that are the same game, wherever they lie on the board.
//!
//! A component's sites are put in an order that depends, as far as is cheap, only on how they close
//! each other. Its *shape* is its whole description in that order. Equal shapes are therefore
//! always equal games, and a poor order can only miss a match.

use super::board::SiteMasks;
use crate::search::mask::Mask;

/// How many times a site's colour takes in those of its neighbours.
const ROUNDS: usize = 3;

pub(super) struct Shaper {
    colours: Vec<i32>,
    next_colours: Vec<i32>,
    order: Vec<usize>,
    /// The place of each site in `order`.
    places: Vec<usize>,
}

/// Scrambles a colour so that negating the input negates the output.
#[inline]
fn scramble(colour: i32) -> i32 {
    let spread = colour.wrapping_mul(0x2c1b_3c6d);
    spread.wrapping_mul((spread.unsigned_abs() >> 13 | 1) as i32)
}

impl Shaper {
    pub(super) fn new(sites: usize) -> Shaper {
        Shaper {
            colours: vec![0; sites],
            next_colours: vec![0; sites],
            order: Vec::new(),
            places: vec![0; sites],
        }
    }

    /// Appends the shape of `component` to `bytes`. Returns whether it is written with the players
    /// exchanged, which lets a game and its negative share a shape.
    pub(super) fn write<const W: usize>(
        &mut self,
        board: &SiteMasks<W>,
        component: Mask<W>,
        bytes: &mut Vec<u8>,
    ) -> bool {
        let exchanged = self.colour(board, component);
        self.arrange(board, component, if exchanged { -1 } else { 1 });
        let [left, right] = board.playable;
        let players = if exchanged {
            [right, left]
        } else {
            [left, right]
        };
        let rows = self.order.iter().map(|&site| board.closes[site]);
        // The length of the whole tells the number of sites.
        let width = self.order.len().div_ceil(8);
        for row in players.into_iter().chain(rows) {
            let places = (row & component).sites().map(|site| self.places[site]);
            if width <= 8 {
                let word = places.fold(0u64, |word, place| word | 1 << place);
                bytes.extend_from_slice(&word.to_le_bytes());
                bytes.truncate(bytes.len() - 8 + width);
            } else {
                let start = bytes.len();
                bytes.resize(start + width, 0);
                places.for_each(|place| bytes[start + place / 8] |= 1 << (place % 8));
            }
        }
        exchanged
    }

    /// Colours the sites by their surroundings. Exchanging the players negates every colour, so
    /// the sign of the total says which way round to write the shape.
    fn colour<const W: usize>(&mut self, board: &SiteMasks<W>, component: Mask<W>) -> bool {
        let shared = board.playable[0] & board.playable[1] & component;
        for site in component.sites() {
            let sign = if board.playable[0].contains(site) {
                1
            } else {
                -1
            };
            self.colours[site] = if shared.contains(site) { 1 << 12 } else { sign };
        }
        for _ in 0..ROUNDS {
            for site in component.sites() {
                let around = (board.links[site] & component).sites();
                let (count, sum) = around.fold((0, 0i32), |(count, sum), other| {
                    (count + 1, sum.wrapping_add(self.colours[other]))
                });
                let own = self.colours[site].wrapping_mul(0x1_0001 + 2048 * count);
                self.next_colours[site] = scramble(own.wrapping_add(sum));
            }
            std::mem::swap(&mut self.colours, &mut self.next_colours);
        }
        let colours = component.sites().map(|site| i64::from(self.colours[site]));
        shared.is_empty() && colours.sum::<i64>() < 0
    }

    /// Orders the sites breadth first, lower colours first.
    fn arrange<const W: usize>(&mut self, board: &SiteMasks<W>, component: Mask<W>, sign: i32) {
        let colour = |&site: &usize| self.colours[site].wrapping_mul(sign);
        self.order.clear();
        self.order.extend(component.sites().min_by_key(colour));
        let mut seen = Mask::EMPTY;
        seen.insert(self.order[0]);
        let mut place = 0;
        while let Some(&site) = self.order.get(place) {
            self.places[site] = place;
            let (fresh, start) = ((board.links[site] & component) - seen, self.order.len());
            seen = seen | fresh;
            self.order.extend(fresh.sites());
            self.order[start..].sort_by_key(colour);
            place += 1;
        }
    }
}
