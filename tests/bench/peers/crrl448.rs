//! crrl's field of 2^448 - 2^224 - 1, callable from C. An element is seven little-endian 64-bit words.
use crrl::field::GF448;

/// x = 1/x, not necessarily canonical.
#[no_mangle]
pub extern "C" fn crrl_p448_invert(x: &mut GF448) {
    *x = GF448::ONE / *x;
}

#[no_mangle]
pub extern "C" fn crrl_p448_encode(out: &mut [u8; 56], x: &GF448) {
    *out = x.encode();
}
