//! Lists the moves that each flavour allows in one superposition of a small game.

use qcg_core::{Flavor, Impartial, LiftError, Player, Quantum, Ruleset};

/// Take one to three counters from a pile.
struct Pile;

impl Ruleset for Pile {
    type Kind = Impartial;
    type Position = u32;
    type Move = u32;

    fn moves(&self, &pile: &u32, _: Player) -> impl Iterator<Item = u32> {
        1..=pile.min(3)
    }

    fn apply(&self, pile: &u32, _: Player, &taken: &u32) -> Option<u32> {
        pile.checked_sub(taken).filter(|_| (1..=3).contains(&taken))
    }
}

fn main() -> Result<(), LiftError> {
    for flavor in Flavor::ALL {
        let game = Quantum::new(Pile).flavor(flavor);
        let position = game.superpose([0, 1, 2])?;
        let moves = game
            .moves(&position, Player::Left)
            .map(|each| each.to_string());
        println!(
            "{position} in flavour {flavor}: {}",
            Vec::from_iter(moves).join(", ")
        );
    }
    Ok(())
}
