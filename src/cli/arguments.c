#include "cli/cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RUNS = CLI_RENDER | CLI_SIMULATE | CLI_EXPLORE | CLI_BUILD,
    READS_PRESET = RUNS | CLI_CHECK | CLI_SHOW | CLI_NEW | CLI_SUBMIT,
    EVERY_COMMAND = READS_PRESET | CLI_LIST | CLI_HELP | CLI_JOIN,
};

// clang-format off
const cli_option cli_options[] = {
    {"--output", "-o", "FILE", CLI_RENDER | CLI_CHECK, CLI_OUTPUT, NULL,
     "mp4, gif, png, svg, pdf, webp, apng, webm, mov, y4m, srt, vtt, %04d.png, or - for Y4M"},
    {"--output", "-o", "FILE", CLI_SIMULATE, CLI_OUTPUT, NULL, "in place of standard output"},
    {"--output", "-o", "FILE", CLI_EXPLORE, CLI_OUTPUT, NULL, "the sheet (default out/NAME-explore.png)"},
    {"--output", "-o", "FOLDER", CLI_BUILD, CLI_OUTPUT, NULL, "for the clips and the index (default out/NAME)"},
    {"--output", "-o", "FILE", CLI_JOIN | CLI_SUBMIT, CLI_OUTPUT, NULL, "mp4, mov, png or %04d.png"},
    {"--shard", NULL, "I/N", CLI_RENDER, CLI_SHARD, NULL, "render part I of N, for join; survey/N only surveys"},
    {"--survey", NULL, "FILE", CLI_RENDER, CLI_SURVEY, NULL, "with --shard, take the survey from this file"},
    {"--shards", "--parts", "N", CLI_SUBMIT, CLI_PARTS, NULL, "tasks in the array (default 16, or as many as have work)"},
    {"--resume", NULL, NULL, CLI_SUBMIT, CLI_RESUME, NULL, "redo only the parts that are missing"},
    {"--dry-run", "--print", NULL, CLI_SUBMIT, CLI_DRY_RUN, NULL, "print the scripts, and submit nothing"},
    {"--partition", NULL, "NAME", CLI_SUBMIT, CLI_FOR_SLURM, NULL, "as for sbatch"},
    {"--time", NULL, "LIMIT", CLI_SUBMIT, CLI_FOR_SLURM, NULL, "likewise, for each job"},
    {"--account", NULL, "NAME", CLI_SUBMIT, CLI_FOR_SLURM, NULL, "likewise"},
    {"--cpus-per-task", NULL, "N", CLI_SUBMIT, CLI_FOR_SLURM, NULL, "likewise"},
    {"--sbatch", NULL, "OPTION", CLI_SUBMIT, CLI_ANY_FOR_SLURM, NULL, "any other: --sbatch=--mem=8G"},
    {"--count", NULL, "N", CLI_EXPLORE, CLI_TRIES, NULL, "seeds to try, from --seed on (default 2000)"},
    {"--best", NULL, "N", CLI_EXPLORE, CLI_PICKS, NULL, "how many to show (default 24)"},
    {"--copy", NULL, "N", CLI_SHOW, CLI_COPY, NULL, "one of the copies, as a lone preset"},
    {"--every", NULL, "T", CLI_SIMULATE, CLI_EVERY, NULL, "time between rows (default 0.1 s)"},
    {"--emitted", NULL, NULL, CLI_SIMULATE, CLI_SETS_KEY, "output.emitted",
     "a row for each emitted particle, in place of the bodies"},
    {"--from", NULL, "PRESET", CLI_NEW, CLI_TEMPLATE, NULL,
     "what to start from (default double-pendulum)"},
    {"--set", NULL, "KEY=VALUE", READS_PRESET, CLI_SETS_ANY, NULL,
     "override any key: --set system.links.2.angle=120deg"},
    {"--lang", NULL, "CODE", READS_PRESET, CLI_SETS_KEY, "lang", "the language of the texts, such as zh"},
    {"--seed", NULL, "N", READS_PRESET, CLI_SETS_KEY, "seed", "decides the random numbers"},
    {"--duration", NULL, "T", READS_PRESET, CLI_SETS_KEY, "duration", "simulated time"},
    {"--speed", NULL, "X", READS_PRESET, CLI_SETS_KEY, "speed", "simulated seconds per second of film"},
    {"--size", NULL, "S", READS_PRESET, CLI_SETS_KEY, "output.size", "1920x1080, 720p, 4k, A2, ..."},
    {"--dpi", NULL, "N", READS_PRESET, CLI_SETS_KEY, "output.dpi", "for sizes on paper"},
    {"--fps", NULL, "F", READS_PRESET, CLI_SETS_KEY, "output.fps", "frames a second"},
    {"--at", NULL, "T", READS_PRESET & ~CLI_SIMULATE, CLI_SETS_KEY, "output.at",
     "the simulated time of a still (default: the end)"},
    {"--from", NULL, "T", READS_PRESET & ~CLI_SIMULATE & ~CLI_NEW, CLI_SETS_KEY, "output.from",
     "start the film at this simulated time"},
    {"--to", NULL, "T", READS_PRESET & ~CLI_SIMULATE, CLI_SETS_KEY, "output.to",
     "end the film at this simulated time"},
    {"--frames", NULL, "A:B", READS_PRESET & ~CLI_SIMULATE, CLI_SETS_KEY, "output.frames",
     "from frame A up to, but without, frame B"},
    {"--draft", NULL, NULL, READS_PRESET, CLI_SETS_KEY, "output.draft",
     "small and fast; the same motion and framing"},
    {"--loop", NULL, NULL, READS_PRESET & ~CLI_SIMULATE, CLI_SETS_KEY, "output.loop",
     "make the film's end meet its start"},
    {"--max-size", NULL, "BYTES", READS_PRESET & ~CLI_SIMULATE, CLI_SETS_KEY, "output.max_size",
     "a hard cap on each file, such as 256kB"},
    {"--for", NULL, "PLACE", READS_PRESET & ~CLI_SIMULATE, CLI_SETS_KEY, "output.for",
     "github, discord-emoji, discord-sticker or wechat"},
    {"--watch", NULL, NULL, CLI_RENDER, CLI_WATCH, "output.draft",
     "render a draft whenever the preset, or a file that it uses, is saved"},
    {"--no-recipe", NULL, NULL, READS_PRESET & ~CLI_SIMULATE, CLI_CLEARS_KEY, "output.recipe",
     "leave the preset out of the files"},
    {"--threads", NULL, "N", RUNS | CLI_JOIN, CLI_THREADS, NULL, "default: all usable cores"},
    {"--cpu", NULL, "LEVEL", RUNS | CLI_JOIN, CLI_CPU, NULL, "baseline, avx2, avx512 or best (the default)"},
    {"--quiet", "-q", NULL, READS_PRESET | CLI_JOIN, CLI_QUIET, NULL, "warnings and errors only"},
    {"--json", NULL, NULL, RUNS | CLI_JOIN, CLI_JSON, NULL, "the closing report as JSON on standard output"},
    {"--markdown", NULL, NULL, CLI_HELP, CLI_MARKDOWN, NULL, "every key, as the manual's page"},
    {"--schema", NULL, NULL, CLI_HELP, CLI_SCHEMA, NULL, "every key, as a JSON Schema for editors"},
    {"--help", "-h", NULL, EVERY_COMMAND, CLI_ASKS_HELP, NULL, "this help"},
    {0},
};
// clang-format on

