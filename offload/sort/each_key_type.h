/* Applies DEFINE_SORT(suffix, type) to each built-in type that has KEY_BITS bits. */
#if KEY_BITS == 8
DEFINE_SORT(i8, int8_t)
DEFINE_SORT(u8, uint8_t)
#elif KEY_BITS == 16
DEFINE_SORT(i16, int16_t)
DEFINE_SORT(u16, uint16_t)
#elif KEY_BITS == 32
DEFINE_SORT(i32, int32_t)
DEFINE_SORT(u32, uint32_t)
DEFINE_SORT(f32, float)
#else
DEFINE_SORT(i64, int64_t)
DEFINE_SORT(u64, uint64_t)
DEFINE_SORT(f64, double)
#endif
