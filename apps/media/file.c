#include "media/file.h"

#include <errno.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_PATH = 4096 };

static bool discard(const char *path) {
    const int cause = errno;
    (void)remove(path);
    errno = cause;
    return false;
}

bool media_create_file(const char *path, const char *bytes, size_t length) {
    FILE *const file = fopen(path, "wbx");
    if (!file) {
        return false;
    }
    const bool is_written = fwrite(bytes, 1, length, file) == length && fflush(file) == 0 && fsync(fileno(file)) == 0;
    return (fclose(file) == 0 && is_written) || discard(path);
}

// Beside the target and then over it, so that a crash or a full disk leaves the old one whole.
bool media_replace_file(const char *path, const char *bytes, size_t length) {
    char beside[LONGEST_PATH];
    if (snprintf(beside, sizeof beside, "%s.%ld-%lld.tmp", path, (long)getpid(), (long long)time(NULL)) >=
        LONGEST_PATH) {
        errno = ENAMETOOLONG;
        return false;
    }
    return media_create_file(beside, bytes, length) && (rename(beside, path) == 0 || discard(beside));
}
