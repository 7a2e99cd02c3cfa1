/* How much shared memory an algorithm may ask for. */
#ifndef FERRY_DETAIL_ALGO_COMMON_SHARED_LIMIT_H
#define FERRY_DETAIL_ALGO_COMMON_SHARED_LIMIT_H

#include <ferry/detail/algo/common/builder.h>

/* What every GPU gives a group on either engine. */
enum { ferry_detail_portable_shared_bytes = 48 << 10 };

/* The dynamic shared memory that `kernel` can have beside its static, on the engine that will run
 * it, if both together may take `most` bytes. */
FERRY_DETAIL_API size_t ferry_detail_shared_limit(const ferry_detail_builder *builder,
                                                  ferry_detail_kernel *kernel, size_t most);

/* The same for a kernel from FERRY_DETAIL_GROUP_KERNEL. */
#define FERRY_DETAIL_SHARED_LIMIT(builder, name, most)                                             \
    ferry_detail_shared_limit(builder, FERRY_DETAIL_OF(name, kernel)(), most)

#endif
