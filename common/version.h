// Which build this is. VERSION, such as "1.2.0", comes from the compiler's command line; the commit
// is in a generated file of its own, so that a new one recompiles nothing else.
#pragma once

// The short hash, then "-dirty" if tracked files were changed. Empty if built without git.
extern const char VERSION_COMMIT[];

// As --version prints it: "1.2.0 (5a655a8)", or "1.2.0" without a commit.
extern const char VERSION_TEXT[];
