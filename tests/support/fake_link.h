// Stands in for the client's link.c, so that the model runs without a socket. A program that has
// this file does not get the library's. The first link is the model's, and
// another is its seat poll's.
#pragma once

#include "session/in_flight.h"

// The id of the latest request of the sort that the model keeps in `slot`, or 0.
uint32_t fake_link_latest_id(Slot slot);

// The oldest request on the model's link that has not been taken yet; its id is 0 if there is none.
Request fake_link_take_request(void);
const Route *fake_link_route(void);

// Each calls one of a link's handlers.
void fake_link_connect(void);
void fake_link_receive(const WireResponse *response);
void fake_link_receive_in_poll(const WireResponse *response);
void fake_link_lose(void);
void fake_link_give_up(void);
