"""The site under load, beside its references: `scripts/bench`. See docs/performance.md."""
