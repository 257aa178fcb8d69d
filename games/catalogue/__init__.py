"""The catalogue of rulesets, and the designer."""
