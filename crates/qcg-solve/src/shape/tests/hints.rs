//! Random games with random true hints, as a user might write them.

use proptest::{collection::vec, prelude::*};
use qcg_core::{
    Flavor, LiftRules, Limits, Meter, Partizan, Player, Quantum, Ruleset,
    hints::{Dominance, Hints, Placement, Symmetry},
};

use super::{PLACEMENT, check};
use crate::{Engine, Query, Solver};

/// A placement game in which closing need not be mutual, and a site may belong to both players.
#[derive(Clone, Debug)]
struct Sites {
    closes: Vec<u16>,
    owners: Vec<Option<Player>>,
    /// Whether to offer `Placement`, `Dominance` and `Symmetry`.
    offers: [bool; 3],
}

/// Exchanges each even site with the next.
fn mirror(sites: u16) -> u16 {
    (sites & 0x5555) << 1 | (sites >> 1) & 0x5555
}

fn members(sites: u16) -> impl Iterator<Item = usize> {
    (0..16).filter(move |site| sites >> site & 1 == 1)
}

/// Games of up to `most` sites. Those that offer the symmetry are made to have it.
fn games(
    most: usize,
    offers: impl Strategy<Value = [bool; 3]>,
) -> impl Strategy<Value = (Sites, u16)> {
    let site = (any::<[u16; 2]>(), 0..7usize);
    (vec(site, 4..=most), offers, any::<bool>()).prop_map(|(mut sites, offers, mutual)| {
        sites.truncate(sites.len() & !usize::from(offers[2]));
        let all = (1 << sites.len()) - 1;
        let mut closes = Vec::from_iter(sites.iter().map(|([a, b], _)| a & b & all));
        let owner = |&(_, pick): &(_, usize)| Player::BOTH.get(pick / 3).copied();
        let mut owners = Vec::from_iter(sites.iter().map(owner));
        for site in 0..sites.len() {
            closes[site] |= 1 << site;
            for other in (0..site).filter(|_| mutual) {
                closes[site] = closes[site] & !(1 << other) | (closes[other] >> site & 1) << other;
            }
            if offers[2] && site % 2 == 1 {
                (closes[site], owners[site]) = (mirror(closes[site - 1]), owners[site - 1]);
            }
        }
        (
            Sites {
                closes,
                owners,
                offers,
            },
            all,
        )
    })
}

impl Ruleset for Sites {
    type Kind = Partizan;
    type Position = u16;
    type Move = usize;

    fn moves(&self, &open: &u16, player: Player) -> impl Iterator<Item = usize> {
        members(open).filter(move |&site| self.owners[site] != Some(player.opponent()))
    }

    fn apply(&self, open: &u16, player: Player, &site: &usize) -> Option<u16> {
        let legal = open >> site & 1 == 1 && self.owners[site] != Some(player.opponent());
        legal.then(|| open & !self.closes[site])
    }

    fn hints(&self) -> Hints<'_, u16, usize> {
        let mut hints = Hints::new();
        if self.offers[0] {
            hints = hints.with_placement(self);
        }
        if self.offers[1] {
            hints = hints.with_dominance(self);
        }
        if self.offers[2] {
            hints = hints.with_symmetry(self);
        }
        hints
    }
}

impl Placement<u16> for Sites {
    fn sites(&self) -> usize {
        self.closes.len()
    }

    fn owner(&self, site: usize) -> Option<Player> {
        self.owners[site]
    }

    fn closes(&self, site: usize) -> Vec<usize> {
        members(self.closes[site]).collect()
    }

    fn open_sites(&self, &open: &u16) -> Vec<Vec<usize>> {
        vec![members(open).collect()]
    }
}

impl Dominance<u16> for Sites {
    fn dominates(&self, larger: &u16, smaller: &u16) -> bool {
        smaller & !larger == 0
    }
}

impl Symmetry<u16, usize> for Sites {
    fn symmetries(&self, _: &u16) -> usize {
        1
    }

    fn map_position(&self, _: usize, &open: &u16) -> u16 {
        mirror(open)
    }

    fn map_label(&self, _: usize, _: &u16, site: &usize) -> usize {
        site ^ 1
    }
}

#[test]
fn random_hints() {
    check(120, games(8, any::<[bool; 3]>()), PLACEMENT);
}

/// Counting moves needs a game of some length, which few of the cases above have.
#[test]
fn counting_moves_changes_no_winning_move() {
    let config = ProptestConfig {
        cases: 1000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let cases = (
        games(12, Just([true, false, false])),
        any::<[u16; 3]>(),
        0..5usize,
    );
    proptest!(config, |(((mut base, all), gaps, flavor) in cases)| {
        for (site, closes) in base.closes.iter_mut().enumerate() {
            *closes &= gaps[2].rotate_left(site as u32) | gaps[1] | 1 << site;
        }
        let (rules, meter) = (LiftRules::new(Flavor::ALL[flavor]), &Meter::unlimited());
        let game = Quantum::with_rules(base.clone(), rules);
        let start = game.superpose([all & !(gaps[0] & gaps[1]), all & gaps[0]]).unwrap();
        let literal = (Solver::new().engine(Engine::Literal)).limits(Limits::new().states(2000));
        let expected = literal.solve(&game, &start, Query::new().all_moves());
        prop_assume!(expected.is_ok());
        let mut solver = Solver::new();
        (solver.tuning.first_round, solver.tuning.bitmap_nodes) = (0, 0);
        let found = solver.solve(&game, &start, Query::new().all_moves()).unwrap();
        prop_assert_eq!(found.winning_moves, expected.unwrap().winning_moves);
        let proof = solver.prove(&game, &start, Query::new()).unwrap();
        prop_assert_eq!(proof.verify_lift(&game, &start, meter), Ok(()));
    });
}

#[test]
fn a_long_placement_game_with_few_positions_is_left_to_bitmaps() {
    let game = Quantum::new(Sites {
        closes: (0..12)
            .map(|site| (0x3f_u32 << site) as u16 & 0x3f << (site / 6 * 6))
            .collect(),
        owners: vec![None; 12],
        offers: [true, false, false],
    });
    let mut eager = Solver::new();
    eager.tuning.first_round = 1;
    let mut plain = eager.clone();
    plain.tuning.bitmap_nodes = 0;
    let [found, expected] = [eager, plain].map(|solver| {
        solver
            .solve(&game, &game.start(0xfff), Query::new().all_moves())
            .unwrap()
    });
    assert_eq!([found.engine(), expected.engine()], ["bitmap", "placement"]);
    assert_eq!(found.winning_moves, expected.winning_moves);
}
