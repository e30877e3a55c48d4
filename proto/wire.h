// Short names for what protobuf-c generates from tictactoe.proto.
#pragma once

#include "tictactoe.pb-c.h"

#include "bounds.h"

typedef Ttt__V1__Request WireRequest;
typedef Ttt__V1__Response WireResponse;
typedef Ttt__V1__Rules WireRules;
typedef Ttt__V1__NewGame WireNewGame;
typedef Ttt__V1__Clock WireClock;
typedef Ttt__V1__Replay WireReplay;
typedef Ttt__V1__Game WireGame;
typedef Ttt__V1__Player WirePlayer;
typedef Ttt__V1__Analysis WireAnalysis;
typedef Ttt__V1__Analysis__Choice WireChoice;
typedef Ttt__V1__GameList WireGameList;
typedef Ttt__V1__Status WireStatus;
typedef Ttt__V1__Error WireError;
typedef Ttt__V1__Error__Code WireErrorCode;

#define WIRE_KIND(name) TTT__V1__REQUEST__KIND_##name
#define WIRE_ERROR(name) TTT__V1__ERROR__CODE__##name

// The message borrows `detail`; packing only reads it.
static inline WireError wire_error(WireErrorCode code, const char *detail)
{
    WireError error = TTT__V1__ERROR__INIT;
    error.code = code;
    error.detail = (char *)detail;
    return error;
}
