#include "train/run/run_folder.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <nlohmann/json.hpp>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "nn/files/model_source.hpp"
#include "train/run/report.hpp"

namespace tavli::train {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCheckpointFile = "checkpoint";
constexpr const char* kPreviousFile = "checkpoint.previous";
constexpr const char* kBestFile = "best.safetensors";
constexpr const char* kBestRecordFile = "best.json";
constexpr const char* kMetricsFile = "metrics.jsonl";
constexpr std::size_t kMaxCheckpointBytes = std::size_t{4} << 30;

}  // namespace

RunFolder::RunFolder(Path path, bool resume) : path_(std::move(path)) {
  const std::string name = quote(path_.string());
  const bool started = fs::exists(path_ / kCheckpointFile) || fs::exists(path_ / kPreviousFile);
  if (resume && !started) {
    throw InputError("{} holds no run to resume: leave out --resume to start one", name);
  }
  lock_.emplace(path_);
  if (!resume && started) throw InputError("{} already holds a run: add --resume to go on", name);
  if (!resume && has_files(path_)) throw InputError("{} is not empty: choose another --out", name);
  recover_log(path_ / kMetricsFile, [this](const std::string& line) {
    if (const std::optional<Metrics> metrics = metrics_from_json_text(line)) {
      history_.push_back(*metrics);
    }
  });
}

nn::TensorFile RunFolder::load_checkpoint(const Notify& notify) const {
  const auto load = [this](const char* name) {
    return nn::TensorFile::parse(read_file(path_ / name, kMaxCheckpointBytes), kCheckpointFormat);
  };
  std::string fault;
  try {
    return load(kCheckpointFile);
  } catch (const nn::NewerFormat& error) {
    throw InputError("cannot resume {}: {}", quote(path_.string()), error.what());
  } catch (const InputError& error) {
    fault =
        fmt::format("cannot use {}: {}", quote((path_ / kCheckpointFile).string()), error.what());
  }
  try {
    nn::TensorFile previous = load(kPreviousFile);
    notify(fault + "; falling back to the checkpoint before it");
    // Or the next save would keep the damaged one in place of this.
    std::error_code missing;
    fs::rename(path_ / kCheckpointFile, path_ / "checkpoint.damaged", missing);
    return previous;
  } catch (const InputError& error) {
    throw InputError("{}; nor the one before: {}; a new run can go on --from its model", fault,
                     error.what());
  }
}

void RunFolder::save_checkpoint(const nn::TensorFile& checkpoint) const {
  const Path current = path_ / kCheckpointFile;
  const Path next = path_ / "checkpoint.next.part";
  replace_file(next, checkpoint.serialise());
  if (fs::exists(current)) fs::rename(current, path_ / kPreviousFile);
  fs::rename(next, current);
}

void RunFolder::publish(const Plan& plan, const nn::Model& model,
                        const std::optional<Metrics>& metrics) {
  const std::string bytes = nn::serialise_model(model);
  refresh_file(path_ / nn::kNewestModelFile, bytes);
  if (!fs::exists(path_ / kBestFile)) replace_file(path_ / kBestFile, bytes);
  refresh_file(path_ / "settings.toml", to_config(plan));

  // After a fall back, the log is ahead of the run.
  const std::uint64_t games = metrics ? metrics->games : 0;
  if (std::erase_if(history_, [&](const Metrics& line) { return line.games > games; }) > 0) {
    std::string log;
    for (const Metrics& line : history_) log += to_json_text(line) + '\n';
    replace_file(path_ / kMetricsFile, log);
  }
  if (metrics) {
    keep_snapshot(games, bytes);
    if (history_.empty() || history_.back().seconds != metrics->seconds) {
      append_line(path_ / kMetricsFile, to_json_text(*metrics));
      history_.push_back(*metrics);
    }
  }
  refresh_file(path_ / "report.html", training_report(plan, history_));
}

/// Past the limit, drops the snapshot whose neighbours are closest, so the rest stay spread out.
void RunFolder::keep_snapshot(std::uint64_t games, const std::string& model) const {
  const Path folder = path_ / "snapshots";
  const auto path_of = [&](std::uint64_t n) {
    return folder / fmt::format("{:010}.safetensors", n);
  };
  fs::create_directory(folder);
  refresh_file(path_of(games), model);
  std::vector<std::uint64_t> kept;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::uint64_t number = std::strtoull(entry.path().filename().c_str(), nullptr, 10);
    if (entry.path() == path_of(number)) kept.push_back(number);
  }
  std::ranges::sort(kept);
  while (kept.size() > kMostSnapshots) {
    auto least_missed = kept.begin() + 1;
    for (auto it = least_missed; it + 1 != kept.end(); ++it) {
      if (it[1] - it[-1] < least_missed[1] - least_missed[-1]) least_missed = it;
    }
    fs::remove(path_of(*least_missed));
    kept.erase(least_missed);
  }
}

nn::Model RunFolder::best_model() const {
  return nn::load_model(path_ / kBestFile);
}

std::optional<BestRecord> RunFolder::best_record() const {
  try {
    const auto record = nlohmann::json::parse(read_file(path_ / kBestRecordFile, 1 << 16));
    if (record.at("model") != nn::hash_of(best_model().network)) return std::nullopt;
    return BestRecord{record.at("opponent"), record.at("points_per_game")};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

void RunFolder::save_best(const nn::Model& model, const BestRecord& record) const {
  refresh_file(path_ / kBestFile, nn::serialise_model(model));
  const nlohmann::json json = {{"version", 1},
                               {"model", nn::hash_of(model.network)},
                               {"opponent", record.opponent},
                               {"points_per_game", record.points}};
  replace_file(path_ / kBestRecordFile, json.dump() + '\n');
}

}  // namespace tavli::train
