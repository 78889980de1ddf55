"""The generator of constant-time prime fields. docs/generator.md describes it."""
