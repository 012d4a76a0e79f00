//! The parts of any ruleset: its positions, cut up by its `Components` hint if it offers one.
//!
//! A checkpoint names them by a *ledger*, which lists the parts whose options were asked for. Parts
//! get places in the order in which the answers mention them, and the answers go into a digest.

use qcg_core::{
    Limit, Meter, Nimber, Player, Ruleset,
    resolved::{self, END, Erased, Graph, Held},
    value::Value,
};

use crate::{
    log::{CheckpointError, Digest, Fact, Heading, Terms, put},
    question::{
        Halt,
        game::movers,
        is_classical,
        method::{Saving, Section},
    },
    search::fold::{Fold, Options, Step, Work},
};

/// The work of making and looking up one position.
const WORK_PER_PART: usize = 100;
const NONE: u32 = u32::MAX;

pub(super) struct Pieces<'g> {
    game: Numbered<'g>,
    fold: Fold,
}

struct Numbered<'g> {
    numbering: resolved::Numbering<'g>,
    splits: bool,
    list: Vec<u32>,
    /// Whether the options of each part have been asked for.
    is_listed: Vec<bool>,
    ledger: Option<Ledger>,
}

#[derive(Default)]
struct Ledger {
    /// Its number in the file.
    part: usize,
    /// The part at each place, and whether its options are in the digest.
    parts: Vec<(u32, bool)>,
    /// The place of each part, or [`NONE`].
    places: Vec<u32>,
    digest: Digest,
    /// The places whose options have gone into the digest since the last save.
    steps: Vec<u8>,
}

impl Ledger {
    fn place(&self, part: u32) -> Option<u32> {
        self.places
            .get(part as usize)
            .copied()
            .filter(|&it| it != NONE)
    }

    /// Adds `steps` to the digest, and gives their parts places.
    fn mention(&mut self, steps: &[Step], graph: &dyn Graph) {
        for &step in steps {
            let part = match step {
                Step::Plus(part) | Step::Minus(part) => part,
                Step::End(player) => {
                    self.digest.add(!(player.index() as u64));
                    continue;
                }
            };
            if self.place(part).is_none() {
                (self.places).resize(self.places.len().max(part as usize + 1), NONE);
                self.places[part as usize] = self.parts.len() as u32;
                self.parts.push((part, false));
                let known = graph.known_nimber(part).map(Nimber::get);
                self.digest.add(known.unwrap_or(u64::MAX));
            }
            self.digest.add(self.places[part as usize].into());
        }
        self.digest.add(steps.len() as u64);
    }
}

impl Options for Numbered<'_> {
    fn known_nimber(&self, part: u32) -> Option<Nimber> {
        self.numbering.graph().known_nimber(part)
    }

    fn options(
        &mut self,
        part: u32,
        players: &[Player],
        steps: &mut Vec<Step>,
        meter: &Meter,
    ) -> Result<usize, Limit> {
        let (graph, before) = (self.numbering.graph(), steps.len());
        for &player in players {
            self.list.clear();
            graph.options(part, player, self.splits, &mut self.list, meter)?;
            let step = |&it: &u32| {
                if it == END {
                    Step::End(player)
                } else {
                    Step::Plus(it)
                }
            };
            steps.extend(self.list.iter().map(step));
        }
        (self.is_listed).resize(self.is_listed.len().max(part as usize + 1), false);
        self.is_listed[part as usize] = true;
        if let Some(ledger) = &mut self.ledger
            && let Some(place) = ledger.place(part)
            && !std::mem::replace(&mut ledger.parts[place as usize].1, true)
        {
            put(&mut ledger.steps, place.into());
            ledger.mention(&steps[before..], graph);
        }
        Ok((steps.len() - before) * WORK_PER_PART)
    }
}

impl<'g> Pieces<'g> {
    pub(super) fn new(base: &Erased<'g>) -> Box<Self> {
        let game = Numbered {
            numbering: base.numbering(false),
            splits: base.hints().components().is_some(),
            list: Vec::new(),
            is_listed: Vec::new(),
            ledger: None,
        };
        Box::new(Pieces {
            game,
            fold: Fold::default(),
        })
    }

