/** @file
 * All of Ferry but the templates in ferry/algo/.
 *
 * Kernels need Clang with OpenMP. Any other compiler gets the rest.
 */
#ifndef FERRY_FERRY_H
#define FERRY_FERRY_H

#include <ferry/adjacent.h>
#include <ferry/bin.h>
#include <ferry/box.h>
#include <ferry/buffer.h>
#include <ferry/by_key.h>
#include <ferry/coefficient.h>
#include <ferry/columns.h>
#include <ferry/copy.h>
#include <ferry/debug.h>
#include <ferry/device.h>
#include <ferry/event.h>
#include <ferry/exact.h>
#include <ferry/find.h>
#include <ferry/gather.h>
#include <ferry/graph.h>
#include <ferry/histogram.h>
#include <ferry/iota.h>
#include <ferry/memory.h>
#include <ferry/merge.h>
#include <ferry/pool.h>
#include <ferry/queue.h>
#include <ferry/random.h>
#include <ferry/range.h>
#include <ferry/reduce.h>
#include <ferry/scalar.h>
#include <ferry/scan.h>
#include <ferry/search.h>
#include <ferry/segmented_sort.h>
#include <ferry/segments.h>
#include <ferry/select.h>
#include <ferry/soa.h>
#include <ferry/sort.h>
#include <ferry/sparse.h>
#include <ferry/status.h>
#include <ferry/top_k.h>
#include <ferry/vector.h>
#include <ferry/version.h>

#if defined(__clang__) && defined(_OPENMP)
#include <ferry/atomic.h>
#include <ferry/collectives.h>
#include <ferry/group.h>
#include <ferry/kernel.h>
#include <ferry/warp.h>
#endif

#endif
