/* field BACKEND: runs field.c if the CPU has that back end's instructions. */
#include "backends.h"
#include "field.h"

int main(int argc, char **argv)
{
    return argc == 2 ? run_on_backends(argv[1], check_field) : 2;
}
