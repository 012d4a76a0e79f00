//! One save.

use std::{
    io::{self, SeekFrom},
    sync::Arc,
};

use hashbrown::HashMap;
use qcg_core::value::{Value, Values};

use super::{
    Digest, FACTS, FORMS, Fact, HEADER, Heading, Log, ORIGIN, Origin, PART, PATH, Path, RULES,
    STEPS, Store, Summary, Terms, bytes::put_fact, lock, put, put_bytes,
};

/// Adds records as it goes, so that saving takes next to no memory.
pub(crate) struct Writer<'a> {
    store: &'a mut dyn Store,
    pub(super) summary: Summary,
    /// The part of a sum that new parts are about.
    pub(crate) path: Path,
    pub(super) values: &'a Values,
    pub(super) forms: &'a mut HashMap<Value, u64>,
    /// The next record of canonical forms.
    pub(super) new_forms: Vec<u8>,
    /// The first error, after which nothing more is written.
    result: io::Result<()>,
    /// Whether to write even the facts that are marked as saved.
    pub(crate) wants_all: bool,
    /// The facts of the next record: their part, their number and their bytes.
    part: usize,
    count: u64,
    facts: Vec<u8>,
}

impl Log {
    /// Adds what `fill` writes about a game under `rules`, whose canonical forms are in `values`. After
    /// an error the file is as it was.
    pub(crate) fn append(
        &mut self,
        rules: &str,
        values: &Values,
        fill: &mut dyn FnMut(&mut Writer<'_>),
    ) -> io::Result<()> {
        let wants_all = std::mem::replace(&mut self.is_behind, true);
        if wants_all {
            self.forms.retain(|_, number| *number < self.summary.forms);
        }
        let store = &mut *lock(&self.store);
        if self.summary.length == 0 {
            store.rewind()?;
            store.write_all(&self.summary.header())?;
        }
        store.seek(SeekFrom::Start(HEADER as u64 + self.summary.length))?;
        let mut writer = Writer {
            store,
            summary: self.summary.clone(),
            path: Path::new(),
            values,
            forms: &mut self.forms,
            new_forms: Vec::new(),
            result: Ok(()),
            wants_all,
            part: 0,
            count: 0,
            facts: Vec::new(),
        };
        if writer.summary.rules.replace(rules.to_owned()).is_none() {
            writer.record(RULES, &[rules.len() as u64], rules.as_bytes());
        }
        fill(&mut writer);
        writer.send_facts();
        let Writer {
            summary, result, ..
        } = writer;
        result?;
        if summary.length > self.summary.length {
            store.flush()?;
            store.rewind()?;
            store.write_all(&summary.header())?;
            // From here on the records count, even if the header is not yet safe.
            self.summary = summary;
            store.flush()?;
        }
        self.is_behind = false;
        Ok(())
    }
}

impl Writer<'_> {
    /// A record ends once it has about this many bytes.
    pub(crate) const RECORD: usize = 1 << 17;

    /// Says from which position the new parts that follow begin.
    pub(crate) fn origin(&mut self, origin: &Origin) {
        if self.summary.origin.as_deref() != Some(origin) {
            let mut bytes = Vec::new();
            put_bytes(&mut bytes, origin.about.as_bytes());
            put(&mut bytes, origin.fingerprint);
            self.record(ORIGIN, &[], &bytes);
            self.summary.origin = Some(Arc::new(origin.clone()));
        }
    }

    /// The number of a part whose facts rest on a hint. It is begun if the file has none like it.
    pub(crate) fn part(
        &mut self,
        (terms, has_nimbers, legend): (Terms, bool, Vec<u8>),
        digest: impl FnOnce() -> u64,
    ) -> usize {
        let is_like = |(path, it): &(Arc<Path>, Arc<Heading>)| {
            (it.terms, it.has_nimbers, &it.legend) == (terms, has_nimbers, &legend)
                && it.digest != 0
                && **path == self.path
        };
        (self.summary.headings.iter().position(is_like)).unwrap_or_else(|| {
            self.new_part(Heading {
                terms,
                has_nimbers,
                legend,
                digest: digest(),
            })
        })
    }

    /// Begins a part, and returns its number.
    pub(crate) fn new_part(&mut self, heading: Heading) -> usize {
        if *self.summary.path != self.path {
            let mut bytes = Vec::new();
            for (number, rules) in &self.path {
                put(&mut bytes, *number);
                put_bytes(&mut bytes, rules.as_bytes());
            }
            self.record(PATH, &[], &bytes);
            self.summary.path = Arc::new(self.path.clone());
        }
        let numbers = [
            heading.terms as u64,
            heading.has_nimbers.into(),
            heading.digest,
        ];
        self.record(PART, &numbers, &heading.legend);
        let path = Arc::clone(&self.summary.path);
        self.summary.headings.push((path, Arc::new(heading)));
        self.summary.headings.len() - 1
    }

    /// Adds `steps` to the chart of `part`, whose digest is then `digest`.
    pub(crate) fn steps(&mut self, part: usize, digest: Digest, steps: &[u8]) {
        self.record(STEPS, &[part as u64, digest.number()], steps);
    }

    #[inline]
    pub(crate) fn fact(&mut self, part: usize, fact: &Fact<'_>) {
        if part != self.part || self.facts.len() >= Self::RECORD {
            self.send_facts();
            self.part = part;
        }
        put_fact(&mut self.facts, fact);
        self.count += 1;
    }

    fn send_facts(&mut self) {
        if !self.new_forms.is_empty() {
            let forms = std::mem::take(&mut self.new_forms);
            self.record(FORMS, &[], &forms);
        }
        let (mut facts, count) = (std::mem::take(&mut self.facts), self.count);
        if count > 0 {
            self.record(FACTS, &[self.part as u64, count], &facts);
            self.summary.facts = self.summary.facts.saturating_add(count);
        }
        facts.clear();
        (self.facts, self.count) = (facts, 0);
    }

    fn record(&mut self, kind: u8, numbers: &[u64], rest: &[u8]) {
        let mut head = vec![kind, 0, 0, 0, 0];
        numbers.iter().for_each(|&number| put(&mut head, number));
        match u32::try_from(head.len() - 5 + rest.len()) {
            Ok(length) => head[1..5].copy_from_slice(&length.to_le_bytes()),
            Err(_) => self.result = Err(io::ErrorKind::FileTooLarge.into()),
        }
        let mut checksum = crc32fast::Hasher::new_with_initial(self.summary.checksum);
        for bytes in [&head, rest] {
            if self.result.is_ok() {
                checksum.update(bytes);
                self.result = self.store.write_all(bytes);
                self.summary.length += bytes.len() as u64;
            }
        }
        self.summary.checksum = checksum.finalize();
    }
}
