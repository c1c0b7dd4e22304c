"""The site under load, beside its references: `scripts/bench`. See bench/README.md."""
