#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/duration.hpp"
#include "engine/support/files.hpp"

namespace tavli::eval {

/// Lines over a socket. Every failure is a PlayerError.
class Channel {
 public:
  explicit Channel(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

  /// Has every line written to this file too.
  void log_to(Path file) { log_ = std::move(file); }

  /// False if the other end has closed, or has stopped reading.
  bool write_line(std::string_view line);

  /// Nothing if the other end has closed. Throws once `since` shows more than `timeout`.
  std::optional<std::string> read_line(const Stopwatch& since, Seconds timeout);

 private:
  void log(std::string_view way, std::string_view line) const;

  Descriptor socket_;
  Path log_;
  std::string buffer_;
  std::size_t overdue_bytes_ = 0;
};

/// Another program, run without a shell and in a process group of its own, so that Ctrl-C does
/// not reach it. It and its children are killed when this object or this thread goes.
class ChildProcess {
 public:
  /// Throws PlayerError if it cannot be started.
  explicit ChildProcess(const std::vector<std::string>& command, const Path& directory = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  pid_t id() const { return pid_; }

  /// Its standard input and output. Its standard error is ours.
  Channel& channel() { return channel_; }

  /// Waits up to `patience` for it to end, and says how it did: "exited with status 3".
  std::optional<std::string> ending(Seconds patience) const;

 private:
  pid_t pid_ = -1;
  Channel channel_;
};

/// Splits at blanks, except inside single or double quotes, and looks the program up as if
/// from `directory`.
/// Throws InputError if there is no such program.
std::vector<std::string> split_command(std::string_view command, const Path& directory = {});

/// Where a shell would find the program.
std::optional<Path> find_program(const std::string& name);

}  // namespace tavli::eval
