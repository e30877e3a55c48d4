// Turns the bytes that a terminal sends into keys, clicks and answers. Whatever else it sends is
// swallowed whole, however it is split over reads. No I/O and no clock: a Decoder is a plain
// value, zeroed at first.
//
// Not curses' getch, which hands over an unknown sequence as keys, blocks on a mouse button outside
// its mask, and reverses queued clicks.
#pragma once

#include "screen/geometry.h"

#include <stdint.h>

#define CONTROL(letter) ((letter) - '@')

// A key is a Unicode character, or one of these.
enum {
    BACKSPACE = 0x7f,
    ENTER = '\r',
    ESCAPE = 0x1b,
    ARROW_UP = 0x200000,
    ARROW_DOWN,
    ARROW_RIGHT,
    ARROW_LEFT,
    HOME,
    END,
    BACK_TAB,
    F1,
    PAGE_UP,
    PAGE_DOWN,
    WHEEL_UP,
    WHEEL_DOWN,
};

typedef enum {
    INPUT_NOTHING,
    INPUT_KEY,
    INPUT_CLICK,     // a press of the left button
    INPUT_OLD_CLICK, // the same in the X10 protocol
    INPUT_PASTE,     // its beginning
    INPUT_PASTED,    // a byte of its text, in `key`; a space for any that is not printable ASCII
    INPUT_POSITION,  // of the cursor
    INPUT_FOCUS_IN,
    INPUT_FOCUS_OUT,
} InputKind;

typedef struct {
    InputKind kind;
    int key;
    Point point;
} InputEvent;

typedef enum {
    DECODING_KEYS,
    DECODING_UTF8,
    DECODING_ESCAPE,
    DECODING_LATE_ESCAPE, // it passed for the Esc key, but a slow link may yet bring the rest
    DECODING_CSI,
    DECODING_SS3,
    DECODING_LATE_SS3, // its O is a key, unless the rest follows at once
    DECODING_OLD_MOUSE,
    DECODING_STRING,
    DECODING_PASTE,
} DecoderState;

typedef struct {
    DecoderState state;
    bool unwanted; // read to its end and dropped: it came with Alt, late, or too long
    int length;
    char bytes[24]; // since the state began
} Decoder;

// Takes one byte from *bytes, and returns what it completes. It may look ahead as far as `end`.
InputEvent decoder_feed(Decoder *decoder, const uint8_t **bytes, const uint8_t *end);

// After so long a silence, call decoder_give_up. 0 if nothing is unfinished.
int decoder_timeout_ms(const Decoder *decoder);
InputEvent decoder_give_up(Decoder *decoder);
