// The network again, in AVX2. evaluation.c calls this only on a processor that has it.
#ifdef __x86_64__
#define USE_AVX2
#endif

#include "inference.h"

const Inference AVX2_INFERENCE = {infer_value, infer_policy};
