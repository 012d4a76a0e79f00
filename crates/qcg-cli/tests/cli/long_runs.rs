//! Tables, resuming and shards.
