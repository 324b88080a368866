#include "train/run/run_folder.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <nlohmann/json.hpp>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "nn/files/model_source.hpp"
#include "train/plan/settings.hpp"
#include "train/run/report.hpp"

namespace tavli::train {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCheckpointFile = "checkpoint";
constexpr const char* kPreviousFile = "checkpoint.previous";
constexpr const char* kBestFile = "best.safetensors";
constexpr const char* kBestRecordFile = "best.json";
constexpr std::size_t kMaxCheckpointBytes = std::size_t{4} << 30;
constexpr std::size_t kMaxNoteBytes = 1 << 16;

std::optional<nn::Model> model_if_whole(const Path& file) {
  try {
    return nn::load_model(file);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// The hash of the best model, and its record.
std::optional<std::pair<std::string, BestRecord>> read_best_record(const Path& file) {
  try {
    const auto record = nlohmann::json::parse(read_file(file, kMaxNoteBytes));
    return {{record.at("model"), {record.at("opponent"), record.at("points_per_game")}}};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace

RunState fetch_state(const nn::TensorFile& checkpoint) {
  const nn::Model newest = nn::fetch_model(checkpoint);
  const Origin origin{newest.network.shape(),
                      newest.provenance.games - checkpoint.number("run_games")};
  const std::optional<std::string_view> start = checkpoint.file("start");
  return {Plan(request_from_json_text(checkpoint.text("plan"), origin)), newest,
          start ? std::optional(nn::parse_model(*start)) : std::nullopt,
          metrics_from_json_text(checkpoint.text("metrics"))};
}

void store_state(const RunState& state, nn::TensorFile& checkpoint) {
  nn::store_model(state.newest, checkpoint);
  checkpoint.set_text("plan", to_json_text(state.plan.request));
  checkpoint.set_text("metrics", state.metrics ? to_json_text(*state.metrics) : "");
  if (state.start) checkpoint.set_file("start", nn::serialise_model(*state.start));
}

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
  sync_folder(path_);
}

void RunFolder::publish(const RunState& state) {
  if (state.start) {
    // Before the newest model, which the folder would otherwise stand for.
    if (!model_if_whole(path_ / nn::kApprovedModelFile)) approve(*state.start);
    refresh_file(path_ / kStartFile, nn::serialise_model(*state.start));
  }
  const std::string bytes = nn::serialise_model(state.newest);
  refresh_file(path_ / nn::kNewestModelFile, bytes);
  refresh_file(path_ / kSettingsFile, to_config(state.plan));
  if (!state.finished()) fs::remove(path_ / kVerdictFile);
  publish_metrics(state, bytes);
  mend_best(state);
  refresh_file(path_ / "report.html", training_report(state.plan, history_, verdict()));
}

void RunFolder::publish_metrics(const RunState& state, const std::string& model) {
  // After a fall back, the log is ahead of the run.
  const std::optional<Metrics>& metrics = state.metrics;
  const double seconds = metrics ? metrics->seconds : 0;
  if (std::erase_if(history_, [&](const Metrics& line) { return line.seconds > seconds; }) > 0) {
    std::string log;
    for (const Metrics& line : history_) log += to_json_text(line) + '\n';
    replace_file(path_ / kMetricsFile, log);
  }
  if (!metrics) return;
  keep_snapshot(metrics->games, model);
  if (history_.empty() || history_.back().seconds != seconds) {
    append_line(path_ / kMetricsFile, to_json_text(*metrics));
    history_.push_back(*metrics);
  }
}

/// Past the limit, drops the snapshot whose neighbours are closest, so the rest stay spread out.
void RunFolder::keep_snapshot(std::uint64_t games, const std::string& model) const {
  const Path folder = path_ / kSnapshotFolder;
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

/// A best model that is lost comes back from the snapshots if they have it. Failing that, and until
/// one is measured, the best is the start, or else the newest.
void RunFolder::mend_best(const RunState& state) const {
  if (best_record()) return;
  nn::Model best = state.start.value_or(state.newest);
  if (const auto record = read_best_record(path_ / kBestRecordFile)) {
    std::error_code missing;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(path_ / kSnapshotFolder, missing)) {
      const std::optional<nn::Model> model = model_if_whole(entry.path());
      if (model && nn::hash_of(model->network) == record->first) best = *model;
    }
    if (nn::hash_of(best.network) != record->first) fs::remove(path_ / kBestRecordFile);
  }
  refresh_file(path_ / kBestFile, nn::serialise_model(best));
}

void RunFolder::approve(const nn::Model& model) const {
  refresh_file(path_ / nn::kApprovedModelFile, nn::serialise_model(model));
}

std::optional<nn::Model> RunFolder::best_model() const {
  return model_if_whole(path_ / kBestFile);
}

std::optional<BestRecord> RunFolder::best_record() const {
  const auto record = read_best_record(path_ / kBestRecordFile);
  const std::optional<nn::Model> model = best_model();
  if (!record || !model || record->first != nn::hash_of(model->network)) return std::nullopt;
  return record->second;
}

std::optional<std::string> RunFolder::verdict() const {
  if (!fs::exists(path_ / kVerdictFile)) return std::nullopt;
  return read_file(path_ / kVerdictFile, kMaxNoteBytes);
}

void RunFolder::save_verdict(const std::string& text) const {
  replace_file(path_ / kVerdictFile, text);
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
