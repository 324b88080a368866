#include "train/learn/replay.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "engine/support/error.hpp"
#include "nn/inference/kernels.hpp"

namespace tavli::train {
namespace {

// In a file, a sample is a row of words and a row of floats. A side is its two words of counts,
// the second with its pins in the bits that the counts leave free.
constexpr int kWords = 8;
constexpr int kFloats = kOutcomeCount + 2;
constexpr int kPinShift = 39;
// The last float is a sum of flags. In checkpoints of version 2, a 2 marks an exact gap.
constexpr int kOptionFlag = 1;
constexpr int kDuelFlag = 4;
/// A file is read into blocks of about this many samples.
constexpr std::size_t kBlockSamples = 128;

void pack(const Side& side, std::vector<std::uint64_t>& words) {
  words.push_back(side.counts()[0]);
  words.push_back(side.counts()[1] | std::uint64_t{side.pinned().bits()} << kPinShift);
}

Side unpack(const std::uint64_t* words) {
  Side side;
  for (Point point = kOff; point <= kBar; ++point) {
    const int count = static_cast<int>(words[point / 16] >> point % 16 * 4 & 15);
    if (count > 0) side.add(point, count);
  }
  for (const Point point : PointSet(words[1] >> kPinShift) & kBoard) side.pin(point);
  return side;
}

}  // namespace

void Replay::add(const Samples& samples) {
  if (samples.empty()) return;
  block_ends_.push_back(end_ += samples.size());
  blocks_.push_back(std::make_shared<const Samples>(samples));
}

void Replay::keep(std::size_t newest) {
  begin_ = end_ - std::min(newest, size());
  while (!blocks_.empty() && block_ends_.front() <= begin_) {
    blocks_.pop_front();
    block_ends_.pop_front();
  }
}

Lessons Replay::draw(Random random, std::size_t newest, std::size_t count) const {
  const int window = static_cast<int>(std::min(newest, size()));
  Lessons lessons;
  // Each sample is a wait for memory, so several are sent for before any is looked at.
  std::array<std::span<const Sample>, 32> drawn;  // With the rest of their blocks.
  while (lessons.size() < count) {
    for (std::span<const Sample>& rest : drawn) {
      const std::uint64_t number = end_ - 1 - random.below(window);
      const auto block_end = std::ranges::upper_bound(block_ends_, number);
      rest = std::span(*blocks_[block_end - block_ends_.begin()]).last(*block_end - number);
      __builtin_prefetch(&rest[0].duel);
      if (rest.size() > 1) __builtin_prefetch(&rest[1].duel);
    }
    for (const std::span<const Sample> rest : drawn) {
      // A duel is drawn by its first sample alone, so that every sample is as likely.
      if (rest[0].duel || lessons.size() >= count) continue;
      lessons.push_back(rest.data());
      if (rest.size() > 1 && rest[1].duel) lessons.push_back(&rest[1]);
    }
  }
  return lessons;
}

void Replay::store(nn::TensorFile& file) const {
  std::vector<std::uint64_t> words;
  std::vector<float> floats;
  words.reserve(size() * kWords);
  floats.reserve(size() * kFloats);
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    const Samples& block = *blocks_[i];
    for (const Sample& sample :
         std::span(block).last(std::min(block.size(), block_ends_[i] - begin_))) {
      for (const Position& position : {sample.position, sample.rival}) {
        pack(position.us, words);
        pack(position.them, words);
      }
      floats.insert(floats.end(), sample.target.values.begin(), sample.target.values.end());
      const int flags = (sample.option ? kOptionFlag : 0) | (sample.duel ? kDuelFlag : 0);
      floats.insert(floats.end(), {sample.gap, static_cast<float>(flags)});
    }
  }
  const auto rows = static_cast<std::int64_t>(size());
  file.set_text("replay_size", std::to_string(rows));
  file.set("replay.positions", {rows, kWords}, words.data());
  file.set("replay.lessons", {rows, kFloats}, floats.data());
}

void Replay::restore(Game game, const nn::TensorFile& file) {
  const auto rows = static_cast<std::int64_t>(file.number("replay_size"));
  std::vector<std::uint64_t> words(rows * kWords);
  std::vector<float> floats(rows * kFloats);
  file.get("replay.positions", {rows, kWords}, words.data());
  file.get("replay.lessons", {rows, kFloats}, floats.data());
  Samples block;
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::uint64_t* word = &words[row * kWords];
    const float* lesson = &floats[row * kFloats];
    Sample sample;
    sample.position = {unpack(word), unpack(word + 2)};
    sample.rival = {unpack(word + 4), unpack(word + 6)};
    std::copy_n(lesson, kOutcomeCount, sample.target.values.begin());
    sample.gap = lesson[kOutcomeCount];
    const int flags = static_cast<int>(lesson[kOutcomeCount + 1]);
    sample.option = (flags & kOptionFlag) != 0;
    sample.duel = (flags & kDuelFlag) != 0;
    sample.tactics = nn::find_tactics(Rules::of(game, sample.option), sample.position);
    if (block.size() >= kBlockSamples && !sample.duel) {
      add(block);
      block.clear();
    }
    block.push_back(sample);
  }
  add(block);
}

}  // namespace tavli::train
