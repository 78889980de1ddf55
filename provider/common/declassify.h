/* PROV_DECLASSIFY(p, len) marks the place where bytes computed from a secret become public. It changes no
 * data. Where valgrind's header is installed it is a client request, a few idle instructions, so that the
 * constant-time checks can run on the very module that ships. */
#ifndef PROVIDER_COMMON_DECLASSIFY_H
#define PROVIDER_COMMON_DECLASSIFY_H

#if defined(__has_feature)
#if __has_feature(memory_sanitizer)
#include <sanitizer/msan_interface.h>
#define PROV_DECLASSIFY(p, len) __msan_unpoison(p, len)
#endif
#endif

#if !defined(PROV_DECLASSIFY) && __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#define PROV_DECLASSIFY(p, len) ((void)VALGRIND_MAKE_MEM_DEFINED(p, len))
#endif

#ifndef PROV_DECLASSIFY
#define PROV_DECLASSIFY(p, len) ((void)(p), (void)(len))
#endif

#endif
