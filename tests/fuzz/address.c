// An input is an address as a user types it. Only paths are resolved: a host would ask the DNS.
#include "fuzz.h"

#include "address.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/un.h>

static void require_same(const Address *one, const Address *other)
{
    REQUIRE(one->is_unix == other->is_unix && one->port == other->port);
    REQUIRE(strcmp(one->name, other->name) == 0);
}

static void check_written_form(const Address *address)
{
    char text[ADDRESS_TEXT_SIZE];
    Address again;
    REQUIRE(text_is_sanitized(address_format(address, text)));
    REQUIRE(address_parse(text, &again) == NULL);
    require_same(address, &again);
}

static void check_path(const Address *address)
{
    Endpoints endpoints;
    bool fits = strlen(address->name) < sizeof((struct sockaddr_un){0}.sun_path);
    const char *slash = strrchr(address->name, '/');
    bool is_reachable = fits || (slash && strlen(slash + 1) <= 80);
    REQUIRE(is_reachable == (address_resolve(address, &endpoints) == NULL));
    if (!fits)
        return;
    Address again;
    REQUIRE(endpoints.count == 1 && address_of_endpoint(&endpoints.items[0], &again) == NULL);
    require_same(address, &again);
}

// A refused address is quoted in an error.
static void check_quoting(char *text)
{
    size_t length = strlen(text);
    text_sanitize(text, false);
    REQUIRE(text_is_sanitized(text) && strlen(text) <= length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = input_copy_text((Input){data, size});
    Address address;
    if (address_parse(text, &address) == NULL) {
        REQUIRE(address.name[0] != '\0');
        check_written_form(&address);
        if (address.is_unix)
            check_path(&address);
    }
    check_quoting(text);
    free(text);
    return 0;
}
