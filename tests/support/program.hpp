#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "engine/support/temporary_folder.hpp"

namespace tavli::test {

using Arguments = std::vector<std::string>;

inline constexpr const char* kTavli = TAVLI_BINARY_DIR "/tavli";

struct Ending {
  int status = 0;  ///< 128 and the signal's number, if one killed it.
  std::string out;
  std::string err;
  long peak_kilobytes = 0;

  std::vector<nlohmann::json> lines() const;
  /// The one line of a run that must have succeeded.
  nlohmann::json json() const;
};

/// A running program, with its output going to files and its input coming from `feed`.
class Process {
 public:
  /// `prepare` runs in the child before the program does.
  Process(const Arguments& command, const Path& folder, const std::function<void()>& prepare = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }
  void feed(std::string_view text) const;
  void signal(int number) const;
  std::string output_so_far() const;
  std::string errors_so_far() const;
  /// Closes its input, and waits.
  Ending finish();

 private:
  TemporaryFolder streams_;
  Descriptor input_;
  pid_t id_ = 0;
};

/// Polls for up to a minute, and fails the test if the condition never comes true.
void wait_until(const std::function<bool()>& condition);

/// A test that runs programs in an empty folder of its own.
class ProgramTest : public testing::Test {
 protected:
  Path path(std::string_view name) const { return folder_.path() / name; }
  std::string read(std::string_view name) const;
  void write(std::string_view name, std::string_view bytes) const;
  std::size_t count_lines(std::string_view name) const;

  /// `words` are split at spaces, and `more` follow them as they are.
  Process start(std::string_view words, const Arguments& more = {},
                const std::function<void()>& prepare = {}) const;
  Ending tavli(std::string_view words, const Arguments& more = {},
               std::string_view input = "") const;
  Ending other(const Arguments& command) const;

  /// Expects status 2, no result, and one line on standard error with these words in it.
  void expect_refusal(std::string_view words, std::string_view cause,
                      const Arguments& more = {}) const;

 private:
  TemporaryFolder folder_;
};

}  // namespace tavli::test
