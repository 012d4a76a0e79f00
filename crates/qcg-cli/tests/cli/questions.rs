//! Values, realizability and quantumness.
