#include "tools/cli/command.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <utility>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tools/cli/config_file.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {
namespace {

/// Hands CLI11 the settings of a config file.
class ConfigReader : public CLI::ConfigTOML {
 public:
  explicit ConfigReader(const CLI::App& app) : app_(app) {}

  std::vector<CLI::ConfigItem> from_config(std::istream& /*input*/) const override {
    const auto is_setting = [this](const std::string& name) {
      const CLI::Option* option = app_.get_option_no_throw("--" + name);
      return option != nullptr && option->get_configurable();
    };
    const Path path = app_.get_config_ptr()->as<std::string>();
    std::vector<CLI::ConfigItem> settings;
    for (const auto& [name, value] : read_config(path, is_setting)) {
      settings.push_back({{}, name, {value}});
    }
    return settings;
  }

 private:
  const CLI::App& app_;
};

/// An XGID without its `XGID=` may start with a dash, but is no option.
void mark_bare_xgid(std::string& argument) {
  if (argument.starts_with('-') && std::ranges::count(argument, ':') >= 4 &&
      argument.find('=') == std::string::npos) {
    argument.insert(0, "XGID=");
  }
}

[[noreturn]] void explain_extras(const CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const std::string extra = app.remaining(true).front();
  const std::string help = app.get_name() + (chosen.empty() ? "" : " " + chosen[0]->get_name());
  const bool wants_command = chosen.empty() && !app.get_subcommands({}).empty();
  throw InputError("{} {}: see {} --help",
                   extra.starts_with('-') ? "unknown option"
                   : wants_command        ? "unknown command"
                                          : "unexpected argument",
                   quote(extra), help);
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& summary,
                            std::function<int()> run) {
  CLI::App* sub = app_->add_subcommand(name, summary);
  // CLI11's way for a subcommand to hand back its exit status.
  sub->callback([run = std::move(run)] { throw CLI::RuntimeError(run()); });
  return Command(*sub);
}

void Command::examples(const std::vector<std::string>& lines) {
  app_->footer(fmt::format("Examples:\n  {}", fmt::join(lines, "\n  ")));
}

void Command::words(const std::string& name, std::vector<std::string>& target,
                    const std::string& help) {
  app_->add_option(name, target, help)->type_name("");
}

void Command::flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag(name, target, help);
}

void Command::option(const std::string& name, const std::string& type, const std::string& help,
                     const Reader& reader) {
  app_->add_option_function<std::string>(name, reader, help)->type_name(type);
}

void Command::text(const std::string& name, const std::string& type, std::string& target,
                   const std::string& help) {
  option(name, type, help, [name, &target](const std::string& value) {
    if (value.empty()) throw InputError("{} is empty", name);
    target = value;
  });
}

void Command::texts(const std::string& name, const std::string& type,
                    std::vector<std::string>& target, const std::string& help) {
  app_->add_option(name, target, help)->type_name(type)->allow_extra_args(false);
}

void Command::list(const std::string& name, const std::string& type,
                   std::vector<std::string>& target, const std::string& help) {
  app_->add_option(name, target, help)->type_name(type);
}

void Command::duration(const std::string& name, std::optional<Seconds>& target,
                       const std::string& help) {
  option(name, "TIME", help, [name, &target](const std::string& value) {
    try {
      target = parse_duration(value);
    } catch (const InputError& error) {
      throw InputError("{}: {}", name, error.what());
    }
  });
}

void Command::after_parsing(std::function<void()> look) {
  app_->callback(std::move(look));
}

bool Command::was_given(const std::string& name) const {
  return app_->count(name) > 0;
}

void Command::config_file() {
  app_->set_config("--config", "", "Read settings from a file of NAME = VALUE lines")
      ->type_name("FILE");
  app_->config_formatter(std::make_shared<ConfigReader>(*app_));
}

std::optional<int> parse_command_line(const std::string& program, const std::string& summary,
                                      std::vector<std::string> arguments,
                                      const std::function<void(Command&)>& declare) {
  CLI::App app(summary, program);
  app.get_formatter()->column_width(28);
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "tavli " TAVLI_VERSION);
  Command command(app);
  declare(command);
  std::ranges::for_each(arguments, mark_bare_xgid);
  std::ranges::reverse(arguments);
  try {
    app.parse(arguments);
  } catch (const CLI::RuntimeError& done) {
    return done.get_exit_code();
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ExtrasError&) {
    explain_extras(app);
  } catch (const CLI::ParseError& error) {
    throw InputError("{}", error.what());
  }
  return std::nullopt;
}

int report_errors(const std::function<int()>& body) {
  // A full quota or a closed pipe must be an error to handle, not a sudden end.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  try {
    const int status = body();
    flush_output();
    return status;
  } catch (const InputError& error) {
    tell(error.what());
    return 2;
  } catch (const OutputError& error) {
    if (error.code() != std::errc::broken_pipe) tell(error.what());
    return 1;
  } catch (const std::exception& error) {
    tell(error.what());
    return 1;
  }
}

}  // namespace tavli::tools
