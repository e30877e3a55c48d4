#include "storage/record.h"

#include <string.h>

Phrase record_file_name(const char *path)
{
    return phrase_sanitized(strcmp(path, "-") == 0 ? _("standard input") : path);
}

Phrase record_fault_at(Place place, const char *cause)
{
    return phrase(_("line %d, column %d: %s"), place.line, place.column, cause);
}
