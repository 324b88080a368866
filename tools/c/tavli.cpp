#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <new>

#include <tavli/tavli.h>

#include "tools/api/batch.hpp"
#include "tools/api/call.hpp"

struct tavli_engine {  // NOLINT(readability-identifier-naming)
  tavli::api::Engine engine;
};

namespace tavli {
namespace {

static_assert(sizeof(tavli_chances) == sizeof(Chances));

/// It is fixed, so that noting an error cannot fail.
thread_local std::array<char, 1024> last_error;

void copy_text(std::string_view text, std::span<char> to) {
  to[text.copy(to.data(), to.size() - 1)] = '\0';
}

template <class Work>
tavli_status guarded(Work work) noexcept {
  const auto fail = [](tavli_status status, const char* message) {
    copy_text(message, last_error);
    return status;
  };
  try {
    work();
    return fail(TAVLI_OK, "");
  } catch (const InputError& error) {
    return fail(TAVLI_BAD_INPUT, error.what());
  } catch (const Stopped& error) {
    return fail(TAVLI_STOPPED, error.what());
  } catch (const std::bad_alloc&) {
    return fail(TAVLI_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail(TAVLI_FAILED, error.what());
  } catch (...) {
    return fail(TAVLI_FAILED, "a callback threw an exception");
  }
}

template <class T>
T* given(T* pointer, std::string_view name) {
  if (pointer == nullptr) throw InputError("{} is null", name);
  return pointer;
}

template <class Text>
std::vector<Text> texts_of(const char* const* texts, std::size_t count, std::string_view name) {
  std::vector<Text> all(count);
  for (std::size_t i = 0; i < count; ++i) all[i] = given(given(texts, name)[i], name);
  return all;
}

tavli_rating rating_of(const api::Answer& answer) {
  const auto& [chances, ply, error, value_error] = *answer.rating;
  const std::optional<MatchScore>& score = answer.question.score;
  tavli_rating rating{std::bit_cast<tavli_chances>(chances),
                      equity(chances),
                      score ? match_stakes(*score).match_chance(chances) : -1,
                      ply,
                      "",
                      ""};
  if (answer.plays.empty()) return rating;
  const api::PlayAnswer& best = answer.plays.front();
  copy_text(answer.text_of(best), rating.play);
  if (!outcome_of(best.after))
    copy_text(format_position(answer.question.query.game, best.after), rating.after);
  return rating;
}

}  // namespace
}  // namespace tavli

using namespace tavli;

const char* tavli_version() {
  return TAVLI_VERSION;
}

const char* tavli_error() {
  return last_error.data();
}

tavli_status tavli_open(const char* const* models, size_t model_count, int threads,
                        tavli_engine** engine) {
  return guarded([&] {
    *given(engine, "engine") = nullptr;
    std::vector<std::string> sources = texts_of<std::string>(models, model_count, "a model");
    if (sources.empty()) sources = {"builtin"};
    *engine = new tavli_engine{
        api::Engine(api::Models(sources), threads == 0 ? usable_cores() : threads)};
  });
}

void tavli_close(tavli_engine* engine) {
  delete engine;
}

tavli_status tavli_rate(const tavli_engine* engine, const char* position, const char* options,
                        tavli_rating* rating) {
  return guarded([&] {
    given(rating, "rating");
    api::Arguments arguments(options != nullptr ? options : "{}");
    arguments.add("position", given(position, "position"));
    const api::Question question = api::read_question(arguments);
    const api::RateOptions limits = api::read_rate_options(arguments);
    arguments.finish();
    *rating = rating_of(given(engine, "engine")->engine.rate(question, limits));
  });
}

tavli_status tavli_evaluate(const tavli_engine* engine, const char* const* positions, size_t count,
                            const char* options, tavli_chances* chances) {
  return guarded([&] {
    api::Arguments arguments(options != nullptr ? options : "{}");
    const Rules table = api::read_rules(arguments);
    arguments.finish();
    std::vector<Chances> answers(count);
    api::evaluate(given(engine, "engine")->engine, table,
                  texts_of<std::string_view>(positions, count, "a position"), answers);
    for (std::size_t i = 0; i < count; ++i)
      given(chances, "chances")[i] = std::bit_cast<tavli_chances>(answers[i]);
  });
}

tavli_status tavli_call(const tavli_engine* engine, const char* command, const char* request,
                        tavli_progress progress, void* context, char** answer) {
  return guarded([&] {
    *given(answer, "answer") = nullptr;
    const std::stop_source stop;
    std::mutex mutex;
    const auto report = [&](const Progress& now) {
      const std::lock_guard lock(mutex);
      if (!stop.stop_requested() && progress(now.share, context) != 0) stop.request_stop();
    };
    api::Arguments arguments(given(request, "request"));
    const api::Json json =
        api::call(given(engine, "engine")->engine, given(command, "command"), arguments,
                  progress != nullptr ? Watch{stop.get_token(), report} : Watch());
    *answer = ::strdup(api::json_text(json).c_str());
    if (*answer == nullptr) throw std::bad_alloc();
  });
}

void tavli_free(char* answer) {
  std::free(answer);
}
