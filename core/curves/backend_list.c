/* The list of a back end that compiles the templates for every curve. The build names it as CTC_LIST_OF. */
#include "curves/dispatch.h"
#include "curves/names.h"

#define DECLARE(name, NAME) extern const ctc_operations CTC_OPERATIONS(name, CTC_LIST_OF);
#define ENTRY(name, NAME) [CTC_##NAME] = &CTC_OPERATIONS(name, CTC_LIST_OF),

CTC_CURVE_LIST(DECLARE)

const ctc_operations *const CTC_JOIN(ctc_operations_, CTC_LIST_OF)[CTC_CURVES] = {CTC_CURVE_LIST(ENTRY)};
