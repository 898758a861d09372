// Preloaded into a process, this puts its time of day behind by the seconds that the file
// WALL_CLOCK holds just then. Monotonic clocks and timed waits are left alone, which libfaketime
// does not manage for a JVM on Arm.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

static int (*real_clock_gettime)(clockid_t, struct timespec *);
static const volatile int64_t *behind;

__attribute__((constructor)) static void attach(void) {
  real_clock_gettime = dlsym(RTLD_NEXT, "clock_gettime");
  int file = open(getenv("WALL_CLOCK"), O_RDONLY | O_CLOEXEC);
  behind = mmap(NULL, sizeof *behind, PROT_READ, MAP_SHARED, file, 0);
  if (behind == MAP_FAILED) abort();
}

int clock_gettime(clockid_t clock, struct timespec *time) {
  int result = real_clock_gettime(clock, time);
  if (result == 0 && clock == CLOCK_REALTIME) time->tv_sec -= *behind;
  return result;
}
