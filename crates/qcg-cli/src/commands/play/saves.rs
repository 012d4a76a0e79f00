//! `save FILE`, in `qcg play` and `qcg tangled play`.

use std::{fmt::Display, path::PathBuf};

use crate::{
    error::{Error, Result},
    output::{self, Destination},
};

/// The files that one game has written, and so may write again.
#[derive(Default)]
pub(crate) struct Saves(Vec<PathBuf>);

impl Saves {
    /// Writes `instance` to the file that a person named, and returns what to tell them.
    pub(crate) fn save(&mut self, name: &str, instance: impl Display) -> Result<String> {
        let path = PathBuf::from(name.trim().trim_matches(['"', '\'']));
        if path.as_os_str().is_empty() {
            return Err(Error::input("say where, as in `save game.json`."));
        } else if path.symlink_metadata().is_ok() && !self.0.contains(&path) {
            let cause = "the file exists already; choose another name.";
            return Err(Error::input(cause).at(path.display()));
        }
        output::format_named_by(Some(&path), &[("json", ()), ("jsonl", ())])?;
        Destination::new(&path)?.write_text(instance)?;
        let reply = format!("Saved to {}.", path.display());
        self.0.push(path);
        Ok(reply)
    }
}
