// The requests that only an operator or a gateway may make. Nothing here keeps state.
#pragma once

#include "call.h"

Refusal handle_remove(Call *call);
Refusal handle_speak_for(Call *call);
