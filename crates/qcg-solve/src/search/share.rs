//! Moves facts and tasks between the table of a plan and those of other machines.

use super::{
    facts::Intake,
    permits::Context,
    searcher::Searcher,
    space::{Space, State},
    table::Entry,
};
use crate::question::{
    Answer, Ask, Found, Halt, Question,
    errand::{Errand, Fork, Legend, News, OWN, Task, Teller},
    method::Namer,
};

/// The part of a [`Plan`](super::plan::Plan) that searches.
pub(crate) trait Searching<'g> {
    fn answer(&mut self, words: &[u64], question: &Question<'_, 'g>) -> Answer<'g>;

    /// Lends its table to `work`, unless it has given that up.
    fn lend(
        &mut self,
        question: &Question<'_, 'g>,
        work: &mut dyn FnMut(&mut Searcher, &mut dyn Space),
    );

    /// How its words are put to other machines, if they depend on more than the game and its start.
    fn dialect(&mut self) -> Option<&mut dyn Dialect<'g>> {
        None
    }
}

/// The words of a plan that numbers positions as it meets them.
pub(crate) trait Dialect<'g> {
    /// Rewrites `words` from a space for the others, and adds to `legend` what they must know to read
    /// them. It is false if that cannot be done.
    fn publish(
        &mut self,
        words: &mut [u64],
        legend: &mut Legend,
        question: &Question<'_, 'g>,
        name: &Namer<'g>,
    ) -> bool;

    fn learn(
        &mut self,
        teller: Teller,
        legend: &Legend,
        question: &Question<'_, 'g>,
        name: &Namer<'g>,
    ) -> Result<(), Halt>;

    /// Rewrites a teller's `words` for the space, if it can, and says whether they are near the start.
    fn translate(&self, teller: Teller, words: &mut [u64]) -> Option<bool>;
}

pub(super) fn run<'g>(
    plan: &mut dyn Searching<'g>,
    errand: Errand<'_, 'g>,
    question: &Question<'_, 'g>,
) -> Result<(), Halt> {
    match errand {
        Errand::Hear(teller, news, name) => hear(plan, (teller, news), question, name),
        Errand::Search(task, is_yes) => search(plan, task, question).map(|it| *is_yes = it),
        Errand::Tell(teller, news, line, name) => tell(plan, (teller, news), line, question, name),
    }
}

fn hear<'g>(
    plan: &mut dyn Searching<'g>,
    (teller, mut news): (Teller, News),
    question: &Question<'_, 'g>,
    name: &Namer<'g>,
) -> Result<(), Halt> {
    let mut dialect = plan.dialect();
    if let Some(dialect) = &mut dialect {
        dialect.learn(teller, &news.legend, question, name)?;
    }
    let (mut words, mut facts) = (&mut news.words[..], Vec::new());
    for (context, entry, len) in news.facts {
        let (words, context) = (
            words.split_off_mut(..len).unwrap_or_default(),
            Context(context),
        );
        let is_near = (dialect.as_ref()).map_or(Some(false), |it| it.translate(teller, words));
        facts.extend(is_near.map(|it| (State { words, context }, Entry::from_word(entry), it)));
    }
    let mut result = Ok(());
    plan.lend(question, &mut |searcher, space| {
        let mut intake = Intake::new((searcher, space), question);
        result = (facts.iter())
            .try_for_each(|&(state, entry, is_near)| intake.add(state, entry, is_near))
            .and_then(|()| intake.flush());
    });
    result
}

fn search<'g>(
    plan: &mut dyn Searching<'g>,
    task: &Task,
    question: &Question<'_, 'g>,
) -> Result<bool, Halt> {
    let words = &mut task.words.clone();
    if (plan.dialect()).is_some_and(|it| it.translate(task.teller, words).is_none()) {
        return Ok(false);
    }
    let question = &Question {
        ask: task.goal.map_or(Ask::Value, |it| Ask::Is(it.into())),
        task: Some(task),
        ..*question
    };
    let found = plan.answer(words, question)?.zip(task.goal);
    Ok(found.is_some_and(|((found, _), goal)| found == Found::Number(goal.into())))
}

fn tell<'g>(
    plan: &mut dyn Searching<'g>,
    (teller, news): (Teller, &mut News),
    line: &mut Vec<Fork>,
    question: &Question<'_, 'g>,
    name: &Namer<'g>,
) -> Result<(), Halt> {
    let (mut facts, mut words, mut forks) = (Vec::new(), Vec::new(), Ok(Vec::new()));
    plan.lend(question, &mut |searcher, space| {
        forks = searcher.paused_line(space, question);
        searcher.take_news(&mut |key, entry| {
            let start = words.len();
            let context = space.decode(key, &mut words);
            facts.push((context.0, entry.word(), start..words.len()));
        });
    });
    let mut dialect = plan.dialect();
    let teller = dialect.as_ref().map_or(OWN, |_| teller);
    let mut publish = |words: &mut [u64]| {
        !words.is_empty()
            && (dialect.as_mut())
                .is_none_or(|it| it.publish(words, &mut news.legend, question, name))
    };
    for (context, entry, range) in facts {
        if publish(&mut words[range.clone()]) {
            news.facts.push((context, entry, range.len()));
            news.words.extend_from_slice(&words[range]);
        }
    }
    for mut fork in forks? {
        let named = fork.tasks.iter_mut().map(|it| publish(&mut it.words));
        let count = named.take_while(|&it| it).count();
        if count == 0 {
            break;
        }
        fork.tasks.truncate(count);
        fork.tasks.iter_mut().for_each(|it| it.teller = teller);
        line.push(fork);
    }
    Ok(())
}
