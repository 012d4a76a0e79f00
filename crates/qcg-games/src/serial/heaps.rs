//! The heap games.

use super::valid;
use crate::{
    BooleanNim, Heaps, Nim, SmallSet, Subtraction, Take, TrileanNim, boolean_nim,
    subtraction_matrix::SubtractionMatrix,
};

via!(Heaps as Vec<u64>, |heaps| heaps.sizes().to_vec(), |sizes| {
    Ok(sizes.into())
});

via!(
    Take as (usize, u64),
    |label| (label.heap(), label.taken()),
    |(heap, taken)| {
        valid(
            taken > 0,
            Take::new(heap, taken),
            "a move must take at least one object",
        )
    }
);

via!(
    boolean_nim::Position as SmallSet,
    |position| position.full().clone(),
    |full| { Ok(boolean_nim::Position(full)) }
);

admit! {
    Nim: |_, _| true;
    Subtraction: |_, _| true;
    TrileanNim: |game, heaps| game.position(heaps.sizes()).is_ok();
    BooleanNim: |game, position| game.position(position.full().iter()).is_ok();
    SubtractionMatrix: |game, &stones| stones <= game.start();
}
