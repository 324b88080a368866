/* libtavli: an engine for Portes, Plakoto and Fevga.
 *
 * Text is UTF-8, and positions, dice and plays are written as for the tavli command. No function
 * throws, prints or exits. Any number of threads may use one engine at once. */

#ifndef TAVLI_TAVLI_H
#define TAVLI_TAVLI_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TAVLI_API __attribute__((visibility("default")))

typedef struct tavli_engine tavli_engine;

typedef enum tavli_status {
  TAVLI_OK = 0,
  TAVLI_BAD_INPUT = 1, /* What the command refuses with status 2, and a null pointer. */
  TAVLI_STOPPED = 2,   /* The progress function stopped work that had no answer yet. */
  TAVLI_OUT_OF_MEMORY = 3,
  TAVLI_FAILED = 4 /* Anything else. */
} tavli_status;

/* The chances of the five outcomes. They exclude each other, and add up to 1. */
typedef struct tavli_chances {
  float win1, win2, lose1, lose2, tie;
} tavli_chances;

/* For the side on roll; with dice, after its best play. */
typedef struct tavli_rating {
  tavli_chances chances;
  double equity;       /* Expected points. */
  double match_chance; /* Of winning the match; -1 if the options name none. */
  int ply;             /* The depth that was reached. */
  char play[64];       /* Such as "8/5 6/5". Empty without dice. */
  char after[160];     /* The position that it leads to. Empty too if it ends the game. */
} tavli_rating;

/* Is told how far work has come, from 0 to 1: on any thread, but one call at a time. It returns 0 to
 * go on. Anything else stops the work, and a search or a rollout then answers with what it has. */
typedef int (*tavli_progress)(double share, void* context);

TAVLI_API const char* tavli_version(void);

/* Why this thread's last call failed, in one line. It is valid until the thread's next call. */
TAVLI_API const char* tavli_error(void);

/* `models` are model files, training folders or "builtin", as for --model. With a `model_count` of 0
 * they are the built-in ones. `threads` is the most that one call uses; 0 is all the cores. */
TAVLI_API tavli_status tavli_open(const char* const* models, size_t model_count, int threads,
                                  tavli_engine** engine);

/* No call may still be using it. Null is allowed. */
TAVLI_API void tavli_close(tavli_engine* engine);

/* `position` may have dice after it: "plakoto 65". `options` is null, or a JSON object with those of
 * the command: {"ply": 1, "hit_and_run": true, "to": 7, "score": "5-6"}. */
TAVLI_API tavli_status tavli_rate(const tavli_engine* engine, const char* position,
                                  const char* options, tavli_rating* rating);

/* Writes the chances at 0 ply of `count` positions. `options` may name rule options. */
TAVLI_API tavli_status tavli_evaluate(const tavli_engine* engine, const char* const* positions,
                                      size_t count, const char* options, tavli_chances* chances);

/* Runs "moves", "rate", "rollout", "analyse" or "match". `request` is a JSON object of its arguments
 * and options, and `answer` gets the command's JSON, to be given to tavli_free; or null on failure.
 * `progress` may be null. */
TAVLI_API tavli_status tavli_call(const tavli_engine* engine, const char* command,
                                  const char* request, tavli_progress progress, void* context,
                                  char** answer);

TAVLI_API void tavli_free(char* answer);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
