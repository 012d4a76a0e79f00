//! Where to draw the vertices of a board.

use std::f64::consts::TAU;

use super::{Board, Tangled};

/// Other boards of these sizes are spread out by their distances. The rest go on a circle.
const SPREAD: std::ops::RangeInclusive<usize> = 9..=300;
const ROUNDS: usize = 200;

pub(super) type Point = (f64, f64);

/// A point for each vertex, to no particular scale.
pub(super) fn points(game: &Tangled) -> Vec<Point> {
    let count = game.vertices();
    let same = |board: &&Board| {
        let standard = board.game();
        (standard.vertices(), standard.edges()) == (count, game.edges())
    };
    let standard = Board::ALL.iter().find(same).and_then(|&each| usual(each));
    match standard {
        Some(points) => points,
        None if SPREAD.contains(&count) => spread(game),
        None => ring(count, 1.0, 0.0).collect(),
    }
}

/// Clockwise from the top, after a turn of `shift` places.
fn ring(count: usize, radius: f64, shift: f64) -> impl Iterator<Item = Point> {
    (0..count).map(move |place| {
        let (sin, cos) = (TAU * (place as f64 + shift) / count as f64).sin_cos();
        (radius * sin, -radius * cos)
    })
}

#[rustfmt::skip]
fn usual(board: Board) -> Option<Vec<Point>> {
    Some(match board {
        Board::K2 => vec![(0.0, 0.0), (1.0, 0.0)],
        Board::P3 => vec![(0.0, 0.0), (1.0, 0.0), (2.0, 0.0)],
        Board::Barbell => vec![(0.0, 0.0), (0.0, 2.0), (1.7, 1.0), (5.4, 0.0), (5.4, 2.0), (3.7, 1.0)],
        Board::Prism => ring(3, 2.5, 0.0).chain(ring(3, 1.0, 0.0)).collect(),
        Board::Moser => vec![(-1.0, 2.0), (1.0, 2.0), (1.9, 0.0), (0.0, -1.3), (-1.9, 0.0), (0.6, 0.5), (-0.6, 0.5)],
        Board::Petersen => ring(5, 1.0, 0.0).chain(ring(5, 2.0, -1.0)).collect(),
        Board::Tesseract => ring(8, 1.0, 0.0).chain(ring(8, 2.414, 0.0)).collect(),
        Board::MutantC60 => {
            let radii = [1.2, 2.4, 3.0, 4.2, 4.8, 6.0, 6.6, 7.8, 8.4, 9.8];
            (0..10).flat_map(|each| ring(6, radii[each], -0.5 * (each / 2) as f64)).collect()
        }
        _ => return None,
    })
}

/// Stress majorization: Gansner, Koren and North, "Graph Drawing by Stress Majorization".
fn spread(game: &Tangled) -> Vec<Point> {
    let count = game.vertices();
    let mut distance = vec![vec![f64::INFINITY; count]; count];
    for &(u, v) in game.edges() {
        (distance[u][v], distance[v][u]) = (1.0, 1.0);
    }
    for middle in 0..count {
        let onward = distance[middle].clone();
        for row in &mut distance {
            let first = row[middle];
            for (direct, second) in row.iter_mut().zip(&onward) {
                *direct = direct.min(first + second);
            }
        }
    }
    let apart = (count as f64).sqrt();
    let mut points: Vec<Point> = ring(count, apart, 0.0).collect();
    for u in (0..count).cycle().take(ROUNDS * count) {
        let (mut x, mut y, mut total) = (0.0, 0.0, 0.0);
        for v in (0..count).filter(|&v| v != u) {
            let wanted = Some(distance[u][v]).filter(|each| each.is_finite());
            let wanted = wanted.unwrap_or(apart);
            let (dx, dy) = (points[u].0 - points[v].0, points[u].1 - points[v].1);
            let (stretch, weight) = (wanted / dx.hypot(dy).max(1e-9), wanted.powi(-2));
            x += weight * (points[v].0 + stretch * dx);
            y += weight * (points[v].1 + stretch * dy);
            total += weight;
        }
        points[u] = (x / total, y / total);
    }
    points
}
