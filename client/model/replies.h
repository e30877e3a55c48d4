// What the model does when the link connects, brings a response, or is lost.
#pragma once

#include "net/link.h"

// Their context is the Model.
extern const LinkHandlers REPLY_HANDLERS;
