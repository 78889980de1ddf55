/* The operations that the back end `ifma` has of its own. It takes the rest from `adx`. */
#include "curves/dispatch.h"

const ctc_operations *const ctc_operations_ifma[CTC_CURVES] = {NULL};
