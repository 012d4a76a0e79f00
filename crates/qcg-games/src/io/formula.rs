//! DIMACS CNF and QDIMACS.

use qcg_core::Meter;

use super::{ReadError, Warning, text};
use crate::MAX_VARIABLES;

/// The most literals in a formula's file. The 0 that ends a clause counts as one.
const MAX_LITERALS: usize = 1 << 26;

const HEADER: &str = "`p cnf VARIABLES CLAUSES`";

/// Who chooses a variable's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    /// ∃: the player who wants the formula true.
    Exists,
    /// ∀: the player who wants it false.
    ForAll,
}

/// A formula in DIMACS CNF or QDIMACS, with the file's own variable numbers.
///
/// ```
/// use qcg_games::io::FormulaFile;
///
/// // ∀x2 ∃x1 (x1 ∨ x2)(¬x1 ∨ ¬x2)
/// let file = FormulaFile::parse("p cnf 2 2\na 2 0\ne 1 0\n1 2 0\n-1 -2 0\n")?;
/// assert_eq!(file.clauses(), [[1, 2], [-1, -2]]);
///
/// // A game starts with ∃, so a third variable, which no clause uses, goes first.
/// let game = file.alternating();
/// assert_eq!(game.numbers(), [3, 2, 1]);
/// assert_eq!(game.clauses(), [[3, 2], [-3, -2]]);
/// assert_eq!((game.original(-3), game.original(1)), (Some(-1), None));
/// # Ok::<(), qcg_games::io::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormulaFile {
    variables: usize,
    prefix: Vec<(Quantifier, Vec<u32>)>,
    quantified: bool,
    clauses: Vec<Vec<i32>>,
    warnings: Vec<Warning>,
}

impl FormulaFile {
    /// Reads either format. A header that counts too little gives a [warning](Self::warnings).
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Self::parse_within(bytes.as_ref(), &text::default_meter())
    }

    /// Like [`parse`](Self::parse), within the limits of `meter`.
    pub fn parse_within(bytes: &[u8], meter: &Meter) -> Result<Self, ReadError> {
        let mut parser = Parser::default();
        let text = text::of_file(bytes, meter)?;
        for (number, line) in text::lines(&text) {
            meter.tick(1)?;
            parser.line(number, line, meter)?;
        }
        parser.finish(meter)
    }

    /// The header's count of variables, or the largest variable if that is more.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// The blocks from the outermost in. None is empty, neighbours differ in their quantifier, and
    /// each variable is in just one. A variable that the file leaves free is outermost and
    /// existential, so a plain CNF has one block.
    pub fn prefix(&self) -> &[(Quantifier, Vec<u32>)] {
        &self.prefix
    }

    /// Whether the file gives any variable a quantifier.
    pub fn is_quantified(&self) -> bool {
        self.quantified
    }

    /// The clauses, as the file lists them. A literal is ±variable.
    pub fn clauses(&self) -> &[Vec<i32>] {
        &self.clauses
    }

    /// What was odd in the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The same formula as ∃x1 ∀x2 ∃x3 …, with as few unused variables put in as that needs.
    pub fn alternating(&self) -> Alternating {
        let mut numbers = Vec::with_capacity(self.variables);
        let mut places = vec![0; self.variables + 1];
        let mut padding = self.variables as u32;
        for (quantifier, block) in &self.prefix {
            for &variable in block {
                if (numbers.len() % 2 == 0) != (*quantifier == Quantifier::Exists) {
                    padding += 1;
                    numbers.push(padding);
                }
                numbers.push(variable);
                places[variable as usize] = numbers.len() as i32;
            }
        }
        let renumber = |&literal: &i32| literal.signum() * places[literal.unsigned_abs() as usize];
        let clauses = self.clauses.iter();
        Alternating {
            clauses: clauses.map(|c| c.iter().map(renumber).collect()).collect(),
            numbers,
            own: self.variables as u32,
        }
    }
}

/// A formula whose odd variables are existential and whose even ones are universal, in order.
/// [`FormulaFile::alternating`] makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternating {
    clauses: Vec<Vec<i32>>,
    numbers: Vec<u32>,
    own: u32,
}

impl Alternating {
    /// The number of variables, padding included. It may be odd or even.
    pub fn variables(&self) -> usize {
        self.numbers.len()
    }

    /// The clauses, renumbered and in the file's order.
    pub fn clauses(&self) -> &[Vec<i32>] {
        &self.clauses
    }

    /// The file's number for each variable, starting with variable 1. Padding takes the numbers
    /// after the file's last, so these are 1 to [`variables`](Self::variables) in some order.
    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    /// The file's literal for `literal`, or `None` if it is padding or out of range.
    pub fn original(&self, literal: i32) -> Option<i32> {
        let place = (literal.unsigned_abs() as usize).checked_sub(1)?;
        let number = *self.numbers.get(place)?;
        (number <= self.own).then(|| literal.signum() * number as i32)
    }
}

#[derive(Default)]
struct Header {
    line: usize,
    variables: usize,
    clauses: usize,
}

#[derive(Default)]
struct Parser {
    /// Its line is 0 until it has been read.
    header: Header,
    bound: Vec<(Quantifier, u32)>,
    is_bound: Vec<bool>,
    /// The quantifier whose list has not met its 0.
    open_block: Option<Quantifier>,
    clauses: Vec<Vec<i32>>,
    /// The clause that has not met its 0, and its first line.
    open_clause: Vec<i32>,
    opened_on: usize,
    last_line: usize,
    literals: usize,
    largest: usize,
    after_percent: bool,
}

