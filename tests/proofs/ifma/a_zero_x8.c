#define CTC_A 0
#define IFMA_B 7
#define WEIGHT 64
#include "weierstrass_x8.h"
