"""Fields in Rust and Go: one file each, from the programs that C is printed from."""
