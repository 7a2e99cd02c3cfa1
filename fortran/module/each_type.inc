! Includes each_rank.inc for each type. shim/memory.c has the same suffixes.

#define ELEMENT integer(c_int8_t)
#define SUFFIX i8
#include "each_rank.inc"
#define ELEMENT integer(c_int16_t)
#define SUFFIX i16
#include "each_rank.inc"
#define ELEMENT integer(c_int32_t)
#define SUFFIX i32
#include "each_rank.inc"
#define ELEMENT integer(c_int64_t)
#define SUFFIX i64
#include "each_rank.inc"
#define ELEMENT real(c_float)
#define SUFFIX f32
#include "each_rank.inc"
#define ELEMENT real(c_double)
#define SUFFIX f64
#include "each_rank.inc"
#define ELEMENT complex(c_float)
#define SUFFIX c32
#include "each_rank.inc"
#define ELEMENT complex(c_double)
#define SUFFIX c64
#include "each_rank.inc"
#define ELEMENT logical(c_bool)
#define SUFFIX bool
#include "each_rank.inc"
