//! One open state of a duel, and the order of its moves.

use qcg_core::{Limit, Meter, Player};

use super::guide::{Classical, Guide};
use crate::search::{
    permits::{Context, Permits},
    sparse::{
        lists::Lists,
        order::{Judge, Places, places, ranked},
        results::{Live, Results},
        universe::{Universe, Word},
    },
    table::Reply,
};

pub(super) const NONE: u32 = u32::MAX;
/// About the most pairs that are ranked together.
const PAIRS: usize = 4096;
/// With fewer labels, a search for a lost reply costs more than the pairs that it could refute.
const MANY_LABELS: usize = 4;
/// What is added to the rank of a label that is not a likely reply. Only in a claiming game does it pay to
/// try those replies first whatever their ranks: Domineering then opens two thirds more states.
const UNLIKELY: u64 = 1;
const UNLIKELY_IF_SHARP: u64 = 64;

/// What is known of a state: its mover loses, or wins, perhaps by a move that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Lost,
    Won(Option<Reply>),
}

/// The labels that are likely to win a state, or [`NONE`].
pub(super) type Likely = [u32; 2];

/// How the opponent wins after a label alone, if a search has shown that he does.
type Refutation = Option<Option<Reply>>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    /// Classical moves after which the opponent loses every realization in classical play.
    #[default]
    Good,
    Others,
    /// Classical moves that are known to lose, searched again for the reply.
    Replies,
    /// The pairs whose later label comes before this place.
    Pairs(usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Level<W> {
    pub(super) key: Vec<u64>,
    /// Whether the key is that of an image, whose labels are not those of this state.
    pub(super) is_renamed: bool,
    pub(super) context: u64,
    pub(super) verdict: Option<Verdict>,
    pub(super) opened_before: u64,
    pub(super) announced: u64,
    pub(super) stage: Stage,
    pub(super) current: Places,
    /// How many children have been found won.
    pub(super) refuted: usize,
    results: Results<W, Refutation>,
    /// The moves of this stage, each a rank and two places. The next one is last.
    queue: Vec<u64>,
    /// The classical moves that wait for the next stage.
    others: Vec<u64>,
    /// The moves that were put off because another thread was inside them.
    pub(super) deferred: Vec<Places>,
}

/// What every level reads, and scratch memory that they share.
pub(super) struct Shared<'a, U: Universe> {
    pub(super) lists: &'a mut Lists<U, U::Word>,
    pub(super) guide: &'a mut Guide<U::Word>,
    pub(super) rules: Permits,
    pub(super) judge: Judge,
    pub(super) is_misere: bool,
    pub(super) meter: &'a Meter,
}

impl<W: Word> Level<W> {
    /// Lists the labels of the list that is being worked on, and ranks the classical moves.
    #[inline(always)]
    pub(super) fn open<U: Universe<Word = W>>(
        &mut self,
        likely: Likely,
        shared: &mut Shared<'_, U>,
    ) -> Result<(), Limit> {
        let opponent = self.after(shared).player();
        let Shared {
            lists,
            judge,
            meter,
            ..
        } = shared;
        (self.results).list(lists, Context(self.context).player(), meter)?;
        self.queue.clear();
        self.others.clear();
        self.deferred.clear();
        (self.stage, self.refuted) = (Stage::Good, 0);
        self.verdict =
            (self.results.live.is_empty() && shared.is_misere).then_some(Verdict::Won(None));
        let unlikely = if judge.by_prospect {
            UNLIKELY_IF_SHARP
        } else {
            UNLIKELY
        };
        for place in 0..self.results.live.len() {
            let own = (self.results).judge(place, (&mut lists.universe, opponent), meter)?;
            match judge.verdict(&own.outlook) {
                Some(true) => {}
                Some(false) => {
                    self.verdict = Some(Verdict::Won(Some([own.label; 2])));
                    return Ok(());
                }
                None => {
                    let is_likely = likely[0] == own.label || likely[1] == own.label;
                    let rank = judge.rank(&own.outlook, 0) + if is_likely { 0 } else { unlikely };
                    self.queue.push(ranked(rank, [place; 2]));
                }
            }
        }
        self.sort();
        Ok(())
    }

    /// The context of its children.
    #[inline(always)]
    pub(super) fn after<U: Universe>(&self, shared: &Shared<'_, U>) -> Context {
        shared.rules.after(Context(self.context), false)
    }

    #[inline(always)]
    fn sort(&mut self) {
        self.queue.sort_unstable();
        self.queue.reverse();
    }

    /// How many moves are waiting in this stage.
    #[inline(always)]
    pub(super) fn waiting(&self) -> usize {
        self.queue.len()
    }

    /// The move that will come after so many others in this stage.
    #[inline(always)]
    pub(super) fn peek(&self, others: usize) -> Places {
        places(self.queue[self.queue.len() - 1 - others])
    }

    /// The move that is being searched, and those that wait for no more than its verdict.
    pub(super) fn untried(&self) -> impl Iterator<Item = Places> {
        let waiting = self.queue.iter().rev().chain(&self.others);
        (std::iter::once(self.current).chain(self.deferred.iter().copied()))
            .chain(waiting.map(|&it| places(it)))
    }