impl Parser {
    fn line(&mut self, number: usize, line: &str, meter: &Meter) -> Result<(), ReadError> {
        // SATLIB ends its files with a line `%` and a line `0`.
        self.after_percent |= line == "%" && self.clauses.len() >= self.header.clauses;
        if line.starts_with(['c', 'C']) || text::is_comment(line) {
            return Ok(());
        }
        if std::mem::take(&mut self.after_percent) && line == "0" && self.open_clause.is_empty() {
            return Ok(());
        }
        let mut words = text::words(line).peekable();
        match words.next_if(|word| matches!(*word, "p" | "P" | "a" | "A" | "e" | "E")) {
            Some("p" | "P") => return self.header(number, line),
            _ if self.header.line == 0 && words.peek().is_some() => {
                return Err(ReadError::expected(number, HEADER, line));
            }
            Some(_) if self.literals > 0 => {
                return Err(ReadError::at(number, "a quantifier follows a clause"));
            }
            Some("a" | "A") => self.open_block = Some(Quantifier::ForAll),
            Some(_) => self.open_block = Some(Quantifier::Exists),
            None => {}
        }
        for word in words.take_while(|word| *word != "c" && !text::is_comment(word)) {
            let wrong = || ReadError::expected(number, "a literal such as 3 or -3", word);
            let literal = text::integer(word).ok_or_else(wrong)?;
            let variable = ReadError::bound(number, literal.abs(), "variables", MAX_VARIABLES)?;
            self.largest = self.largest.max(variable);
            self.last_line = number;
            match self.open_block {
                Some(_) if literal == 0 => self.open_block = None,
                Some(_) if literal < 0 => {
                    return Err(ReadError::expected(number, "a variable to quantify", word));
                }
                Some(quantifier) => self.bind(number, quantifier, variable, meter)?,
                None => self.literal(number, literal as i32, meter)?,
            }
        }
        Ok(())
    }

    fn header(&mut self, line: usize, whole: &str) -> Result<(), ReadError> {
        if self.header.line > 0 {
            let cause = "a file holds one formula, and this is a second `p` line";
            return Err(ReadError::at(line, cause));
        }
        let wrong = || ReadError::expected(line, HEADER, whole);
        let mut words = text::words(whole).skip(1);
        let format = words.next().filter(|word| word.eq_ignore_ascii_case("cnf"));
        let mut count = || words.next().and_then(text::count).ok_or_else(wrong);
        let (variables, clauses, _) = (count()?, count()?, format.ok_or_else(wrong)?);
        if (words.next()).is_some_and(|word| word != "c" && !text::is_comment(word)) {
            return Err(wrong());
        }
        self.header = Header {
            line,
            variables: ReadError::bound(line, variables, "variables", MAX_VARIABLES)?,
            clauses: ReadError::bound(line, clauses, "clauses", MAX_LITERALS)?,
        };
        Ok(())
    }

    fn bind(
        &mut self,
        line: usize,
        quantifier: Quantifier,
        variable: usize,
        meter: &Meter,
    ) -> Result<(), ReadError> {
        self.is_bound.resize(self.largest + 1, false);
        if std::mem::replace(&mut self.is_bound[variable], true) {
            let cause = format_args!("variable {variable} is quantified twice");
            return Err(ReadError::at(line, cause));
        }
        text::push(&mut self.bound, (quantifier, variable as u32), meter)
    }

    fn literal(&mut self, line: usize, literal: i32, meter: &Meter) -> Result<(), ReadError> {
        self.literals = ReadError::bound(line, self.literals + 1, "literals", MAX_LITERALS)?;
        if self.open_clause.is_empty() {
            self.opened_on = line;
        }
        if literal != 0 {
            return text::push(&mut self.open_clause, literal, meter);
        }
        text::push(&mut self.clauses, self.open_clause.clone(), meter)?;
        self.open_clause.clear();
        Ok(())
    }

    fn finish(mut self, meter: &Meter) -> Result<FormulaFile, ReadError> {
        let Header {
            line,
            variables: declared,
            clauses: said,
        } = self.header;
        if line == 0 {
            return Err(ReadError::at(1, "there is no formula in the file"));
        } else if !self.open_clause.is_empty() {
            // Only the header can tell one clause from several, or from a file that is cut short.
            let cause = "the last clause does not end with 0";
            if said != self.clauses.len() + 1 {
                return Err(ReadError::at(self.opened_on, cause));
            }
            self.clauses.push(self.open_clause);
        }
        let found = self.clauses.len();
        if found == said + 1 && self.clauses[said].is_empty() {
            let cause = "this 0 is an empty clause that the header does not count; \
                         delete it, or correct the header";
            return Err(ReadError::at(self.last_line, cause));
        }
        let variables = declared.max(self.largest);
        let warnings = [
            Warning::of_count(line, "clauses", said as i128, found as i128)?,
            Warning::of_count(line, "variables", declared as i128, variables as i128)?,
        ];

        meter.reserve(variables * size_of::<u32>())?;
        self.is_bound.resize(variables + 1, false);
        let free = (1..=variables).filter(|&variable| !self.is_bound[variable]);
        let free = free.map(|variable| (Quantifier::Exists, variable as u32));
        let mut prefix: Vec<(Quantifier, Vec<u32>)> = Vec::new();
        for (quantifier, variable) in free.chain(self.bound.iter().copied()) {
            match prefix.last_mut() {
                Some((last, block)) if *last == quantifier => text::push(block, variable, meter)?,
                _ => text::push(&mut prefix, (quantifier, vec![variable]), meter)?,
            }
        }
        Ok(FormulaFile {
            variables,
            prefix,
            quantified: !self.bound.is_empty(),
            clauses: self.clauses,
            warnings: warnings.into_iter().flatten().collect(),
        })
    }
}
