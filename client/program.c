#include "program.h"

#include "paths.h"

#include <libgen.h>
#include <stdlib.h>

bool program_neighbour(char path[static PATH_MAX], const char *relative)
{
    char program[PATH_MAX];
    return realpath("/proc/self/exe", program) && path_join(path, dirname(program), relative);
}
