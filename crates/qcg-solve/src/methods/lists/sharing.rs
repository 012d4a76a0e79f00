//! This method's part in a search on many machines.

use super::{General, Stage};
use crate::{
    question::{
        Halt, Question,
        errand::{Legend, Teller},
        method::Namer,
    },
    search::share::Dialect,
};

impl<'g> Dialect<'g> for General<'g> {
    fn publish(
        &mut self,
        words: &mut [u64],
        legend: &mut Legend,
        question: &Question<'_, 'g>,
        name: &Namer<'g>,
    ) -> bool {
        words.iter_mut().all(|word| {
            if let Stage::Listed(listed) = &self.stage {
                *word = listed.examples[*word as usize].into();
            }
            let game = (&mut self.explored, question.start, name);
            (self.lineage).tell(*word as u32, legend, game, question.meter)
        })
    }

    fn learn(
        &mut self,
        teller: Teller,
        legend: &Legend,
        question: &Question<'_, 'g>,
        name: &Namer<'g>,
    ) -> Result<(), Halt> {
        self.explored.find_symmetries(question.meter)?;
        if let Stage::Lazy(rounds) = &mut self.stage {
            rounds.has_recalled = true;
        }
        let game = (&mut self.explored, question.start, name);
        Ok(self.lineage.learn((teller, legend), game, question.meter)?)
    }

    fn translate(&self, teller: Teller, words: &mut [u64]) -> Option<bool> {
        words.iter_mut().try_fold(false, |any, word| {
            let (number, is_near) = self.lineage.heard(teller, *word)?;
            *word = number.into();
            ((number as usize) < self.stage.positions()).then_some(any || is_near)
        })
    }
}
