//! Permutes the bits of a word, a byte at a time.

/// The image of each value of each byte.
#[derive(Debug)]
pub(in crate::fast) struct Renaming(Vec<[u64; 256]>);

impl Renaming {
    /// Sends bit `i` to bit `images[i]`. Later bits are lost.
    pub(in crate::fast) fn new(images: &[usize]) -> Renaming {
        let byte = |images: &[usize]| {
            let mut table = [0; 256];
            for value in 1..1usize << images.len() {
                table[value] =
                    table[value & (value - 1)] | 1 << images[value.trailing_zeros() as usize];
            }
            table
        };
        Renaming(images.chunks(8).map(byte).collect())
    }

    #[inline]
    pub(in crate::fast) fn apply(&self, word: u64) -> u64 {
        self.0
            .iter()
            .zip(word.to_le_bytes())
            .fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }
}
