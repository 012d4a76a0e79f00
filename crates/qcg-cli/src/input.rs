//! Reading text files and standard input, however they were saved.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use qcg::{
    Meter,
    games::io::{decode, transcode},
};

use crate::error::{Error, Result};

/// A file, or standard input for `-`, read as lines of UTF-8.
pub(crate) struct Input {
    name: String,
    reader: Box<dyn BufRead>,
    size: Option<u64>,
    consumed: u64,
    /// The most bytes in one line.
    longest: usize,
    number: u64,
    after_carriage_return: bool,
    line: Vec<u8>,
}

impl Input {
    pub(crate) fn open(path: &Path, longest: usize) -> Result<Input> {
        let (name, opened) = if path == Path::new("-") {
            let stdin: Box<dyn BufRead> = Box::new(io::stdin().lock());
            ("<stdin>".to_owned(), Ok((stdin, None)))
        } else {
            (path.display().to_string(), open_file(path))
        };
        Input::new(name, opened, longest)
    }

    pub(crate) fn from_bytes(bytes: Vec<u8>, longest: usize) -> Result<Input> {
        let reader = Box::new(io::Cursor::new(bytes));
        Input::new("<text>".to_owned(), Ok((reader, None)), longest)
    }

    fn new(name: String, opened: io::Result<Source>, longest: usize) -> Result<Input> {
        let (reader, size) = opened
            .and_then(|(reader, size)| Ok((transcode(reader)?, size)))
            .map_err(|error| Error::input(error).at(&name))?;
        Ok(Input {
            name,
            reader,
            size,
            consumed: 0,
            longest,
            number: 0,
            after_carriage_return: false,
            line: Vec::new(),
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The file and the number of the current line, as `file:3`.
    pub(crate) fn place(&self) -> String {
        format!("{}:{}", self.name, self.number)
    }

    /// The part of the file that has been read, if its size is known.
    pub(crate) fn fraction(&self) -> Option<f64> {
        self.size
            .map(|size| (self.consumed as f64 / size as f64).min(1.0))
    }

    /// Moves to the next line that is neither blank nor a comment. False at the end.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        while self.read_line()? {
            if !self.is_filler() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The current line, without its line end.
    pub(crate) fn text(&self) -> Result<&str> {
        if self.line.len() > self.longest {
            return Err(self.too_long());
        }
        match decode(&self.line) {
            Ok(Cow::Borrowed(text)) => Ok(text),
            _ => Err(Error::input("the text is not valid UTF-8")),
        }
    }

    /// The same, for a parser that takes bytes.
    pub(crate) fn line(&self) -> Result<&[u8]> {
        self.text().map(str::as_bytes)
    }

    /// The current line whether or not it can be decoded. Nothing if it is too long.
    pub(crate) fn bytes(&self) -> &[u8] {
        // Joining files leaves a byte order mark at the start of any line.
        match self.line.split_at_checked(3) {
            _ if self.line.len() > self.longest => &[],
            Some((start, rest)) if decode(start).is_ok_and(|text| text.is_empty()) => rest,
            _ => &self.line,
        }
    }

    /// All that is left, with comment lines emptied so that line numbers still hold.
    pub(crate) fn rest(&mut self) -> Result<Vec<u8>> {
        let mut all = Vec::new();
        while self.read_line()? {
            if all.len() + self.line.len() > self.longest {
                return Err(self.too_long().at(&self.name));
            }
            if !self.is_filler() {
                all.extend_from_slice(self.line().map_err(|error| error.at(self.place()))?);
            }
            all.push(b'\n');
        }
        Ok(all)
    }

    /// Adds lines to `all` up to and including the first that is neither blank nor a comment, which
    /// becomes the current line. False if there is none.
    pub(crate) fn append_first_line(&mut self, all: &mut Vec<u8>, meter: &Meter) -> Result<bool> {
        while self.read_line_within(Some(meter))? {
            self.make_room(all, self.line.len() + 1, meter)?;
            all.extend_from_slice(&self.line);
            // The line's own end, so that the LF of a CRLF can still follow.
            all.push(if self.after_carriage_return {
                b'\r'
            } else {
                b'\n'
            });
            if !self.is_filler() && !self.bytes().starts_with(b"%") {
                return Ok(true);
            }
            if self.after_carriage_return {
                all.push(b'\n');
            }
        }
        Ok(false)
    }

    /// Adds all that is left to `all`, as it is.
    pub(crate) fn append_rest(mut self, all: &mut Vec<u8>, meter: &Meter) -> Result<()> {
        const CHUNK: usize = 1 << 16;
        self.line = Vec::new();
        if self.size.is_some_and(|size| size > self.longest as u64) {
            return Err(self.too_long().at(&self.name));
        }
        loop {
            let read = (&mut self.reader)
                .take(CHUNK as u64)
                .read_to_end(&mut self.line);
            self.make_room(all, self.line.len(), meter)?;
            all.append(&mut self.line);
            if read.map_err(|error| self.unreadable(error, last_line(all)))? == 0 {
                return Ok(());
            }
        }
    }

    fn make_room(&self, all: &[u8], more: usize, meter: &Meter) -> Result<()> {
        if all.len() + more > self.longest {
            return Err(self.too_long().at(&self.name));
        }
        meter.reserve(more)?;
        Ok(meter.tick(more)?)
    }

    fn too_long(&self) -> Error {
        let most = self.longest;
        Error::Input(format!(
            "the instance is longer than the limit of {most} bytes"
        ))
    }

    /// A fault in the encoding has a line, which any other fault in reading has not.
    fn unreadable(&self, error: io::Error, line: u64) -> Error {
        match error.kind() {
            io::ErrorKind::InvalidData => Error::input(error).at(format!("{}:{line}", self.name)),
            _ => Error::input(error).at(&self.name),
        }
    }

    fn is_filler(&self) -> bool {
        self.line.len() <= self.longest
            && matches!(
                self.bytes().trim_ascii(),
                [] | [b'#', ..] | [b'/', b'/', ..]
            )
    }

    fn read_line(&mut self) -> Result<bool> {
        self.read_line_within(None)
    }

    /// Reads up to LF, CRLF or CR. It stops one byte past the longest line, and the next call
    /// drops what is left of that line.
    fn read_line_within(&mut self, meter: Option<&Meter>) -> Result<bool> {
        let mut dropping = self.line.len() > self.longest;
        self.line.clear();
        self.line.shrink_to(1 << 16);
        self.number += 1;
        loop {
            let chunk = match self.reader.fill_buf() {
                Ok([]) => return Ok(!self.line.is_empty()),
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(self.unreadable(error, self.number)),
            };
            let end = memchr::memchr2(b'\n', b'\r', chunk);
            let ends_crlf = self.after_carriage_return && chunk[0] == b'\n';
            self.after_carriage_return = end.is_some_and(|end| chunk[end] == b'\r');
            let mut used = end.map_or(chunk.len(), |end| end + 1);
            if !dropping {
                let text = &chunk[..end.unwrap_or(chunk.len())];
                let room = self.longest + 1 - self.line.len();
                if text.len() >= room {
                    used = room;
                    self.after_carriage_return = false;
                }
                self.line.extend_from_slice(&text[..text.len().min(room)]);
            }
            self.reader.consume(used);
            self.consumed += used as u64;
            meter.map_or(Ok(()), |meter| meter.tick(used))?;
            if self.line.len() > self.longest || end.is_some() && !dropping && !ends_crlf {
                return Ok(true);
            }
            dropping &= end.is_none();
        }
    }
}

/// A reader, and how many bytes it will give if that is known.
type Source = (Box<dyn BufRead>, Option<u64>);

fn open_file(path: &Path) -> io::Result<Source> {
    let file = File::open(path)?;
    let size = Some(file.metadata()?.len()).filter(|&size| size > 0);
    Ok((Box::new(BufReader::new(file)), size))
}

/// The number of the line on which `text` ends.
fn last_line(text: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    let doubled = memchr::memmem::find_iter(text, b"\r\n");
    (1 + ends.count() - doubled.count()) as u64
}
