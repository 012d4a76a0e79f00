//! The `serde` forms that commit 1e96103 wrote to `tests/data/serde-1.jsonl`, and commit 888183f to
//! `serde-1-more.jsonl`, still read as the same values, and are still written the same way. Never
//! write those files again.

use std::{fmt::Debug, str::Lines};

use qcg_core::{
    Budget, Flavor, LiftRules, Nimber, Outcome, Player, Quantum, QuantumMove, Ruleset, Sum,
    proof::{Claim, Lemma, Proof},
};
use qcg_games::{
    hackenbush::Colour,
    petgraph::graph::UnGraph,
    qbf::{Ending, Order, Side},
    subtraction_matrix::SubtractionMatrix,
    *,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

trait Stored: Serialize + DeserializeOwned + PartialEq + Debug {}

impl<T: Serialize + DeserializeOwned + PartialEq + Debug> Stored for T {}

struct Released(Lines<'static>);

impl Released {
    fn holds<T: Stored>(&mut self, value: T) {
        let stored: Value = self.0.next().unwrap().parse().unwrap();
        assert_eq!(json!(value), stored);
        assert_eq!(T::deserialize(stored).unwrap(), value);
    }

    /// The start, and up to eight moves of a game in which each player takes his greatest label.
    fn holds_play<R: Ruleset<Position: Stored, Move: Stored>>(
        &mut self,
        game: &R,
        start: R::Position,
    ) {
        let (mut position, mut line) = (start.clone(), Vec::new());
        for player in Player::BOTH.into_iter().cycle().take(8) {
            let Some(label) = game.moves(&position, player).max() else {
                break;
            };
            position = game.apply(&position, player, &label).unwrap();
            line.push((label, position.clone()));
        }
        self.holds((start, line));
    }
}

#[test]
fn released_forms_still_read() {
    let mut released = Released(include_str!("../data/serde-1.jsonl").lines());
    macro_rules! from_start {
        ($($game:expr),* $(,)?) => {$({
            let game = $game.unwrap();
            released.holds_play(&game, game.start());
        })*};
    }
    let path = |vertices| UnGraph::<(), i64>::from_edges((1..vertices).map(|v: u32| (v - 1, v, 2)));
    let formula = Cnf::new(4, [vec![1, -2], vec![-1, 3, 4], vec![-4]]).unwrap();
    let endings = [
        Ending::Phantom,
        Ending::Merged,
        Ending::ClauseSelector,
        Ending::LiteralSelector,
        Ending::Tko,
        Ending::Haymaker,
        Ending::Ko,
    ];
    from_start!(
        BooleanNim::new(3),
        SubtractionMatrix::from_rows(["1", "01", "110"]),
        Domineering::new(3, 3),
        Domineering::new(9, 9),
        Hex::new(2, 3),
        Atropos::new(3),
        BrusselsSprouts::new(2),
        Geography::new(&path(4), 0),
        NodeKayles::new(&path(70)),
        BigraphNodeKayles::new(&path(6), [1, 2]),
        Snort::new(&path(5)),
        MaxCut::new(&path(4), &[false; 4]),
        Hackenbush::new(
            4,
            [
                (0, 1, Colour::Blue),
                (1, 2, Colour::Red),
                (0, 3, Colour::Green)
            ]
        ),
        AvoidTrue::new(Cnf::new(4, [[1, 2], [3, 4]]).unwrap()),
        QuantumLevel::new(formula.clone(), 4, 1, Side::False),
    );
    for ending in endings {
        let game = Qbf::new(formula.clone(), Order::Free, ending);
        released.holds_play(&game, game.start());
    }
    let mut builder = Explicit::builder();
    builder.arc("a", "b", "x");
    released.holds_play(&builder.build().unwrap(), "a".into());
    released.holds_play(
        &Sum::new(Nim, TrileanNim).unwrap(),
        ([1, 2].into(), [2].into()),
    );
    for budget in [
        Budget::Unlimited,
        Budget::Shared(2),
        Budget::PerPlayer(1, 2),
    ] {
        let game = Quantum::new(Nim).budget(budget);
        released.holds_play(&game, game.start(Heaps::from([3, 3])));
        released.holds(game.rules().with_max_realizations(4).unwrap());
    }
    released.holds(formula);
    released.holds(Flavor::ALL.map(LiftRules::new));
    released.holds((Player::BOTH, Nimber::new(3), [Side::True, Side::False]));
    released.holds([
        Outcome::Next,
        Outcome::Previous,
        Outcome::Left,
        Outcome::Right,
    ]);
    released.holds((Order::ALL.to_vec(), endings, Colour::ALL.to_vec()));
    released.holds((
        "petersen".parse::<tangled::Board>().unwrap(),
        Vec::from_iter(Tangled::new(2, []).unwrap().seats()),
        tangled::Action::Claim(1),
        tangled::Colour::ALL.map(|colour| tangled::Action::Colour(2, colour)),
    ));
    assert_eq!(released.0.next(), None);
}

#[test]
fn released_forms_of_proofs_and_more_games_still_read() {
    let mut released = Released(include_str!("../data/serde-1-more.jsonl").lines());
    macro_rules! from_start {
        ($($game:expr),* $(,)?) => {$({
            let game = $game.unwrap();
            released.holds_play(&game, game.start());
        })*};
    }
    from_start!(
        Chomp::new(2, 3),
        Clobber::new(2, 3),
        Col::new(&UnGraph::<(), ()>::from_edges([(0, 1), (1, 2)])),
        Cram::new(2, 3),
        NoGo::new(2, 2),
    );
    let at = |column| Cell::new(0, column);
    let (amazons, konane) = (Amazons::new(2, 3).unwrap(), Konane::new(1, 5).unwrap());
    let start = amazons.position([at(0)], [at(2)], [at(1)]).unwrap();
    released.holds_play(&amazons, start);
    released.holds_play(&konane, konane.position([at(0)], [at(1), at(3)]).unwrap());
    released.holds_play(&Octal::new("0.77").unwrap(), octal::Position::new([5, 2]));
    released.holds_play(&Wythoff, [3, 4]);

    let take = |heap| QuantumMove::new([Take::new(heap, 1)]);
    let lemmas = vec![
        Lemma::new(Player::Left, vec![take(0), take(1)]),
        (Lemma::new(Player::Right, vec![take(1)]).keeping(1)).with_nimber(Nimber::new(1)),
    ];
    for claim in [Claim::Outcome(Outcome::Next), Claim::Nimber(Nimber::new(2))] {
        let proof = Proof::new(claim, lemmas.clone()).with_horizon(3);
        released.holds(proof.with_symmetries(vec![vec![(take(0), take(1))]]));
    }
    assert_eq!(released.0.next(), None);
}
