/* Loaded before the C library, so that a compiled program's runs repeat and its sleeps are skipped. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static unsigned steady(unsigned seed) {
    static unsigned drawn;
    const char *ours = getenv("BOARDMARK_SEED");
    int is_the_time = seed - (unsigned) time(NULL) + 86400u < 2 * 86400u;
    return is_the_time && ours ? (unsigned) strtoul(ours, NULL, 10) * 7919u + drawn++ : seed;
}

void srandom(unsigned seed) {
    void (*real)(unsigned) = (void (*)(unsigned)) dlsym(RTLD_NEXT, "srandom");
    real(steady(seed));
}

void srand(unsigned seed) { srandom(seed); }

unsigned sleep(unsigned seconds) { return 0; }

int usleep(useconds_t microseconds) { return 0; }

int nanosleep(const struct timespec *wanted, struct timespec *left) { return 0; }

int system(const char *command) {
    static const char *const for_the_screen[] = {"clear", "cls", "pause", "color", "title", "mode", "chcp"};
    for (size_t i = 0; command && i < sizeof for_the_screen / sizeof *for_the_screen; i++) {
        size_t length = strlen(for_the_screen[i]);
        if (!strncasecmp(command, for_the_screen[i], length) && strchr(" |>", command[length])) {
            return 0;
        }
    }
    int (*real)(const char *) = (int (*)(const char *)) dlsym(RTLD_NEXT, "system");
    return real(command);
}
