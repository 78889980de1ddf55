gls254_provider_module(ctcurves
  SOURCES
    module.c fallback.c hash.c writers.c
    keymgmt.c dhkem.c eddsa.c eddsa_calls.c
    ec_key.c ec_keymgmt.c ec_generate.c ec_params.c ecdh.c ecdsa.c ecdsa_der.c ecdsa_digest.c nonce.c
  LIBRARIES curves_static)
