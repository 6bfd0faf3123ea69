/* Preloaded into a server, this stands between SQLite and the disk. Each sync adds a byte to the
   file `syncs` in the working folder, and heeds the files `held`, `slow` and `failing` there. */
#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

static int exists(const char *name) { return access(name, F_OK) == 0; }

int fsync(int file) {
    int syncs = open("syncs", O_WRONLY | O_CREAT | O_APPEND, 0600);
    write(syncs, ".", 1);
    close(syncs);
    for (int ms = 0; exists("held") && ms < 30000; ms++) usleep(1000);
    if (exists("slow")) usleep(100000);
    if (exists("failing")) {
        errno = EIO;
        return -1;
    }
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) { return fsync(file); }
