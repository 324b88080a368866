#include "tests/support/program.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "engine/support/duration.hpp"
#include "engine/support/text.hpp"

namespace tavli::test {
namespace {

std::string read_all(const Path& path) {
  return std::filesystem::exists(path) ? read_file(path, std::size_t{1} << 30) : "";
}

}  // namespace

std::vector<nlohmann::json> Ending::lines() const {
  std::vector<nlohmann::json> objects;
  for (const std::string_view line : split(out, '\n')) {
    if (!line.empty()) objects.push_back(nlohmann::json::parse(line));
  }
  return objects;
}

nlohmann::json Ending::json() const {
  EXPECT_EQ(status, 0) << err;
  return nlohmann::json::parse(out);
}

Process::Process(const Arguments& command, const Path& folder,
                 const std::function<void()>& prepare) {
  std::array<int, 2> ends{};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  input_ = Descriptor(ends[0]);
  const Descriptor theirs(ends[1]);
  id_ = fork();
  if (id_ != 0) return;
  dup2(theirs.get(), STDIN_FILENO);
  dup2(creat((streams_.path() / "out").c_str(), 0600), STDOUT_FILENO);
  dup2(creat((streams_.path() / "err").c_str(), 0600), STDERR_FILENO);
  std::filesystem::current_path(folder);
  setenv("XDG_DATA_HOME", folder.c_str(), 1);
  std::signal(SIGHUP, SIG_DFL);
  if (prepare) prepare();
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  execvp(words[0], words.data());
  _exit(127);
}

Process::~Process() {
  if (id_ == 0) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::feed(std::string_view text) const {
  send(input_.get(), text.data(), text.size(), MSG_NOSIGNAL);
}

void Process::signal(int number) const {
  kill(id_, number);
}

std::string Process::errors_so_far() const {
  return read_all(streams_.path() / "err");
}

std::string Process::output_so_far() const {
  return read_all(streams_.path() / "out");
}

Ending Process::finish() {
  input_ = Descriptor();
  int status = 0;
  rusage usage{};
  wait4(std::exchange(id_, 0), &status, 0, &usage);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output_so_far(),
          read_all(streams_.path() / "err"), usage.ru_maxrss};
}

void wait_until(const std::function<bool()>& condition) {
  for (const Stopwatch stopwatch; !condition();) {
    ASSERT_LT(stopwatch.elapsed().count(), 60) << "waited in vain";
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

std::string ProgramTest::read(std::string_view name) const {
  return read_all(path(name));
}

void ProgramTest::write(std::string_view name, std::string_view bytes) const {
  replace_file(path(name), bytes, Sync::kNo);
}

std::size_t ProgramTest::count_lines(std::string_view name) const {
  return std::ranges::count(read(name), '\n');
}

Process ProgramTest::start(std::string_view words, const Arguments& more,
                           const std::function<void()>& prepare) const {
  Arguments command = {kTavli};
  for (const std::string_view word : split_words(words)) command.emplace_back(word);
  command.insert(command.end(), more.begin(), more.end());
  return {command, folder_.path(), prepare};
}

Ending ProgramTest::tavli(std::string_view words, const Arguments& more,
                          std::string_view input) const {
  Process process = start(words, more);
  process.feed(input);
  return process.finish();
}

Ending ProgramTest::other(const Arguments& command) const {
  return Process(command, folder_.path()).finish();
}

void ProgramTest::expect_refusal(std::string_view words, std::string_view cause,
                                 const Arguments& more) const {
  SCOPED_TRACE(words);
  const Ending ending = tavli(words, more);
  EXPECT_EQ(ending.status, 2);
  EXPECT_EQ(ending.out, "");
  EXPECT_THAT(ending.err, testing::HasSubstr(std::string(cause)));
  EXPECT_EQ(std::ranges::count(ending.err, '\n'), 1) << ending.err;
}

}  // namespace tavli::test