__attribute__((format(printf, 2, 0))) static void set_text(pend_error *error, const char *format,
                                                           va_list arguments)
{
    *error = (pend_error){0};
    (void)vsnprintf(error->text, sizeof error->text, format, arguments);
}

pend_status cli_refuse(pend_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_text(error, format, arguments);
    va_end(arguments);
    return PEND_INVALID;
}

pend_status cli_fail(pend_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_text(error, format, arguments);
    va_end(arguments);
    return PEND_FAILED;
}

const cli_command *cli_find_command(const char *name)
{
    for (const cli_command *command = cli_commands; command->name; command++)
        if (strcmp(command->name, name) == 0) return command;
    return NULL;
}

static pend_status refuse_command(const char *word, pend_error *error)
{
    for (const cli_command *command = cli_commands; command->name; command++)
        if (pend_is_near(word, command->name))
            return cli_refuse(error, "unknown command '%.60s'; did you mean '%s'?", word,
                              command->name);
    return cli_refuse(
        error, "unknown command '%.200s'; try 'pendulate render PRESET' or 'pendulate help'", word);
}

static pend_status find_option(const cli_command *command, const char *name,
                               const cli_option **found, pend_error *error)
{
    const cli_option *near = NULL;
    bool is_known = false;
    for (const cli_option *option = cli_options; option->name; option++) {
        const bool matches = strcmp(name, option->name) == 0 ||
                             (option->short_name && strcmp(name, option->short_name) == 0);
        const bool applies = option->commands & command->bit;
        *found = option;
        if (matches && applies) return PEND_OK;
        is_known |= matches;
        if (applies && !near && pend_is_near(name + strspn(name, "-"), option->name + 2))
            near = option;
    }
    if (is_known) return cli_refuse(error, "%s does not take %s", command->name, name);
    if (near) return cli_refuse(error, "unknown option '%s'; did you mean '%s'?", name, near->name);
    return cli_refuse(error, "unknown option '%s'; 'pendulate help %s' lists them", name,
                      command->name);
}

