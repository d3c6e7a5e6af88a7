/* Linked into a program, this logs its stack and its memory as it uses CPU time. */
#define _GNU_SOURCE
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

enum { MOST_FRAMES = 64, MICROSECONDS_APART = 4000 };
/* The stack starts with this handler, and the system's way back from it. */
enum { INTERRUPTED_FRAME = 2 };

static int log_file;

static void take_sample(int signal_number) {
    void *frames[MOST_FRAMES];
    char text[64 + 20 * MOST_FRAMES];
    struct rusage usage;
    int count = backtrace(frames, MOST_FRAMES);
    int length = sprintf(text, "Stack\n");
    (void)signal_number;
    for (int at = INTERRUPTED_FRAME; at < count; at++) {
        /* A return address is just after its call, which may be on the next line. */
        unsigned long address = (unsigned long)frames[at] - (at > INTERRUPTED_FRAME);
        length += sprintf(text + length, "0x%016lx\n", address);
    }
    getrusage(RUSAGE_SELF, &usage);
    length += sprintf(text + length, "Memory %ld\n", usage.ru_maxrss);
    if (write(log_file, text, length) < 0) {
        signal(SIGPROF, SIG_IGN);
    }
}

__attribute__((constructor)) static void start_sampling(void) {
    struct sigaction action = {.sa_handler = take_sample, .sa_flags = SA_RESTART};
    struct itimerval timer = {{0, MICROSECONDS_APART}, {0, MICROSECONDS_APART}};
    void *frame;
    /* The first call loads a library, which a signal handler must not do. */
    backtrace(&frame, 1);
    log_file = open("judgemessage.txt", O_WRONLY | O_CREAT | O_APPEND, 0600);
    sigaction(SIGPROF, &action, NULL);
    setitimer(ITIMER_PROF, &timer, NULL);
}
