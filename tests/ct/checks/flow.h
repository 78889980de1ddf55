#ifndef TESTS_CT_CHECKS_FLOW_H
#define TESTS_CT_CHECKS_FLOW_H

#include "check.h"

/* ct_flow, which also calls watch after each block of instructions that it has followed. */
int ct_flow_watching(const ct_operation *operation, void (*watch)(void));

#endif