    pub(super) fn terms(
        &self,
        base: &Erased<'g>,
        position: &Held<'g>,
        meter: &Meter,
    ) -> Result<Vec<Step>, Limit> {
        let parts = (base.hints().components())
            .map_or_else(|| vec![position.clone()], |it| it.components(position));
        let term = |part| {
            meter.tick(8)?;
            (self.game.numbering.number(part, Player::Left, meter)).map(Step::Plus)
        };
        parts.iter().map(term).collect()
    }

    pub(super) fn sum(&mut self, terms: Vec<Step>, work: &mut Work<'_>) -> Result<Value, Halt> {
        self.fold.sum(&mut self.game, terms, work)
    }

    /// Starts the ledger of `part`, which begins with `terms`.
    fn begin(&mut self, part: usize, terms: &[Step]) {
        let ledger = Ledger {
            part,
            ..Ledger::default()
        };
        (self.game.ledger.insert(ledger)).mention(terms, self.game.numbering.graph());
    }

    fn ledger(&mut self) -> &mut Ledger {
        self.game.ledger.as_mut().expect("a ledger has been begun")
    }

    pub(super) fn save(
        &mut self,
        Saving {
            game,
            start,
            writer,
            ..
        }: &mut Saving<'_, '_, 'g>,
    ) {
        let (meter, players) = (&Meter::unlimited(), movers(game.is_impartial));
        let (true, Ok(terms)) = (
            is_classical(game, start),
            self.terms(&game.base, &start.realizations()[0], meter),
        ) else {
            return;
        };
        // After a save that failed, the ledger may be ahead of the file.
        self.game.ledger.take_if(|_| writer.wants_all);
        let has = |ledger: &Ledger| {
            terms
                .iter()
                .all(|it| matches!(*it, Step::Plus(it) if ledger.place(it).is_some()))
        };
        if !self.game.ledger.as_ref().is_some_and(has) {
            let part = writer.new_part(Heading {
                terms: Terms::PieceValues,
                has_nimbers: false,
                legend: Vec::new(),
                digest: 0,
            });
            self.begin(part, &terms);
        }
        // Options that were asked for before the ledger had their part are asked for again.
        let mut place = 0;
        while let Some(&(part, is_entered)) = self.ledger().parts.get(place) {
            let is_due = !is_entered && self.game.is_listed.get(part as usize) == Some(&true);
            if is_due
                && self
                    .game
                    .options(part, players, &mut Vec::new(), meter)
                    .is_err()
            {
                return;
            }
            place += 1;
        }
        let (Some(ledger), fold) = (&mut self.game.ledger, &mut self.fold) else {
            return;
        };
        if !ledger.steps.is_empty() {
            writer.steps(
                ledger.part,
                ledger.digest,
                &std::mem::take(&mut ledger.steps),
            );
        }
        for (place, &(part, _)) in (0..).zip(&ledger.parts).filter(|it| it.1.1) {
            if let Some(form) = fold.take_unsaved(part, writer) {
                let form = writer.form(form);
                writer.fact(ledger.part, &Fact::plain(&[place], form));
            }
        }
    }

    /// Checks the ledger of `section`, which is about the play from `start`, and takes its values.
    pub(super) fn restore(
        &mut self,
        section: &Section<'g>,
        base: &Erased<'g>,
        start: &Held<'g>,
        meter: &Meter,
    ) -> Result<(), CheckpointError> {
        self.begin(section.part.number, &self.terms(base, start, meter)?);
        let part_at =
            |ledger: &Ledger, place: u64| Some(ledger.parts.get(usize::try_from(place).ok()?)?.0);
        section.part.steps(&mut |mut steps| {
            let digest = steps.number();
            while let Some(place) = steps.number() {
                let part = part_at(self.ledger(), place).ok_or(CheckpointError::Changed)?;
                (self.game).options(part, movers(base.is_impartial()), &mut Vec::new(), meter)?;
            }
            self.ledger().steps.clear();
            let is_same = digest == Some(self.ledger().digest.number());
            is_same.then_some(()).ok_or(CheckpointError::Changed)
        })?;
        Ok(section.part.each_fact(meter, &mut |fact| {
            let part = fact
                .realizations
                .first()
                .and_then(|&it| part_at(self.ledger(), it));
            if let Some((part, form)) = part.zip(section.form(fact.values)) {
                self.fold.restore(part, form);
            }
            Ok(())
        })?)
    }
}
