/* All that a test file needs. */
#ifndef TEST_SUPPORT_TEST_H
#define TEST_SUPPORT_TEST_H

#include "arrays.h"
#include "child.h"
#include "expect.h"
#include "gate.h"
#include "lengths.h"
#include "runner.h"
#include "step.h"

#include <ferry/ferry.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
