"""Prints core/curves/generated: each curve's constants, and multiples of its base point."""
