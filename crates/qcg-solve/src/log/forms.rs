//! Canonical forms in a checkpoint. Each is written once, after its options, and facts give its number.

use qcg_core::{
    Meter, Nimber, Player,
    value::{Number, Value, Values},
};

use super::{CheckpointError, Log, Reader, Writer, put, read};

impl Writer<'_> {
    /// The number of `form`, which is written if it has none.
    pub(crate) fn form(&mut self, form: Value) -> u64 {
        let mut pending = vec![form];
        while let Some(&next) = pending.last() {
            if self.forms.contains_key(&next) {
                pending.pop();
                continue;
            }
            let bytes = &mut self.new_forms;
            if let Some((number, nimber)) = next.as_plain() {
                let (top, bottom) = (number.numerator(), number.denominator());
                let (kind, size) = (u64::from(top < 0), top.unsigned_abs());
                let all = [kind, size as u64, (size >> 64) as u64, bottom, nimber.get()];
                all.into_iter().for_each(|it| put(bytes, it));
            } else {
                let sides = Player::BOTH.map(|it| Vec::from_iter(self.values.options(next, it)));
                let waiting = pending.len();
                pending.extend((sides.iter().flatten()).filter(|&it| !self.forms.contains_key(it)));
                if pending.len() > waiting {
                    continue;
                }
                put(bytes, 2);
                for options in sides {
                    put(bytes, options.len() as u64);
                    options.iter().for_each(|it| put(bytes, self.forms[it]));
                }
            }
            self.forms.insert(next, self.summary.forms);
            self.summary.forms += 1;
        }
        self.forms[&form]
    }
}

impl Log {
    /// Puts the forms of a file that has just been opened into `values`, and lists them.
    pub(crate) fn read_forms(
        &mut self,
        values: &mut Values,
        meter: &Meter,
    ) -> Result<Vec<Value>, CheckpointError> {
        let mut forms = Vec::new();
        for span in std::mem::take(&mut self.summary.form_records) {
            let bytes = read(&self.store, span)?;
            let reader = &mut Reader(&bytes);
            while let Some(kind) = reader.number() {
                meter.tick(1)?;
                let form = read_form(kind, reader, &forms, values, meter);
                meter.status()?;
                forms.push(form.ok_or(CheckpointError::Damaged)?);
            }
        }
        self.forms = forms.iter().copied().zip(0..).collect();
        self.summary.forms = forms.len() as u64;
        Ok(forms)
    }
}

fn read_form(
    kind: u64,
    reader: &mut Reader<'_>,
    earlier: &[Value],
    values: &mut Values,
    meter: &Meter,
) -> Option<Value> {
    if kind < 2 {
        let size =
            i128::try_from(u128::from(reader.number()?) | u128::from(reader.number()?) << 64)
                .ok()?;
        let number = Number::new(if kind == 1 { -size } else { size }, reader.number()?)?;
        let star = Value::from_nimber(Nimber::new(reader.number()?)).ok()?;
        return values.sum(number.into(), star, meter).ok();
    }
    let mut side = || {
        let count = reader.number()?;
        let option = |_| {
            earlier
                .get(usize::try_from(reader.number()?).ok()?)
                .copied()
        };
        (0..count).map(option).collect::<Option<Vec<_>>>()
    };
    let (left, right) = (side()?, side()?);
    values.form(&left, &right, meter).ok()
}
