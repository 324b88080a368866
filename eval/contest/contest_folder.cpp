#include "eval/contest/contest_folder.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "eval/records/mat_writer.hpp"

namespace tavli::eval {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSetupFile = "contest.json";
constexpr const char* kPairsFile = "pairs.jsonl";
constexpr std::size_t kMaxSetupBytes = std::size_t{64} << 20;

/// The whole contest that a shard is of.
ContestSetup whole_of(ContestSetup setup) {
  setup.terms.shard = {};
  return setup;
}

}  // namespace

ContestFolder::ContestFolder(Path path) : path_(std::move(path)) {
  const Path file = path_ / kSetupFile;
  if (!fs::exists(file)) throw InputError("{} holds no match or tournament", quote(path_.string()));
  lock_.emplace(path_);
  const std::string text = read_file(file, kMaxSetupBytes);
  try {
    setup_ = read_setup(text);
  } catch (const InputError& error) {
    throw InputError("cannot use {}: {}", quote(file.string()), error.what());
  }
}

ContestFolder::ContestFolder(Path path, const ContestSetup& setup)
    : path_(std::move(path)), lock_(path_) {
  const std::string name = quote(path_.string());
  if (fs::exists(path_ / kSetupFile))
    throw InputError("{} already holds results: add --resume to go on", name);
  if (has_files(path_)) throw InputError("{} is not empty: choose another --out", name);
  update(setup);
}

ContestFolder ContestFolder::merge(std::span<const std::string> shards, const Path& path) {
  std::optional<ContestSetup> first;
  std::map<int, std::string> seen;
  std::map<PairId, std::string> lines;
  for (const std::string& name : shards) {
    const ContestFolder shard(name);
    const ContestSetup& setup = shard.setup();
    if (!first) first = setup;
    try {
      check_same_contest(whole_of(*first), whole_of(setup));
      check_same_contest(whole_of(setup), whole_of(*first));
      if (setup.terms.shard.count != first->terms.shard.count)
        throw InputError("the N of --shard differs");
    } catch (const InputError& error) {
      throw InputError("{} is not of the same contest as {}: {}", quote(name),
                       quote(shards.front()), error.what());
    }
    if (const auto [other, is_new] = seen.emplace(setup.terms.shard.index, name); !is_new) {
      throw InputError("{} and {} are the same shard", quote(other->second), quote(name));
    }
    shard.read_pairs(
        [&](const LoggedPair& pair) { lines.emplace(pair.id, write_pair(pair, setup)); });
  }
  ContestFolder merged(path, whole_of(*first));
  for (const std::string& name : shards) {
    for (const char* part : {"games", "models"}) {
      if (!fs::exists(Path(name) / part)) continue;
      fs::copy(Path(name) / part, path / part,
               fs::copy_options::recursive | fs::copy_options::skip_existing);
    }
  }
  std::string log;
  for (const auto& [id, line] : lines) log += line + '\n';
  replace_file(path / kPairsFile, log);
  return merged;
}

std::optional<std::pair<ContestSetup, Scoreboard>> ContestFolder::peek(const Path& path) {
  if (!fs::exists(path / kSetupFile)) return std::nullopt;
  const ContestSetup setup = read_setup(read_file(path / kSetupFile, kMaxSetupBytes));
  Scoreboard board = setup.empty_board();
  std::ifstream log(path / kPairsFile);
  for (std::string line; std::getline(log, line);) {
    if (const std::optional<LoggedPair> pair = read_pair(line, setup))
      board.record(pair->id, pair->result);
  }
  return {{setup, board}};
}

void ContestFolder::read_pairs(const std::function<void(const LoggedPair&)>& take) const {
  const Schedule schedule(setup_.terms, static_cast<int>(setup_.players.size()));
  recover_log(path_ / kPairsFile, [&, number = 0](const std::string& text) mutable {
    ++number;
    if (trim(text).empty()) return;
    const std::optional<LoggedPair> pair = read_pair(text, setup_);
    // A test that had no limit may have been given one since.
    if (pair && (schedule.contains(pair->id) || setup_.terms.sprt)) return take(*pair);
    throw InputError(
        "{}, line {}, is damaged or has been changed: delete the line, and its pair is played "
        "again",
        quote((path_ / kPairsFile).string()), number);
  });
}

Scoreboard ContestFolder::read_board(const ContestSetup& setup) const {
  Scoreboard board = setup.empty_board();
  read_pairs([&](const LoggedPair& pair) { board.record(pair.id, pair.result); });
  return board;
}

void ContestFolder::update(const ContestSetup& setup) {
  if (!setup_.pairs_have_sums) {
    std::string log;
    read_pairs([&](const LoggedPair& pair) { log += write_pair(pair, setup) + '\n'; });
    replace_file(path_ / kPairsFile, log);
  }
  refresh_file(path_ / kSetupFile, write_setup(setup));
  fs::create_directory(path_ / "games");
  setup_ = setup;
  setup_.pairs_have_sums = true;
}

void ContestFolder::save(PairId id, const PlayedPair& pair) const {
  // The records come first, so that a pair in the log always has them.
  for (std::size_t i = 0; i < pair.records.size(); ++i) {
    const MatchRecord& record = pair.records[i];
    const std::string name = record.length > 0 ? fmt::format("{:06}-match", 2 * id.index + i + 1)
                                               : fmt::format("{:06}-{}", id.index + 1,
                                                             name_of(record.games[0].rules.game));
    replace_file(path_ / "games" / fmt::format("{}-{}.mat", id.pairing + 1, name),
                 write_mat(record), Sync::kNo);
  }
  append_line(path_ / kPairsFile, write_pair({id, pair.result}, setup_));
}

}  // namespace tavli::eval
