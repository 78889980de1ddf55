//! Naming the crates links their C code, which the benchmarks call directly.
extern crate aws_lc_sys;
extern crate secp256k1_sys;
