#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SEPARATOR[] = {'|', '|'};

uint8_t input_take_byte(Input *input)
{
    if (input->size == 0)
        return 0;
    input->size--;
    return *input->bytes++;
}

Input input_take_part(Input *input)
{
    const uint8_t *end = memmem(input->bytes, input->size, SEPARATOR, sizeof SEPARATOR);
    Input part = {input->bytes, end ? (size_t)(end - input->bytes) : input->size};
    size_t taken = part.size + (end ? sizeof SEPARATOR : 0);
    *input = (Input){input->bytes + taken, input->size - taken};
    return part;
}

char *input_copy_text(Input input)
{
    char *text = strndup((const char *)input.bytes, input.size);
    REQUIRE(text);
    return text;
}