/* Moves `*words` past the option and its value. */
static pend_status parse_option(const cli_command *command, char ***words, cli_given *given,
                                pend_error *error)
{
    const char *word = *(*words)++;
    const size_t length = strcspn(word, "=");
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)length, word);
    const pend_status status = find_option(command, name, &given->option, error);
    if (status != PEND_OK || !given->option) return status;
    if (!given->option->value) {
        given->value = "";
        return word[length] ? cli_refuse(error, "%s takes no value", name) : PEND_OK;
    }
    given->value = word[length] ? word + length + 1 : **words;
    if (!given->value || !*given->value || (!word[length] && strncmp(given->value, "--", 2) == 0))
        return cli_refuse(error, "%s needs a value: %s %s", name, name, given->option->value);
    if (!word[length]) ++*words;
    return PEND_OK;
}

static pend_status check_request(cli_request *request, pend_error *error)
{
    const cli_command *command = request->command;
    if (command->least_operands > 0 && !cli_operand(request, command->least_operands - 1))
        return cli_refuse(error, "usage: pendulate %s %s", command->name, command->operands);
    const char *extra = cli_operand(request, command->most_operands);
    if (extra)
        return cli_refuse(error, "unexpected '%.200s'; usage: pendulate %s %s", extra,
                          command->name, command->operands);
    request->options.cpu = cli_value(request, CLI_CPU);
    int64_t threads = 0;
    const pend_status status = cli_count(request, CLI_THREADS, &threads, error);
    request->options.threads = threads < INT32_MAX ? (int32_t)threads : INT32_MAX;
    return status;
}

pend_status cli_parse(int count, char **words, cli_request *request, pend_error *error)
{
    request->command = cli_find_command(words[0]);
    if (!request->command) return refuse_command(words[0], error);
    request->given = calloc((size_t)count, sizeof *request->given);
    if (!request->given) return cli_fail(error, "out of memory");
    bool takes_options = true;
    for (words++; *words;) {
        if (takes_options && strcmp(*words, "--") == 0) {
            takes_options = false;
            words++;
        } else if (takes_options && (*words)[0] == '-' && (*words)[1]) {
            const pend_status status =
                parse_option(request->command, &words, &request->given[request->count], error);
            if (status != PEND_OK) return status;
            request->count++;
        } else {
            request->given[request->count++].value = *words++;
        }
    }
    return cli_value(request, CLI_ASKS_HELP) ? PEND_OK : check_request(request, error);
}

const char *cli_value(const cli_request *request, cli_effect effect)
{
    for (size_t i = request->count; i-- > 0;)
        if (request->given[i].option && request->given[i].option->effect == effect)
            return request->given[i].value;
    return NULL;
}

pend_status cli_count(const cli_request *request, cli_effect effect, int64_t *number,
                      pend_error *error)
{
    const char *value = cli_value(request, effect);
    if (!value) return PEND_OK;
    char *end = NULL;
    *number = strtoll(value, &end, 10);
    const cli_option *option = cli_options;
    while (option->effect != effect) option++;
    return *end || *number < 1 ? cli_refuse(error, "%s must be a whole number above 0, not '%.60s'",
                                            option->name, value)
                               : PEND_OK;
}

const char *cli_operand(const cli_request *request, size_t index)
{
    for (size_t i = 0; i < request->count; i++)
        if (!request->given[i].option && index-- == 0) return request->given[i].value;
    return NULL;
}
