//! crrl's GLS254 behind C functions, for the benchmark.
use crrl::gls254::{Point, PrivateKey, PublicKey};
use std::hint::black_box;

type Raw = fn(&[u8], &[u8]) -> Option<[u8; 64]>;

const LAYOUTS: [Raw; 5] = [
    Point::for_benchmarks_only_1dt_3,
    Point::for_benchmarks_only_1dt_4,
    Point::for_benchmarks_only_1dt_5,
    Point::for_benchmarks_only_2dt_2,
    Point::for_benchmarks_only_2dt_3,
];

#[no_mangle]
pub extern "C" fn crrl_new_key(secret: &[u8; 32]) -> Box<PrivateKey> {
    Box::new(PrivateKey::decode(secret).unwrap())
}

#[no_mangle]
pub extern "C" fn crrl_load(out: &mut [u8; 32], secret: &[u8; 32]) {
    *out = black_box(PrivateKey::decode(secret)).unwrap().public_key.encode();
}

#[no_mangle]
pub extern "C" fn crrl_sign(out: &mut [u8; 48], key: &PrivateKey, digest: &[u8; 32]) {
    *out = key.sign("blake2s", digest);
}

#[no_mangle]
pub extern "C" fn crrl_verify(sig: &[u8; 48], key: &PrivateKey, digest: &[u8; 32]) -> i32 {
    key.public_key.verify(sig, "blake2s", digest).into()
}

#[no_mangle]
pub extern "C" fn crrl_decode_verify(sig: &[u8; 48], public: &[u8; 32], digest: &[u8; 32]) -> i32 {
    PublicKey::decode(public).is_some_and(|key| key.verify(sig, "blake2s", digest)).into()
}

#[no_mangle]
pub extern "C" fn crrl_ecdh(out: &mut [u8; 32], key: &PrivateKey, peer: &[u8; 32]) {
    *out = key.ECDH(peer).0;
}

#[no_mangle]
pub extern "C" fn crrl_ecdh_raw(out: &mut [u8; 64], scalar: &[u8; 32], point: &[u8; 64], layout: usize) {
    *out = LAYOUTS[layout](point, scalar).unwrap();
}
