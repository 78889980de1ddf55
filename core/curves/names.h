/* Identifiers and paths, put together from the names of a curve and a back end. Arguments may be macros. */
#ifndef CTC_NAMES_H
#define CTC_NAMES_H

#define CTC_JOIN_(first, second) first##second
#define CTC_JOIN(first, second) CTC_JOIN_(first, second)
#define CTC_JOIN3(first, second, third) CTC_JOIN(CTC_JOIN(first, second), third)

#define CTC_PATH_(path) #path
#define CTC_PATH(path) CTC_PATH_(path)

/* The table of operations of a curve on a back end: ctc_p256_adx, say. */
#define CTC_OPERATIONS(curve, backend) CTC_JOIN3(ctc_, curve, CTC_JOIN(_, backend))

#endif
