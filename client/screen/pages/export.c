#include "screen/pages/export.h"

#include "storage/sgf.h"
#include "text/invocation.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { MAX_NAMESAKES = 100 };

// Named after the round's end, and never in place of another file.
static FILE *create_file(const Round *round, Phrase *name)
{
    Phrase stamp = round_end_time(&round->facts, "-%Y%m%d-%H%M");
    *name = phrase("tictactoe%s.sgf", stamp.text);
    FILE *file = fopen(name->text, "wxe");
    for (int number = 2; !file && errno == EEXIST && number <= MAX_NAMESAKES; number++) {
        *name = phrase("tictactoe%s-%d.sgf", stamp.text, number);
        file = fopen(name->text, "wxe");
    }
    return file;
}

// False leaves the cause in errno, and no file.
static bool write_file(const Round *round, Phrase *name)
{
    FILE *file = create_file(round, name);
    if (!file)
        return false;
    sgf_write(file, round);
    bool written = !ferror(file);
    if (fclose(file) == 0 && written)
        return true;
    int cause = errno;
    unlink(name->text);
    errno = cause;
    return false;
}

bool export_round(const Round *round, size_t number, Phrase *outcome)
{
    if (!invocation_allows(ALLOW_FILES)) {
        *outcome =
            phrase(_("To take it home, run: %s export %zu > game.sgf"), invocation_piped(), number);
        return true;
    }
    Phrase name;
    bool written = write_file(round, &name);
    *outcome = written ? phrase(_("Saved in this directory as %s"), name.text)
                       : phrase(_("Cannot write %s: %s"), name.text, strerror(errno));
    return written;
}
