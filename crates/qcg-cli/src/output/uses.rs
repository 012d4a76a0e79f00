//! The files that this run reads and writes, so that it never writes over one of them.
//!
//! Files are compared by identity, so another spelling, a link or a redirection hides nothing.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use same_file::Handle;

use crate::error::{Error, Result};

/// The paths noted so far, each with whether it is written. No file is held open.
static USES: Mutex<Vec<(PathBuf, bool)>> = Mutex::new(Vec::new());

/// Notes that the run reads `path`, or standard input for `-`. Fails if it also writes there.
pub(crate) fn note_input(path: &Path) -> Result<()> {
    let file = identity(path);
    if is_standard_output(&file) {
        return Err(clash(path, "standard output goes to this input"));
    }
    let mut uses = USES.lock().unwrap_or_else(PoisonError::into_inner);
    let mut outputs = uses.iter().filter(|(_, written)| *written);
    if outputs.any(|(other, _)| file.is_some() && file == identity(other)) {
        return Err(clash(path, "this input is also an output"));
    }
    uses.push((path.to_owned(), false));
    Ok(())
}

/// Notes that the run writes `path`. Fails if it also reads it, or writes something else there.
pub(crate) fn note_output(path: &Path) -> Result<()> {
    let place = resolved(path);
    let file = identity(&place);
    if file.is_none() && path.exists() {
        return Ok(());
    }
    let mut uses = USES.lock().unwrap_or_else(PoisonError::into_inner);
    let is_same = |other: &Path| other == place || file.is_some() && file == identity(other);
    match uses.iter().find(|(other, _)| is_same(other)) {
        Some((_, true)) => Err(clash(path, "two outputs name the same file")),
        Some((_, false)) => Err(clash(path, "this output is also an input")),
        None => {
            uses.push((place, true));
            Ok(())
        }
    }
}

/// Frees `path` for another output.
pub(super) fn forget_output(path: &Path) {
    let mut uses = USES.lock().unwrap_or_else(PoisonError::into_inner);
    uses.retain(|(other, written)| !written || other != path);
}

fn clash(path: &Path, cause: &str) -> Error {
    let name = if path == Path::new("-") {
        Path::new("<stdin>")
    } else {
        path
    };
    Error::Input(format!("{cause}; choose another file")).at(name.display())
}

/// The regular file at `path`. Anything else, such as a pipe or a terminal, has no contents to
/// lose, and opening it could block.
fn identity(path: &Path) -> Option<Handle> {
    match path == Path::new("-") {
        true => regular(Handle::stdin()),
        false => path.is_file().then(|| Handle::from_path(path).ok())?,
    }
}

fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    let is_regular = |it: &Handle| it.as_file().metadata().is_ok_and(|it| it.is_file());
    handle.ok().filter(is_regular)
}

/// Whether `file`, which was opened by the name `path`, is a regular file that no longer has it.
pub(super) fn was_replaced(file: &fs::File, path: &Path) -> bool {
    let own = regular(file.try_clone().and_then(Handle::from_file));
    own.is_some() && own != identity(&resolved(path))
}

fn is_standard_output(file: &Option<Handle>) -> bool {
    file.is_some() && *file == regular(Handle::stdout())
}

/// Whether `path` is the regular file to which standard output has been redirected.
pub(super) fn holds_standard_output(path: &Path) -> bool {
    is_standard_output(&identity(path))
}

/// The same for standard error.
pub(super) fn holds_standard_error(path: &Path) -> bool {
    identity(path).is_some_and(|file| Some(file) == regular(Handle::stderr()))
}

/// Where `path` leads through any links, even if no file is there yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = Path::new(".").join(path);
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.with_file_name("").join(target),
            Err(_) => break,
        }
    }
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    match (folder, path.file_name()) {
        (Some(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}