    /// Takes that move out of the queue.
    #[inline(always)]
    pub(super) fn skip(&mut self, others: usize) {
        self.queue.remove(self.queue.len() - 1 - others);
    }

    /// Whether no result of a label is known to be won by the opponent in classical play.
    #[inline(always)]
    fn is_good<U: Universe<Word = W>>(
        &self,
        place: usize,
        shared: &mut Shared<'_, U>,
    ) -> Result<bool, Limit> {
        let mover = self.after(shared).player();
        let Shared {
            lists,
            guide,
            rules,
            is_misere,
            meter,
            ..
        } = shared;
        let has_turns = rules.after(Context(0), false).player() == Player::Right;
        let game = &mut Classical {
            universe: &mut lists.universe,
            has_turns,
            is_misere: *is_misere,
            meter,
        };
        for result in self.results.of(place) {
            if guide.wins(game, result, mover)? == Some(true) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The next move, and whether it may be put off. There is none once the level has its verdict, or
    /// every move has been refuted.
    #[inline(always)]
    pub(super) fn next<U: Universe<Word = W>>(
        &mut self,
        shared: &mut Shared<'_, U>,
    ) -> Result<Option<(Places, bool)>, Limit> {
        while self.verdict.is_none() {
            if let Some(next) = self.queue.pop() {
                let has_choice =
                    self.stage == Stage::Good && self.queue.len() + self.others.len() > 0;
                if !(has_choice && shared.lists.universe.wants_guide())
                    || self.is_good(places(next)[0], shared)?
                {
                    return Ok(Some((places(next), self.refuted > 0)));
                }
                self.others.push(next);
                continue;
            }
            if self.stage != Stage::Good && !self.deferred.is_empty() {
                return Ok(Some((self.deferred.remove(0), false)));
            }
            self.stage = match self.stage {
                Stage::Good => {
                    self.queue.extend(self.others.drain(..).rev());
                    Stage::Others
                }
                Stage::Others => {
                    for (place, own) in self.results.live.iter().enumerate() {
                        if own.note == Some(None) && self.results.live.len() >= MANY_LABELS {
                            self.queue.push(ranked(0, [place; 2]));
                        }
                    }
                    Stage::Replies
                }
                Stage::Replies => Stage::Pairs(0),
                Stage::Pairs(done) if done < self.results.live.len() => {
                    Stage::Pairs(self.rank_pairs(done, shared)?)
                }
                Stage::Pairs(_) => break,
            };
        }
        Ok(None)
    }

    /// Ranks some pairs whose later label is at the place `from` or after, and returns where it stopped.
    #[inline(always)]
    fn rank_pairs<U: Universe<Word = W>>(
        &mut self,
        from: usize,
        shared: &Shared<'_, U>,
    ) -> Result<usize, Limit> {
        // A checkpoint records the labels of `other` only if it has been searched.
        let collapses =
            |one: &Live<Refutation>, other: &Live<Refutation>| match (one.note, other.note) {
                (Some(Some([first, second])), Some(_)) => {
                    (U::bit(first) | U::bit(second)) & other.outlook.labels == 0
                }
                _ => false,
            };
        let mut second = from;
        while second < self.results.live.len() && self.queue.len() < PAIRS {
            shared.meter.tick(second / 4)?;
            for first in 0..second {
                let (a, b) = (&self.results.live[first], &self.results.live[second]);
                let outlook = a.outlook | b.outlook;
                match shared.judge.verdict(&outlook) {
                    Some(true) => {}
                    Some(false) => {
                        self.verdict = Some(Verdict::Won(Some([a.label, b.label])));
                        return Ok(second);
                    }
                    None if collapses(a, b) || collapses(b, a) => {}
                    None => self
                        .queue
                        .push(ranked(shared.judge.rank(&outlook, 0), [first, second])),
                }
            }
            second += 1;
        }
        self.sort();
        Ok(second)
    }

    /// Puts the realizations after a move in the list that is being worked on.
    #[inline(always)]
    pub(super) fn play<U: Universe<Word = W>>(
        &mut self,
        places: Places,
        shared: &mut Shared<'_, U>,
    ) {
        let opponent = self.after(shared).player();
        self.results.play(places, shared.lists, opponent);
    }

    /// A label of the reply that refuted each label of a move.
    #[inline(always)]
    pub(super) fn likely_replies(&self, [first, second]: Places) -> Likely {
        let reply = |place: usize| {
            self.results.live[place]
                .note
                .flatten()
                .map_or(NONE, |it| it[0])
        };
        [reply(first), reply(second)]
    }

    /// Takes in the verdict on the child after a move.
    #[inline(always)]
    pub(super) fn learn(&mut self, [first, second]: Places, child: Verdict) {
        match child {
            Verdict::Lost => {
                self.verdict = Some(Verdict::Won(Some([
                    self.results.live[first].label,
                    self.results.live[second].label,
                ])))
            }
            Verdict::Won(reply) => {
                self.refuted += 1;
                if first == second {
                    self.results.live[first].note = Some(reply);
                }
            }
        }
    }
}
