/* Prints the table, or CSV: a row for each peer of each case. */
#include "harness.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum column {
    column_case,
    column_ferry_time,
    column_ferry_bandwidth,
    column_peer,
    column_peer_time,
    column_peer_bandwidth,
    column_measure,
    column_ratio,
    column_target,
    column_verdict,
    column_count
};

static const struct {
    const char *title, *csv_title;
    int width; /* negative to align left */
} columns[column_count] = {
    [column_case] = {"case", "case", -25},
    [column_ferry_time] = {"Ferry us", "ferry_us", 9},
    [column_ferry_bandwidth] = {"GB/s", "ferry_gb_per_s", 6},
    [column_peer] = {"peer", "peer", -17},
    [column_peer_time] = {"peer us", "peer_us", 9},
    [column_peer_bandwidth] = {"GB/s", "peer_gb_per_s", 6},
    [column_measure] = {"Ferry's", "ratio_of", -7},
    [column_ratio] = {"ratio", "ratio", 6},
    [column_target] = {"target", "target", -7},
    [column_verdict] = {"verdict", "verdict", 0},
};

enum { cell_bytes = 64 };
typedef struct row {
    char cells[column_count][cell_bytes];
} row;

#define SET_CELL(line, column, ...) snprintf((line)->cells[column], cell_bytes, __VA_ARGS__)

/* What is not a row stays out of CSV. */
static FILE *notes(const bench_session *session) {
    return session->options->csv ? stderr : stdout;
}

static void print_row(const bench_session *session, const row *line) {
    if (session->options->csv) {
        printf("%s,\"%s\"", session->properties.name, session->properties.model);
        for (size_t i = 0; i < column_count; i++) {
            printf(strchr(line->cells[i], ',') != NULL ? ",\"%s\"" : ",%s", line->cells[i]);
        }
    } else {
        size_t used = column_count;
        while (used > 1 && line->cells[used - 1][0] == '\0') {
            used--;
        }
        for (size_t i = 0; i < used; i++) {
            printf("%s%*s", i == 0 ? "" : "  ", columns[i].width, line->cells[i]);
        }
    }
    putchar('\n');
    fflush(stdout);
}

void bench_report_start(const bench_options *options) {
    if (options->csv && !options->list) {
        printf("device,model");
        for (size_t i = 0; i < column_count; i++) {
            printf(",%s", columns[i].csv_title);
        }
        putchar('\n');
    }
}

void bench_report_device(const bench_session *session) {
    const ferry_device_properties *device = &session->properties;
    FILE *out = notes(session);
    fprintf(out, "Device      %s: %s, %zu compute units\n", device->name, device->model,
            device->compute_units);
    fprintf(out, "Software    Ferry %s, Clang %d.%d.%d, %d OpenMP threads on the host\n",
            BENCH_FERRY_VERSION, __clang_major__, __clang_minor__, __clang_patchlevel__,
            omp_get_max_threads());
    fprintf(out, "Engine      %s, unless a case names one\n",
            ferry_queue_engine(session->queue) == FERRY_ENGINE_STREAM ? "stream" : "tasks");
    const char *regions = getenv("FERRY_REGIONS");
    if (regions != NULL) {
        fprintf(out, "Regions     FERRY_REGIONS=%s\n", regions);
    }
    if (device->kind == FERRY_DEVICE_GPU) {
        fprintf(out, "CUDA peers  %s\n", session->cuda_note);
    }
    fprintf(out, "Times       medians, from the call to the end of the wait; rounds: %u\n\n",
            session->options->rounds);
    if (!session->options->csv) {
        row titles;
        for (size_t i = 0; i < column_count; i++) {
            SET_CELL(&titles, i, "%s", columns[i].title);
        }
        print_row(session, &titles);
    }
}

