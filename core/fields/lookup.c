#include "ctfield/fields.h"
#include "fields/generated/field_list.h"

#define DECLARE(name, NAME) extern const ctf_field ctf_##name##_field;
#define ADDRESS(name, NAME) &ctf_##name##_field,

CTF_FIELDS(DECLARE)
static const ctf_field *const fields[] = {CTF_FIELDS(ADDRESS)};

const ctf_field *ctf_field_at(size_t index)
{
    return index < sizeof fields / sizeof fields[0] ? fields[index] : NULL;
}

/* The core is freestanding, so it has no strcmp. */
static int same_text(const char *a, const char *b)
{
    for (; *a == *b; a++, b++)
        if (*a == '\0')
            return 1;
    return 0;
}

const ctf_field *ctf_field_by_name(const char *name)
{
    for (size_t i = 0; name != NULL && ctf_field_at(i) != NULL; i++)
        if (same_text(fields[i]->name, name))
            return fields[i];
    return NULL;
}
