#define CTC_A (-3)
#define WEIGHT 24
#include "weierstrass_x8.h"
