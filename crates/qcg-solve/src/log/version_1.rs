//! Reads a checkpoint of version 1, which holds no digests.
//!
//! After the magic and the version it has the rules as a string, an origin, sections, 0, and the
//! CRC-32 of all that. A section has its terms, 1 for nimbers or 0, an origin, a legend as a string,
//! facts, and 0.

use qcg_core::{Meter, value::Values};

use super::{CheckpointError, Heading, Log, MAGIC, Reader, Store, Terms, Writer, terms};

/// The same facts in today's format, in memory. `size` is the length of `store`.
pub(super) fn converted(
    store: &mut dyn Store,
    size: u64,
    meter: &Meter,
) -> Result<Log, CheckpointError> {
    meter.reserve(size.saturating_mul(2).try_into().unwrap_or(usize::MAX))?;
    let mut file = Vec::new();
    store.rewind()?;
    store.read_to_end(&mut file)?;
    let (body, checksum) = file.split_last_chunk().ok_or(CheckpointError::Damaged)?;
    let is_whole = crc32fast::hash(body) == u32::from_le_bytes(*checksum);
    let rest = body.get(MAGIC.len() + 1..).filter(|_| is_whole);
    let reader = &mut Reader(rest.ok_or(CheckpointError::Damaged)?);
    let rules = reader.text().ok_or(CheckpointError::Damaged)?;
    let (mut log, mut copied) = (Log::in_memory(), None);
    log.append(rules, &Values::new(), &mut |it| {
        copied = copy(reader, it, meter)
    })?;
    meter.status()?;
    copied.map(|()| log).ok_or(CheckpointError::Damaged)
}

fn copy(reader: &mut Reader<'_>, writer: &mut Writer<'_>, meter: &Meter) -> Option<()> {
    let (origin, mut realizations) = (reader.origin()?, Vec::new());
    while let number @ 1.. = reader.number()? {
        let terms = terms(number).filter(|_| number <= Terms::Lines as u64)?;
        let has_nimbers = reader.number()? == 1;
        writer.origin(&reader.origin()?);
        let part = writer.new_part(Heading {
            terms,
            has_nimbers,
            legend: reader.bytes()?.to_vec(),
            digest: 0,
        });
        while *reader.0.first()? != 0 {
            meter.tick(1).ok()?;
            writer.fact(part, &reader.fact(&mut realizations)?);
        }
        reader.number()?;
    }
    writer.origin(&origin);
    Some(())
}
