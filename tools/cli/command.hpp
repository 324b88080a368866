#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/support/duration.hpp"
#include "engine/support/text.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace tavli::tools {

/// Declares a command's arguments. CLI11 parses them; this keeps its header, which is slow to
/// compile, out of the commands, and gives every option the same kind of error message.
/// A target keeps its value unless its option is given.
class Command {
 public:
  /// Takes an option's text. May throw InputError.
  using Reader = std::function<void(const std::string&)>;

  explicit Command(CLI::App& app) : app_(&app) {}

  /// Adds a subcommand. `Job` has `declare(Command&)`, and `run()`, which returns the exit status.
  template <class Job>
  void add(const std::string& name, const std::string& summary) {
    auto job = std::make_shared<Job>();
    Command command = subcommand(name, summary, [job] { return job->run(); });
    job->declare(command);
  }

  /// Lines for the end of `--help`.
  void examples(const std::vector<std::string>& lines);

  void words(const std::string& name, std::vector<std::string>& target, const std::string& help);
  void flag(const std::string& name, bool& target, const std::string& help);
  void option(const std::string& name, const std::string& type, const std::string& help,
              const Reader& reader);
  void text(const std::string& name, const std::string& type, std::string& target,
            const std::string& help);
  /// An option that may be given several times.
  void texts(const std::string& name, const std::string& type, std::vector<std::string>& target,
             const std::string& help);
  /// An option that takes all the words after it.
  void list(const std::string& name, const std::string& type, std::vector<std::string>& target,
            const std::string& help);
  void duration(const std::string& name, std::optional<Seconds>& target, const std::string& help);

  /// `Target` is an integer or an optional one.
  template <class Target>
  void integer(const std::string& name, Target& target, std::uint64_t least, std::uint64_t most,
               const std::string& help) {
    option(name, "N", help, [=, &target](const std::string& value) {
      target = read_number(name, value, least, most);
    });
  }

  template <class Target>
  void real(const std::string& name, Target& target, double least, double most,
            const std::string& help) {
    option(name, "X", help, [=, &target](const std::string& value) {
      target = read_number(name, value, least, most);
    });
  }

  /// Adds `--config FILE`, whose `name = value` lines set the options not given on the command
  /// line.
  void config_file();

  /// Has `look` called once the arguments are read, while `was_given` can still be asked. It is for
  /// a program without subcommands.
  void after_parsing(std::function<void()> look);

  /// After parsing: whether the user gave this option.
  bool was_given(const std::string& name) const;

 private:
  Command subcommand(const std::string& name, const std::string& summary, std::function<int()> run);

  CLI::App* app_;
};

/// Parses a command line and runs its subcommand, if it has one. Returns an exit status if that
/// was all there was to do. Throws InputError.
std::optional<int> parse_command_line(const std::string& program, const std::string& summary,
                                      std::vector<std::string> arguments,
                                      const std::function<void(Command&)>& declare);

/// The body of `main`: turns an exception into one line on standard error and an exit status.
int report_errors(const std::function<int()>& body);

}  // namespace tavli::tools
