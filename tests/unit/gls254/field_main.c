/* field BACKEND: runs field.c if the CPU has that back end's instructions. */
#include <gls254/group.h>
#include <string.h>

#include "each_backend.h"
#include "gls254/backend.h"
#include "field.h"

int main(int argc, char **argv)
{
    return argc == 2 ? test_each_backend(&gls254_chooser, argv[1], check_field) : 2;
}
