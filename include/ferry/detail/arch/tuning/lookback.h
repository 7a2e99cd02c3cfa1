/* The pace of the look-back between tiles. */
#ifndef FERRY_DETAIL_ARCH_TUNING_LOOKBACK_H
#define FERRY_DETAIL_ARCH_TUNING_LOOKBACK_H

/* Many groups watch the same few words, and would delay the store that they wait for. */
#define FERRY_DETAIL_LOOKBACK_PAUSE_NS 100

#endif
