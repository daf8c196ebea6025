/* Preloaded into a process: while the file $NO_ROOM exists, no file can grow, as on a full disk.
   Standard output and error are spared, so that the logs can be read. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

/* An offset below zero stands for the file's own position. */
static int refused(int file, off_t offset, size_t length) {
    const char *flag = getenv("NO_ROOM");
    int before = errno;
    struct stat found;
    int grows = file > 2 && flag && !access(flag, F_OK) && !fstat(file, &found)
        && S_ISREG(found.st_mode)
        && (offset < 0 ? lseek(file, 0, SEEK_CUR) : offset) + (off_t)length > found.st_size;
    errno = grows ? ENOSPC : before;
    return grows;
}

ssize_t write(int file, const void *data, size_t length) {
    return refused(file, -1, length) ? -1 : REAL(write)(file, data, length);
}

ssize_t pwrite(int file, const void *data, size_t length, off_t offset) {
    return refused(file, offset, length) ? -1 : REAL(pwrite)(file, data, length, offset);
}

ssize_t pwrite64(int file, const void *data, size_t length, off64_t offset) {
    return refused(file, offset, length) ? -1 : REAL(pwrite64)(file, data, length, offset);
}

ssize_t pwritev(int file, const struct iovec *parts, int count, off_t offset) {
    size_t length = 0;
    for (int part = 0; part < count; part++) length += parts[part].iov_len;
    return refused(file, offset, length) ? -1 : REAL(pwritev)(file, parts, count, offset);
}

int posix_fallocate(int file, off_t offset, off_t length) {
    return refused(file, offset, length) ? ENOSPC : REAL(posix_fallocate)(file, offset, length);
}
