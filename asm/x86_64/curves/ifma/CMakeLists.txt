target_sources(curves_static PRIVATE list.c)
