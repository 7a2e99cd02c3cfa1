/* Undoes as_c_begin.h. */
#ifdef __cplusplus
#pragma clang diagnostic pop
#endif
