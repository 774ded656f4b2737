#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): asks for realpath and fsync

#include "read/system_files.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

// The narrow calls would take a path to be in the user's code page.
typedef struct wide_path {
    wchar_t letters[4096];
} wide_path;

static bool widen(const char *path, wide_path *wide) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->letters, ARRAYSIZE(wide->letters))) {
        return true;
    }
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

FILE *ath_open_file(const char *path) {
    wide_path wide;
    return widen(path, &wide) ? _wfopen(wide.letters, L"rb") : NULL;
}

// The C library that MinGW links has no "x" mode.
FILE *ath_create_file(const char *path) {
    wide_path wide;
    const int flags = _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL;
    const int descriptor = widen(path, &wide) ? _wopen(wide.letters, flags, _S_IREAD | _S_IWRITE) : -1;
    FILE *const file = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (descriptor >= 0 && !file) {
        (void)_close(descriptor);
        (void)_wremove(wide.letters);
        errno = EMFILE;
    }
    return file;
}

int64_t ath_file_size(FILE *file) {
    struct _stat64 about;
    return _fstat64(_fileno(file), &about) == 0 ? about.st_size : 0;
}

bool ath_settle_file(FILE *file, const char *path) {
    (void)path;
    return _commit(_fileno(file)) == 0;
}

bool ath_move_file(const char *from, const char *to) {
    wide_path wide_from;
    wide_path wide_to;
    errno = EACCES;
    return widen(from, &wide_from) && widen(to, &wide_to) &&
           MoveFileExW(wide_from.letters, wide_to.letters, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

void ath_remove_file(const char *path) {
    wide_path wide;
    if (widen(path, &wide)) {
        (void)_wremove(wide.letters);
    }
}

// Asking the open file, unlike _fullpath(), also settles the letter case and whether it exists.
static bool find_final_path(wide_path *path) {
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const HANDLE file = CreateFileW(path->letters, 0, sharing, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    const DWORD length = GetFinalPathNameByHandleW(file, path->letters, ARRAYSIZE(path->letters), 0);
    (void)CloseHandle(file);
    return length && length < ARRAYSIZE(path->letters);
}

char *ath_real_path(const char *path) {
    wide_path wide;
    const bool is_found = widen(path, &wide) && find_final_path(&wide);
    const int size = is_found ? WideCharToMultiByte(CP_UTF8, 0, wide.letters, -1, NULL, 0, NULL, NULL) : 0;
    char *const real = size ? malloc((size_t)size) : NULL;
    if (real) {
        (void)WideCharToMultiByte(CP_UTF8, 0, wide.letters, -1, real, size, NULL, NULL);
    }
    return real;
}

// Opening has already looked for one.
bool ath_find_other_case(const char *path, char *found, size_t size) {
    (void)path, (void)found, (void)size;
    return false;
}

#else

#include <glob.h>
#include <string.h>
#include <unistd.h>

FILE *ath_open_file(const char *path) {
    return fopen(path, "rb");
}

FILE *ath_create_file(const char *path) {
    return fopen(path, "wbx");
}

int64_t ath_file_size(FILE *file) {
    struct stat about;
    return fstat(fileno(file), &about) == 0 ? about.st_size : 0;
}

// The new file takes over the old one's permissions.
bool ath_settle_file(FILE *file, const char *path) {
    struct stat old;
    if (stat(path, &old) == 0) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : EINVAL;
        if (!S_ISREG(old.st_mode)) {
            return false;
        }
        (void)fchmod(fileno(file), old.st_mode & 0777U);
    }
    return fsync(fileno(file)) == 0;
}

bool ath_move_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void ath_remove_file(const char *path) {
    (void)remove(path);
}

char *ath_real_path(const char *path) {
    return realpath(path, NULL);
}

bool ath_find_other_case(const char *path, char *found, size_t size) {
    char pattern[2048];
    if (strlen(path) >= sizeof pattern / 4) {
        return false;
    }
    char *end = pattern;
    *end = '\0';
    for (const char *at = path; *at; at++) {
        const unsigned lower = (unsigned char)*at | 0x20U;
        end += lower >= 'a' && lower <= 'z' ? snprintf(end, 5, "[%c%c]", (int)lower, (int)(lower ^ 0x20U))
                                            : snprintf(end, 5, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    }
    glob_t matches = {0};
    // A link that leads nowhere matches itself.
    const bool is_found = glob(pattern, 0, NULL, &matches) == 0 && strcmp(matches.gl_pathv[0], path) != 0;
    if (is_found) {
        (void)snprintf(found, size, "%s", matches.gl_pathv[0]);
    }
    globfree(&matches);
    return is_found;
}

#endif
