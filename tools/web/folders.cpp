#include "tools/web/folders.hpp"

#include <utility>

#include "eval/contest/contest_folder.hpp"
#include "tools/api/contest_json.hpp"
#include "train/run/run_summary.hpp"

namespace tavli::web {
namespace {

using api::Json;

Json describe_folder(const std::string& folder) {
  if (const auto contest = eval::ContestFolder::peek(folder)) {
    return {
        {"contest", api::json_of(api::ContestKind::kTournament, contest->first, contest->second)}};
  }
  const train::RunSummary run = train::read_run(folder);
  Json json = {{"game", name_of(run.newest.network.game)},
               {"verdict", run.verdict},
               {"metrics", Json::array()},
               {"models", Json::array()}};
  for (const train::Metrics& line : run.history)
    json["metrics"].push_back(Json::parse(to_json_text(line)));
  for (const Path& model : train::models_in(folder))
    json["models"].push_back({{"id", id_of(model)}, {"name", model.stem().string()}});
  return {{"run", json}};
}

}  // namespace

std::string id_of(const Path& file) {
  return fmt::format("{:016x}", checksum(file.native()));
}

Folders::Folders(std::vector<std::string> folders) : folders_(std::move(folders)) {
  for (const std::string& folder : folders_) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(folder, ignored))
      throw InputError("{} is not a folder", quote(folder));
  }
}

Json Folders::describe() const {
  Json all = Json::array();
  for (const std::string& folder : folders_) {
    Json& json = all.emplace_back(Json{{"name", folder}});
    try {
      json.update(describe_folder(folder));
    } catch (const InputError& error) {
      json["error"] = error.what();
    }
  }
  return {{"folders", all}};
}

Path Folders::model(const std::string& id) const {
  for (const std::string& folder : folders_) {
    for (const Path& model : train::models_in(folder)) {
      if (id_of(model) == id) return model;
    }
  }
  throw InputError("there is no such model: choose one that /api/runs lists");
}

}  // namespace tavli::web
