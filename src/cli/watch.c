/* Renders a draft whenever a file is saved. It polls, which also sees editors that replace a file,
 * and folders on other machines. */
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static const struct timespec pause_between_looks = {.tv_nsec = 100000000};

typedef struct watch {
    pend_options terminal;
    pend_scene *scene;
    uint64_t stamp;
} watch;

/* Changes whenever one of the files does. */
static uint64_t stamp_of(const pend_scene *scene)
{
    uint64_t stamp = 0;
    for (size_t i = 0; pend_scene_file(scene, i); i++) {
        struct stat facts = {0};
        (void)stat(pend_scene_file(scene, i), &facts);
        const uint64_t parts[] = {facts.st_ino, (uint64_t)facts.st_size,
                                  (uint64_t)facts.st_ctim.tv_sec, (uint64_t)facts.st_ctim.tv_nsec};
        for (size_t k = 0; k < CLI_COUNT(parts); k++) stamp = stamp * 0x100000001B3U + parts[k];
    }
    return stamp;
}

static bool goes_on(void *user, pend_phase phase, int64_t done, int64_t total)
{
    const watch *self = user;
    return self->terminal.on_progress(self->terminal.user, phase, done, total) &&
           stamp_of(self->scene) == self->stamp;
}

/* Tries until the preset is whole, and tells of each new mistake once. */
static void open_when_whole(watch *self, const cli_request *request)
{
    cli_request silent = *request;
    silent.options.on_notice = NULL;
    pend_error error, told = {0};
    while (!self->scene && !cli_is_interrupted()) {
        if (cli_open_scene(&silent, cli_operand(request, 0), &self->scene, &error) == PEND_OK) {
            /* Stamped before it is read again, so that no save can slip between. */
            self->stamp = stamp_of(self->scene);
            pend_scene_destroy(self->scene);
            self->scene = NULL;
            if (cli_open_scene(request, cli_operand(request, 0), &self->scene, &error) == PEND_OK)
                return;
        }
        if (strcmp(error.text, told.text) != 0 || strcmp(error.place, told.place) != 0)
            cli_print_message("error", &error);
        told = error;
        for (int32_t i = 0; i < 3; i++) nanosleep(&pause_between_looks, NULL);
    }
}

static pend_status check_outputs(const cli_request *request, const pend_scene *scene,
                                 pend_error *error)
{
    for (size_t i = 0; i < request->count; i++) {
        const cli_given *given = &request->given[i];
        struct stat output, input;
        if (!given->option || given->option->effect != CLI_OUTPUT ||
            stat(given->value, &output) != 0)
            continue;
        for (size_t k = 0; pend_scene_file(scene, k); k++)
            if (stat(pend_scene_file(scene, k), &input) == 0 && input.st_ino == output.st_ino &&
                input.st_dev == output.st_dev)
                return cli_refuse(error, "--watch would write '%.200s', which it also reads",
                                  given->value);
    }
    return PEND_OK;
}

pend_status cli_watch(const cli_request *request, pend_error *error)
{
    const char *name = cli_operand(request, 0);
    struct stat facts;
    if (stat(name, &facts) != 0 || !S_ISREG(facts.st_mode))
        return cli_refuse(error,
                          "--watch needs a preset file, and '%.200s' is none; 'pendulate new FILE "
                          "--from PRESET' makes one",
                          name);
    watch self = {.terminal = request->options};
    cli_request watched = *request;
    watched.options.on_progress = goes_on;
    watched.options.user = &self;
    cli_catch_interrupts();
    pend_status status = PEND_OK;
    while (status == PEND_OK) {
        open_when_whole(&self, request);
        if (!self.scene) break;
        status = check_outputs(request, self.scene, error);
        const pend_status rendered =
            status == PEND_OK ? cli_render_scene(&watched, self.scene, error) : PEND_CANCELLED;
        if (rendered != PEND_OK && rendered != PEND_CANCELLED) cli_print_message("error", error);
        if (rendered != PEND_CANCELLED && !cli_value(request, CLI_QUIET))
            (void)fprintf(stderr, "watching %s; Ctrl-C ends it\n", name);
        (void)fflush(stdout);
        while (status == PEND_OK && !cli_is_interrupted() && stamp_of(self.scene) == self.stamp)
            nanosleep(&pause_between_looks, NULL);
        pend_scene_destroy(self.scene);
        self.scene = NULL;
    }
    return status;
}
