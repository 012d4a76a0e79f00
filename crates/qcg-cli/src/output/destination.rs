//! The one way in which a command writes a file.

use std::{
    fmt,
    fs::{self, File, TryLockError},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::uses;
use crate::error::{Error, Result};

/// A place for a result, which has been found fit to write to.
///
/// Make every destination before the work starts, so that a bad path costs no time. Nothing is
/// created or changed until something is written.
#[derive(Debug)]
pub(crate) struct Destination {
    path: PathBuf,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    StandardOutput,
    /// A pipe, a device or the log of standard error, which can only be added to.
    Stream,
    /// A regular file at this path, which is no link.
    File(PathBuf),
}

impl Destination {
    /// Fails if `path` cannot be written, or is an input or another output of this run. An input
    /// that is opened later fails in its turn. `-` is standard output.
    pub(crate) fn new(path: &Path) -> Result<Destination> {
        let kind = if path == Path::new("-") || uses::holds_standard_output(path) {
            Kind::StandardOutput
        } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Error::input("this is a folder; name a file in it").at(path.display()));
        } else if path.exists() && !path.is_file() || uses::holds_standard_error(path) {
            Kind::Stream
        } else {
            uses::note_output(path)?;
            Kind::File(uses::resolved(path))
        };
        let path = path.to_owned();
        let destination = Destination { path, kind };
        if let Kind::File(place) = &destination.kind {
            draft(place).map_err(|error| destination.fault(error))?;
        }
        Ok(destination)
    }

    /// The same, with standard output where there is no path.
    pub(crate) fn or_standard_output(path: Option<&Path>) -> Result<Destination> {
        Destination::new(path.unwrap_or(Path::new("-")))
    }

    /// Like [`write_text`](Self::write_text), for the result of a search. If the file cannot be
    /// written, the text is printed before the error is given.
    pub(crate) fn write_or_print(&self, text: &str) -> Result<()> {
        self.write_text(text).inspect_err(|_| {
            if !self.is_standard_output() {
                drop(super::document(text));
            }
        })
    }

    /// Replaces the file with `text` and a line end.
    pub(crate) fn write_text(&self, text: impl fmt::Display) -> Result<()> {
        match self.kind {
            Kind::StandardOutput => super::document(text),
            _ => self.write(|out| writeln!(out, "{text}").map_err(Error::Output)),
        }
    }

    pub(crate) fn is_standard_output(&self) -> bool {
        matches!(self.kind, Kind::StandardOutput)
    }

    /// Whether it is a regular file, or will be one.
    pub(crate) fn is_file(&self) -> bool {
        matches!(self.kind, Kind::File(_))
    }

    /// Whether writing would replace something.
    pub(crate) fn holds_data(&self) -> bool {
        matches!(&self.kind, Kind::File(place) if place.metadata().is_ok_and(|it| it.len() > 0))
    }

    /// For a short table that grows by a row at a time: replaces a file with all `rows`, or adds the
    /// last one to a stream.
    pub(crate) fn write_growing(&self, rows: &[String]) -> Result<()> {
        match self.kind {
            Kind::File(_) => self.write_or_print(&rows.join("\n")),
            _ => rows.last().map_or(Ok(()), |row| self.write_text(row)),
        }
    }

    /// Replaces the file with whatever `fill` writes, which may be large or binary. A reader sees
    /// the old file or the whole new one, even if `fill` fails or the process is killed. It can be
    /// called again and again. An [`Error::Output`] from `fill` gets the file's name.
    pub(crate) fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let written = match &self.kind {
            Kind::StandardOutput => return buffered(&mut io::stdout().lock(), fill),
            Kind::Stream => (File::options().append(true).open(&self.path))
                .map_err(Error::Output)
                .and_then(|mut file| buffered(&mut file, fill)),
            Kind::File(place) => replace(place, fill).map(drop),
        };
        written.map_err(|error| match error {
            Error::Output(error) => self.fault(error),
            other => other,
        })
    }

    fn fault(&self, error: io::Error) -> Error {
        Error::input(error).at(self.path.display())
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        if let Kind::File(place) = &self.kind {
            uses::forget_output(place);
        }
    }
}

fn buffered(out: &mut dyn Write, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    fill(&mut out).and_then(|()| out.flush().map_err(Error::Output))
}

/// Opens or creates the file at `path` for reading and writing. While it stays open, any other run
/// that tries is refused.
pub(crate) fn open_locked(path: &Path) -> Result<File> {
    let fault = |error| Error::input(error).at(path.display());
    let mut options = File::options();
    let file = options.read(true).write(true).create(true).truncate(false);
    let file = file.open(path).map_err(fault)?;
    // Some cluster file systems have no locks, and that is no reason to stop.
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if is_taken || uses::was_replaced(&file, path) {
        return Err(Error::input("another run is writing to this file").at(path.display()));
    }
    Ok(file)
}

/// Replaces the regular file at `path` in one step with what `fill` writes. It gives the new file,
/// which is locked from the start.
pub(crate) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<File> {
    let place = &uses::resolved(path);
    let mut draft = draft(place).map_err(Error::Output)?;
    let _ = draft.as_file().try_lock();
    buffered(draft.as_file_mut(), fill)?;
    draft.as_file().sync_all().map_err(Error::Output)?;
    draft.persist(place).map_err(|it| Error::Output(it.error))
}

/// An empty file beside `place`, with the permissions that a file written in place would have.
fn draft(place: &Path) -> io::Result<NamedTempFile> {
    // Renaming would replace even a file that is protected against writing.
    let old = match File::options().write(true).open(place) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened?.metadata()?.permissions()),
    };
    let folder = place.parent().unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    let draft = (builder.prefix(".qcg-")).make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = old {
        // Some file systems have no permissions to set.
        let _ = fs::set_permissions(draft.path(), permissions);
    }
    Ok(draft)
}

/// Endings that promise a format. A file with any other ending gets the command's usual format.
const FORMATS: &str = "avif bmp csv docx dot emf eps gif gv gz heic htm html ico jpeg jpg json jsonl \
    odg ods parquet pdf pgf png pptx ps svg svgz tex tif tiff tikz tsv webp wmf xls xlsx xz zip zst";

/// The format that the ending of `path` names, among the `known` endings of a command. An ending
/// that names some other format is an error.
pub(crate) fn format_named_by<F: Copy>(
    path: Option<&Path>,
    known: &[(&str, F)],
) -> Result<Option<F>> {
    let Some((path, ending)) = path.and_then(|path| Some((path, path.extension()?))) else {
        return Ok(None);
    };
    let ending = ending.to_string_lossy().to_lowercase();
    let format = known.iter().find(|(name, _)| *name == ending);
    if format.is_none() && FORMATS.split(' ').any(|name| name == ending) {
        let endings = Vec::from_iter(known.iter().map(|(name, _)| format!(".{name}")));
        let endings = endings.join(", ");
        let cause = format!("this cannot be written as .{ending}; the formats are {endings}");
        return Err(Error::Input(cause).at(path.display()));
    }
    Ok(format.map(|&(_, format)| format))
}
