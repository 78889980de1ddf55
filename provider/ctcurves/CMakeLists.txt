gls254_provider_module(ctcurves SOURCES dhkem.c eddsa.c keymgmt.c module.c signature.c LIBRARIES curves_static)
