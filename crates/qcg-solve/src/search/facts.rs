//! Moves facts between a table and a checkpoint.
//!
//! A table's keys mean nothing outside it. So its space turns each key back into words, and its plan
//! turns each word into the game's own terms.

use qcg_core::Meter;

use super::{
    candidates::Candidates,
    permits::Permits,
    searcher::Searcher,
    space::{Space, State},
    table::{Entry, Visit},
};
use crate::{
    log::{Fact, Part, Reader, Writer},
    question::{Halt, Question, tuning::Tuning},
};

/// So many places in the table are loaded side by side.
const BATCH: usize = 64;

/// Puts facts that were found elsewhere into a table, a few dozen at a time.
pub(crate) struct Intake<'a> {
    searcher: &'a mut Searcher,
    space: &'a mut dyn Space,
    tuning: &'a Tuning,
    meter: &'a Meter,
    keys: Vec<u64>,
    entries: Vec<Entry>,
}

impl<'a> Intake<'a> {
    pub(crate) fn new(
        (searcher, space): (&'a mut Searcher, &'a mut dyn Space),
        &Question { tuning, meter, .. }: &Question<'a, '_>,
    ) -> Self {
        Intake {
            searcher,
            space,
            tuning,
            meter,
            keys: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// A lazy search looks for a state's image near the start, and deeper for the state itself. So
    /// a state that `is_near` the start gets both keys.
    pub(crate) fn add(
        &mut self,
        state: State<'_>,
        entry: Entry,
        is_near: bool,
    ) -> Result<(), Halt> {
        self.meter.tick(1)?;
        let deep = self.space.deep_key(state, self.meter)?;
        if is_near || deep.is_none() {
            self.keys.extend(self.space.encode(state, self.meter)?);
            self.entries.push(entry);
        }
        if let Some(key) = deep {
            self.keys.extend(key);
            self.entries.push(entry);
        }
        match self.entries.len() {
            BATCH.. => self.flush(),
            _ => Ok(()),
        }
    }

    /// It must be called after the last [`add`](Self::add).
    pub(crate) fn flush(&mut self) -> Result<(), Halt> {
        (self.searcher).restore(&self.keys, &self.entries, self.tuning, self.meter)?;
        self.keys.clear();
        self.entries.clear();
        Ok(())
    }
}

/// Writes to `part` each unsaved state for all of whose words there is a `code`.
pub(crate) fn write_facts(
    (searcher, space): (&mut Searcher, &mut dyn Space),
    part: usize,
    writer: &mut Writer<'_>,
    code: &dyn Fn(u64) -> Option<u64>,
) {
    let visit = match writer.wants_all {
        true => Visit::All,
        false => Visit::Unsaved,
    };
    let mut codes = Vec::new();
    searcher.entries(space, visit, &mut |State { words, context }, entry| {
        codes.clear();
        codes.extend(words.iter().map_while(|&word| code(word)));
        let is_named = codes.len() == words.len();
        if let Some(candidates) = entry.candidates().filter(|_| is_named && !words.is_empty()) {
            let fact = Fact {
                realizations: &codes,
                mover: context.player(),
                cost: entry.cost() as u64,
                budgets: context.budgets(),
                values: (candidates.exact())
                    .map_or(candidates.bits() << 1, |value| u64::from(value) << 1 | 1),
            };
            writer.fact(part, &fact);
        }
        is_named
    });
}

type Translate<'a> = &'a dyn Fn(&[u64], &mut Vec<u64>) -> Option<()>;

/// For realizations of one number, each of which may have a `word`.
pub(crate) fn one_by_one(
    word: impl Fn(u64) -> Option<u64>,
) -> impl Fn(&[u64], &mut Vec<u64>) -> Option<()> {
    move |code, words| word(code[0]).map(|it| words.push(it))
}

/// Gives `intake` each fact of `part`, from `record` on, for each of whose realizations `word` can add
/// one to a list. A realization is `len` numbers.
pub(crate) fn read_facts(
    part: &Part,
    record: &mut usize,
    mut intake: Intake<'_>,
    rules: Permits,
    (len, word): (usize, Translate<'_>),
    is_near_start: &dyn Fn(u64) -> bool,
) -> Result<(), Halt> {
    let (mut codes, mut words) = (Vec::new(), Vec::new());
    while let Some(bytes) = part.facts(*record) {
        let mut reader = Reader(&bytes);
        while let Some(fact) = reader.fact(&mut codes) {
            words.clear();
            let is_whole = fact
                .realizations
                .chunks(len)
                .all(|code| word(code, &mut words).is_some());
            let candidates = match (fact.values >> 1, fact.values & 1, part.heading.has_nimbers) {
                (value @ ..2, 1, _) | (value @ ..0x8000_0000, 1, true) => {
                    Some(Candidates::exactly(value as u32))
                }
                (bits, 0, true) => Candidates::from_word(bits & Candidates::ANY_NIMBER.word()),
                _ => None,
            };
            if let Some(candidates) = candidates.filter(|_| is_whole && !words.is_empty()) {
                let (words, context) = (&words, rules.context_with(fact.budgets, fact.mover));
                let is_near = fact.realizations.iter().any(|&code| is_near_start(code));
                let entry = Entry::saved(candidates, fact.cost);
                intake.add(State { words, context }, entry, is_near)?;
            }
        }
        intake.flush()?;
        *record += 1;
    }
    Ok(())
}
