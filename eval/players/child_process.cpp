#include "eval/players/child_process.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/search_path.hpp>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/players/player.hpp"

namespace tavli::eval {

void Channel::log(std::string_view way, std::string_view line) const {
  if (!log_.empty()) append_line(log_, fmt::format("{} {}", way, printable(line)));
}

bool Channel::write_line(std::string_view line) {
  log(">", line);
  const std::string bytes = std::string(line) + '\n';
  return ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT) ==
         std::ssize(bytes);
}

std::optional<std::string> Channel::read_line(const Stopwatch& since, Seconds timeout) {
  constexpr std::size_t kMaxLineBytes = 1 << 16;
  for (;;) {
    if (const auto end = buffer_.find('\n'); end != std::string::npos) {
      std::string line = buffer_.substr(0, end);
      buffer_.erase(0, end + 1);
      std::erase(line, '\0');
      log("<", trim(line));
      return std::string(trim(line));
    }
    if (buffer_.size() > kMaxLineBytes) throw PlayerError("sent a line of over 64 kB");
    // If it was we who were stopped, as by Ctrl-Z, an answer that came in time is still waiting.
    const double left = std::clamp((timeout - since.elapsed()).count(), 0.0, 60.0);
    if (left > 0) overdue_bytes_ = 0;
    pollfd waiting{socket_.get(), POLLIN, 0};
    const bool ready = ::poll(&waiting, 1, static_cast<int>(std::ceil(left * 1e3))) > 0;
    if (left == 0 && (!ready || overdue_bytes_ > kMaxLineBytes)) {
      throw PlayerError(fmt::format("gave no answer in {:g}s", timeout.count()));
    }
    if (!ready) continue;
    std::array<char, 4096> block;
    const ssize_t size = ::read(socket_.get(), block.data(), block.size());
    if (size <= 0) return std::nullopt;
    buffer_.append(block.data(), size);
    overdue_bytes_ += size;
  }
}

ChildProcess::ChildProcess(const std::vector<std::string>& command, const Path& directory) {
  namespace process = boost::process;
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw PlayerError(fmt::format("could not be started: {}", std::strerror(errno)));
  }
  channel_ = Channel(Descriptor(ends[0]));
  const Descriptor theirs(ends[1]);
  std::error_code error;
  process::child child(
      process::exe = command.front(),
      process::args = std::vector(command.begin() + 1, command.end()), error,
      process::extend::on_exec_setup = [&](auto& /*executor*/) {
        if (!directory.empty() && ::chdir(directory.c_str()) != 0) ::_exit(127);
        ::setpgid(0, 0);
        std::signal(SIGPIPE, SIG_DFL);
        std::signal(SIGXFSZ, SIG_DFL);
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        ::dup2(theirs.get(), STDIN_FILENO);
        ::dup2(theirs.get(), STDOUT_FILENO);
      });
  if (error) throw PlayerError("could not be started: " + error.message());
  pid_ = child.id();
  child.detach();
}

ChildProcess::~ChildProcess() {
  ::kill(-pid_, SIGKILL);
  ::kill(pid_, SIGKILL);  // It may have left its group.
  ::waitpid(pid_, nullptr, 0);
}

std::optional<std::string> ChildProcess::ending(Seconds patience) const {
  for (const Stopwatch stopwatch;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    // It is left unreaped, so that its number cannot pass to another process before the kill.
    siginfo_t info{};
    if (::waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0) {
      return info.si_code == CLD_EXITED ? fmt::format("exited with status {}", info.si_status)
                                        : fmt::format("was killed by signal {}", info.si_status);
    }
    if (stopwatch.elapsed() >= patience) return std::nullopt;
  }
}

std::vector<std::string> split_command(std::string_view command, const Path& directory) {
  std::vector<std::string> words;
  bool in_word = false;
  char open_quote = 0;
  for (const char c : command) {
    if (open_quote == 0 && (c == ' ' || c == '\t')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (open_quote == 0 && (c == '"' || c == '\'')) {
      open_quote = c;
    } else if (c == open_quote) {
      open_quote = 0;
    } else {
      words.back() += c;
    }
  }
  if (open_quote != 0) throw InputError("the command {} has an open quote", quote(command));
  if (words.empty()) throw InputError("exec: needs a command after it");
  const std::optional<Path> program = find_program(
      words[0].find('/') == std::string::npos ? words[0] : (directory / words[0]).string());
  if (!program) throw InputError("cannot run {}: there is no such program", quote(words[0]));
  words[0] = std::filesystem::absolute(*program);
  return words;
}

std::optional<Path> find_program(const std::string& name) {
  const Path path =
      name.find('/') == std::string::npos ? boost::process::search_path(name).string() : name;
  const bool can_run = ::access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path);
  return can_run ? std::optional(path) : std::nullopt;
}

}  // namespace tavli::eval
