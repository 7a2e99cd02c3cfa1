/* It has a buffer of its own, since a forked child would write stdio's a second time. Numbers are
 * formatted as integers, since the program's locale may have another decimal point. */
#include "trace/file.h"

#include "base/counter.h"
#include "base/label.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { most_event_bytes = 2048, most_name_bytes = 1024, flush_every_ns = 1000000000 };

static int file = -1;
static int process;
static char buffer[64 << 10];
static size_t used;
static uint64_t flushed_at;

static void flush(void) {
    for (size_t written = 0; file >= 0 && written < used;) {
        ssize_t now = write(file, buffer + written, used - written);
        written += now > 0 ? (size_t)now : 0;
        if (now < 0 && errno != EINTR) {
            (void)fprintf(stderr, "ferry: the trace ends early: %s\n", strerror(errno));
            close(file);
            file = -1;
        }
    }
    used = 0;
    flushed_at = ferry_now_ns();
}

__attribute__((format(printf, 1, 2))) static void put(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    used += (size_t)vsnprintf(buffer + used, sizeof buffer - used, format, arguments);
    va_end(arguments);
}

static void put_string(const char *text, size_t length) {
    size_t limit = used + most_name_bytes;
    put("\"");
    for (size_t i = 0; i < length && used < limit; i++) {
        unsigned char c = (unsigned char)text[i];
        if (c == '"' || c == '\\') {
            put("\\%c", c);
        } else if (c < ' ') {
            put("\\u%04x", c);
        } else {
            buffer[used++] = text[i];
        }
    }
    put("\"");
}

static void put_thousandths(const char *key, uint64_t value) {
    put("\"%s\":%" PRIu64 ".%03" PRIu64, key, value / 1000, value % 1000);
}

/* A process that is killed leaves whole events, and the format needs no closing bracket. */
static void begin_event(const char *phase, uint64_t track, uint64_t time_ns) {
    if (used > sizeof buffer - most_event_bytes || ferry_now_ns() - flushed_at > flush_every_ns) {
        flush();
    }
    put(",\n{\"ph\":\"%s\",\"pid\":%d,\"tid\":%" PRIu64 ",", phase, process, track);
    put_thousandths("ts", time_ns);
    put(",\"name\":");
}

/* An empty file that no other process has taken is as good as a new one. */
static int claim(const char *path) {
    file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool is_new = file >= 0;
    if (!is_new && errno == EEXIST) {
        file = open(path, O_WRONLY | O_CLOEXEC);
        errno = EEXIST;
    }
    if (file < 0) {
        return errno;
    }
    struct stat facts;
    bool is_free = flock(file, LOCK_EX | LOCK_NB) == 0 || (is_new && errno != EWOULDBLOCK);
    if (is_free && fstat(file, &facts) == 0 && facts.st_size == 0) {
        return 0;
    }
    close(file);
    file = -1;
    return EEXIST;
}

int ferry_trace_file_open(const char *path) {
    process = getpid();
    int error = claim(path);
    /* Processes on other nodes may have the same number. */
    for (unsigned attempt = 0; error == EEXIST; attempt++) {
        char other[PATH_MAX + 32];
        (void)snprintf(other, sizeof other, "%.*s.%d%s%.0u.json",
                       (int)(strlen(path) - strlen(".json")), path, process, attempt > 0 ? "-" : "",
                       attempt);
        error = claim(other);
        if (error == 0) {
            (void)fprintf(stderr, "ferry: %s is taken, so the trace goes to %s\n", path, other);
        }
    }
    if (error == 0) {
        ferry_label program = ferry_make_label(program_invocation_short_name);
        put("[{\"ph\":\"M\",\"pid\":%d,\"name\":\"process_name\",\"args\":{\"name\":", process);
        put_string(program.text, strlen(program.text));
        put("}}");
        flush();
    }
    return error;
}

void ferry_trace_file_close(void) {
    put("\n]\n");
    flush();
    if (file >= 0) {
        close(file);
        file = -1;
    }
}

void ferry_trace_file_track(uint64_t track, const char *name) {
    begin_event("M", track, 0);
    put("\"thread_name\",\"args\":{\"name\":");
    put_string(name, strlen(name));
    put("}}");
}

void ferry_trace_file_slice(uint64_t track, const ferry_operation *operation, uint64_t start_ns,
                            uint64_t end_ns) {
    begin_event("X", track, start_ns);
    put_string(operation->call, ferry_operation_name_length(operation));
    put(",");
    put_thousandths("dur", end_ns - start_ns);
    if (operation->bytes > 0) {
        put(",\"args\":{\"bytes\":%zu,", operation->bytes);
        put_thousandths("GB/s", operation->bytes * 1000 / (end_ns - start_ns));
        put("}");
    }
    put("}");
    if (operation->arrow != 0) {
        bool leaves = operation->arrow > 0;
        begin_event(leaves ? "s" : "f", track, leaves ? start_ns : end_ns - 1);
        put("\"event\",\"cat\":\"event\",\"bp\":\"e\",\"id\":\"0x%x%010" PRIx64 "\"}",
            (unsigned)process, (uint64_t)(leaves ? operation->arrow : -operation->arrow));
    }
}

void ferry_trace_file_pool(const char *name, size_t live_bytes, size_t cached_bytes) {
    begin_event("C", 0, ferry_now_ns());
    put("\"pool of %s\",\"args\":{\"live\":%zu,\"cached\":%zu}}", name, live_bytes, cached_bytes);
}
