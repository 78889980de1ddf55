#include "vectors.h"

#include <stdio.h>
#include <string.h>

static void split(vector_field *fields, char *line)
{
    for (int i = 0; i < VECTOR_FIELDS; i++) {
        const char *text = strtok(i == 0 ? line : NULL, " \r\n");

        fields[i] = (vector_field){.text = text != NULL ? text : "-"};
        if (i > 2 || (i == 2 && strcmp(fields[0].text, "iterate") != 0))
            fields[i].len = test_hex(fields[i].bytes, sizeof fields[i].bytes, fields[i].text);
    }
}

void each_vector(const char *path, const char *kind, void (*check)(const vector_field *fields))
{
    FILE *file = fopen(path, "r");
    vector_field fields[VECTOR_FIELDS];
    char line[2048];
    int count = 0;

    if (file != NULL) {
        while (fgets(line, sizeof line, file) != NULL) {
            if (line[0] == '#')
                continue;
            split(fields, line);
            if (kind == NULL || strcmp(fields[0].text, kind) == 0) {
                check(fields);
                count++;
            }
        }
        fclose(file);
    }
    CHECK(count > 0);
}
