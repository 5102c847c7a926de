#define _DEFAULT_SOURCE
#include "shared/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

FILE *file_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool file_sync(FILE *file) {
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool file_lock(FILE *file) {
    return flock(fileno(file), LOCK_EX) == 0;
}

/// A new name is on the disk only once its folder is.
static void sync_folder_of(const char *path) {
    char copy[PATH_SIZE];
    snprintf(copy, sizeof copy, "%s", path);
    const int folder = open(dirname(copy), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool file_rename(const char *from, const char *to) {
    if (rename(from, to) != 0) {
        return false;
    }
    sync_folder_of(to);
    return true;
}

bool file_remove(const char *path) {
    return unlink(path) == 0;
}

bool folder_make_one(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool folder_list(const char *path, FileVisitor visit, void *context) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return false;
    }
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        struct stat status;
        if (fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode)) {
            visit(context, entry->d_name, (uint64_t)status.st_size);
        }
    }
    closedir(folder);
    return true;
}
