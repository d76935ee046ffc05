// A strip that has a `picture` sends no rows to a frame. Each band is finished in the draft, sky
// and all, and then written to the picture's arrays.
#pragma once

#include "render/kernel/kernel.h"

#define dio_write_block WIDE_NAME(dio_write_block)
#define dio_write_draft WIDE_NAME(dio_write_draft)

void dio_write_draft(const Strip *strip);

// The same for a block, not of a slope, that has all of the band. The attribute lets the compiler
// drop the code that reads the draft.
__attribute__((nonnull)) void dio_write_block(const Strip *strip, const Block *block);
