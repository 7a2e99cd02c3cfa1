/* Defines the sort of KEY, with VALUE if there is one, that SHAPE describes. */
#define FERRY_NAME PICK(NAME_OF, SHAPE)
#define FERRY_KEY_TYPE KEY
#ifdef VALUE
#define FERRY_VALUE_TYPE VALUE
#endif
#include <ferry/detail/algo/sort/instance.h>
#undef SHAPE