static void set_time(row *line, enum column time, enum column bandwidth,
                     const bench_comparison *comparison, double seconds) {
    size_t operations = comparison->operations == 0 ? 1 : comparison->operations;
    double microseconds = 1e6 * seconds / (double)operations;
    SET_CELL(line, time, "%.*f", microseconds < 100 ? 2 : 1, microseconds);
    if (comparison->bytes > 0) {
        SET_CELL(line, bandwidth, "%.1f", 1e-9 * (double)comparison->bytes / seconds);
    }
}

static void set_ratio(bench_session *session, row *line, bench_target target, bool judged,
                      double speed_ratio) {
    bool of_time = target.kind == BENCH_TIME_AT_MOST;
    double ratio = of_time ? 1 / speed_ratio : speed_ratio;
    SET_CELL(line, column_measure, of_time ? "time" : "speed");
    SET_CELL(line, column_ratio, "%.3f", ratio);
    if (judged && target.kind != BENCH_NO_TARGET) {
        bool met = of_time ? ratio <= target.ratio : ratio >= target.ratio;
        SET_CELL(line, column_target, "%s %.2f", of_time ? "<=" : ">=", target.ratio);
        SET_CELL(line, column_verdict, met ? "met" : "MISSED");
        session->targets++;
        session->targets_met += met;
    }
}

static bool is_fastest_variant(const bench_contender *contenders, size_t count, size_t index) {
    for (size_t i = 0; i < count; i++) {
        double lead = contenders[index].seconds - contenders[i].seconds;
        if (contenders[i].peer == contenders[index].peer &&
            (lead > 0 || (lead == 0 && i < index))) {
            return false;
        }
    }
    return true;
}

void bench_report_rows(bench_session *session, const bench_comparison *comparison,
                       const bench_contender *contenders, size_t count) {
    const bench_contender *ferry = &contenders[0];
    row alone = {0};
    SET_CELL(&alone, column_case, "%s", session->case_name);
    set_time(&alone, column_ferry_time, column_ferry_bandwidth, comparison, ferry->seconds);
    SET_CELL(&alone, column_verdict, "%s", ferry->correct ? "" : "WRONG");
    if (count == 1) {
        print_row(session, &alone);
    }

    for (size_t i = 1; i < count; i++) {
        const bench_contender *peer = &contenders[i];
        bool fastest = is_fastest_variant(contenders, count, i);
        if (!fastest && peer->correct && !session->options->variants) {
            continue;
        }
        row line = alone;
        const char *variant = peer->call.variant_name;
        SET_CELL(&line, column_peer, "%s%s%s", peer->peer->name, variant == NULL ? "" : " ",
                 variant == NULL ? "" : variant);
        set_time(&line, column_peer_time, column_peer_bandwidth, comparison, peer->seconds);
        bool judged = fastest && ferry->correct && peer->correct && !session->options->quick;
        set_ratio(session, &line, peer->peer->target, judged, peer->seconds / ferry->seconds);
        if (ferry->correct && !peer->correct) {
            SET_CELL(&line, column_verdict, "PEER WRONG");
        }
        print_row(session, &line);
    }
}

void bench_report_speed(bench_session *session, const char *peer, double speed,
                        bench_target target) {
    row line = {0};
    SET_CELL(&line, column_case, "%s", session->case_name);
    SET_CELL(&line, column_peer, "%s", peer);
    set_ratio(session, &line, target, !session->options->quick, speed);
    print_row(session, &line);
}

void bench_report_summary(const bench_session *session) {
    FILE *out = notes(session);
    if (session->wrong_results == 0) {
        fprintf(out, "\nEvery result is right.");
    } else {
        fprintf(out, "\nWrong results: %zu.", session->wrong_results);
    }
    if (session->targets > 0) {
        fprintf(out, " Targets met: %zu of %zu.", session->targets_met, session->targets);
    }
    const char *fallback = ferry_queue_fallback_reason(session->queue);
    if (fallback != NULL) {
        fprintf(out, "\nSome work left the stream engine: %s", fallback);
    }
    fprintf(out, "\n\n");
}
