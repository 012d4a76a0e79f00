//! The games on boards and on paper.

use qcg_core::Player;

use super::valid;
use crate::{
    Atropos, BrusselsSprouts, Cell, Domineering, Domino, Hex,
    atropos::{self, AtroposError, Circle, Paint},
    brussels_sprouts::{self, Curve},
    domineering,
    grid::Grid,
    hex,
};

fn cells(grid: Grid, keep: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let all = (0..grid.cells()).map(|index| grid.cell(index));
    all.filter(|&cell| keep(cell)).collect()
}

via!(
    Cell as (u32, u32),
    |cell| (cell.row(), cell.column()),
    |(row, column)| { Ok(Cell::new(row, column)) }
);

via!(Domino as [Cell; 2], |domino| domino.cells(), |[a, b]| {
    let apart = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
    let holds = matches!(apart, (0, 1) | (1, 0));
    valid(
        holds,
        Domino::new(a, b),
        "a domino covers two neighbouring cells",
    )
});

form!(Covered { rows: u32, columns: u32, covered: Vec<Cell> });

via!(
    domineering::Position as Covered,
    |position| Covered {
        rows: position.grid.rows,
        columns: position.grid.columns,
        covered: cells(position.grid, |cell| !position.is_free(cell)),
    },
    |board| {
        let game = Domineering::new(board.rows as usize, board.columns as usize)?;
        Ok(game.position(board.covered)?)
    },
);

form!(Stones { rows: u32, columns: u32, left: Vec<Cell>, right: Vec<Cell> });

via!(
    hex::Position as Stones,
    |position| {
        let Grid { rows, columns } = position.grid;
        let stones = |player| cells(position.grid, |cell| position.stone(cell) == Some(player));
        let [left, right] = Player::BOTH.map(stones);
        Stones {
            rows,
            columns,
            left,
            right,
        }
    },
    |board| {
        let game = Hex::new(board.rows as usize, board.columns as usize)?;
        Ok(game.position(board.left, board.right)?)
    },
);

via!(
    Paint as [u32; 4],
    |paint| {
        let [x0, x1, x2] = paint.circle();
        [x0, x1, x2, paint.colour()]
    },
    |[x0, x1, x2, colour]| match colour {
        0..=2 => Ok(Paint::new([x0, x1, x2], colour)),
        _ => Err(AtroposError::NoSuchColour(colour).into()),
    },
);

form!(Painted { size: usize, painted: Vec<Paint>, last: Option<Circle> });

via!(
    atropos::Position as Painted,
    |position| Painted {
        size: position.size(),
        painted: position.painted().collect(),
        last: position.last(),
    },
    |board| Ok(Atropos::new(board.size)?.position(board.painted, board.last)?),
);

via!(
    Curve as Vec<usize>,
    |curve| [&curve.arms(), curve.with_lower()].concat(),
    |arms| match arms[..] {
        [one, other, ref rest @ ..] if one != other => {
            Ok(Curve::new(one, other, rest.iter().copied()))
        }
        _ => Err("a curve joins two different arms".into()),
    },
);

via!(
    brussels_sprouts::Position as Vec<Vec<Vec<usize>>>,
    |position| position.regions(),
    |regions| {
        let arms = regions.iter().flatten().map(Vec::len).sum();
        Ok(brussels_sprouts::Position::new(arms, &regions)?)
    },
);

admit! {
    Domineering: |game, position| position.grid == game.start().grid;
    Hex: |game, position| position.grid == game.start().grid;
    Atropos: |game, position| position.size() == game.size();
    BrusselsSprouts: |game, position| position.arms() == game.start().arms();
}
