//! Exact facts about a matrix. Each takes O(n²/64) steps and O(n) memory.

use super::SubtractionMatrix;

impl SubtractionMatrix {
    /// For each position from 0 to n, its number of winning moves, counted up to `cap`.
    fn winning_moves(&self, cap: u32) -> impl Iterator<Item = u32> {
        let mut losing = vec![0u64; self.stones / 64 + 1];
        (0..=self.stones).map(move |from| {
            let mut count = 0;
            for (word, losing) in self.words(from).zip(&losing) {
                count += (word & losing).count_ones();
                if count >= cap {
                    return cap;
                }
            }
            losing[from / 64] |= u64::from(count == 0) << (from % 64);
            count
        })
    }

    /// For each position from 0 to n, whether the player to move wins.
    pub fn winning_positions(&self) -> Vec<bool> {
        self.winning_moves(1).map(|count| count > 0).collect()
    }

    /// Whether the winning and the losing positions among 1 to n differ in number by at most `k`.
    pub fn is_balanced(&self, k: usize) -> bool {
        let winning = self.winning_moves(1).filter(|&count| count > 0).count();
        winning.abs_diff(self.stones - winning) <= k
    }

    /// Whether no position has two winning moves.
    pub fn is_sensitive(&self) -> bool {
        self.winning_moves(2).all(|count| count < 2)
    }
}
