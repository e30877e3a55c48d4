#include "text/permissions.h"

static unsigned permissions = ALLOW_ALL;

void permissions_restrict(unsigned allowed)
{
    permissions &= allowed;
}

bool permissions_allow(Permission permission)
{
    return permissions & permission;
}
