/* A blocking region need not have ended when it returns, if the program cannot tell. That is so if
 * it is short, and uses only twins that are hidden. The next region then follows it on the stream,
 * and all else that could reach those twins waits for it. */
#ifndef FERRY_REGIONS_RUNNING_H
#define FERRY_REGIONS_RUNNING_H

#include "regions/channel.h"
#include "regions/grid.h"
#include "regions/mappings.h"

/* The caller holds the mappings. Returns false, having launched nothing, if it must be waited for.
 */
bool ferry_leave_running(ferry_channel *channel, ferry_region_launch *launch,
                         const ferry_program_region *region,
                         const ferry_kernel_arguments *arguments, const ferry_known_twins *known);

/* Waits for the regions that were left running. The second does so unless they are on `channel`,
 * whose holder calls the third when it has waited for its stream. */
void ferry_finish_regions(void);
void ferry_finish_regions_apart_from(const ferry_channel *channel);
void ferry_note_channel_finished(const ferry_channel *channel);

#endif
