//! The gauges that an overlay draws on a cell or a vertex where the realizations differ.

use std::{cmp::Reverse, collections::HashMap};

use qcg_games::picture::{Drawing, Font, Part, Point, Rgb, Spot, Style, brief};

/// The most gauges on one part.
const MOST: usize = 3;
const WIDTH: f64 = 23.0;
const HEIGHT: f64 = 8.0;

/// Each thing that has been seen, and how often.
pub(super) type Tally<T> = Vec<(T, usize)>;

/// `some` out of `all`, when that is neither none nor all. It is never rounded to either.
pub(super) fn percent(some: usize, all: usize) -> String {
    let share = (100.0 * some as f64 / all as f64).round();
    format!("{}%", share.clamp(1.0, 99.0))
}

/// For each part on which the realizations differ, what they have there and how many they are.
#[derive(Debug, Default)]
pub(super) struct Shares(HashMap<Part, (Tally<Spot>, usize)>);

impl Shares {
    /// The spot to draw for `part`, which is a free one unless `all` the realizations agree.
    pub(super) fn settle(&mut self, part: Part, mut tally: Tally<Spot>, all: usize) -> Spot {
        if tally[0].1 == all {
            return tally.swap_remove(0).0;
        }
        tally.retain(|(spot, _)| *spot != Spot::FREE);
        tally.sort_by_key(|&(_, count)| Reverse(count));
        tally.truncate(MOST);
        tally.sort_by(|one, other| one.0.symbol().cmp(other.0.symbol()));
        self.0.insert(part, (tally, all));
        Spot::FREE
    }

    /// The height of the gauges of `part`.
    pub(super) fn height(&self, part: Part) -> f64 {
        (self.0.get(&part)).map_or(0.0, |(tally, _)| tally.len() as f64 * HEIGHT)
    }

    /// Adds the gauges of `part`, from the middle of their top downwards.
    pub(super) fn draw(&self, drawing: &mut Drawing, part: Part, (x, top): Point) {
        let Some((tally, all)) = self.0.get(&part) else {
            return;
        };
        for (place, (spot, count)) in tally.iter().enumerate() {
            let (corner, mark) = ((x - WIDTH / 2.0, top + place as f64 * HEIGHT), spot.mark());
            let (whole, filled) = ((WIDTH, HEIGHT), WIDTH * *count as f64 / *all as f64);
            drawing.rectangle(corner, whole, 0.0, Style::area(Rgb::WHITE));
            drawing.rectangle(corner, (filled, HEIGHT), 0.0, Style::area(mark.fill()));
            drawing.rectangle(corner, whole, 0.0, Style::line(mark.ink(), 0.5));
            let text = format!("{} {}", brief(spot.symbol(), 4), percent(*count, *all));
            let size = (38.0 / text.chars().count() as f64).min(6.5);
            drawing.text((x, corner.1 + HEIGHT / 2.0), Font::new(size), &text);
        }
    }
}
